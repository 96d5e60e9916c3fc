"""What the HTML carries beyond the PDF, so that it can be explored when it arrives alone."""

from collections.abc import Mapping
from typing import Any

from auditkit.report import maps
from auditkit.report.maps import AreaFigures, Choropleth
from auditkit.report.tables import Table, as_csv


class Screen:
    """Gathers what a page's scripts need, as its templates ask for maps and tables.

    It holds nothing but published tables and figures. Text reaches the scripts as JSON.
    """

    leaflet = staticmethod(maps.leaflet)

    def __init__(self, tables: Mapping[str, Table]) -> None:
        self._tables = tables
        self.areas: list[dict[str, Any]] = []
        self.scripts: list[str] = []
        self.outlines: list[str] = []
        """Maps of the same areas share one."""

    def add_areas(self, figures: AreaFigures, drawn: Choropleth | None = None) -> int:
        """Returns the number by which the scripts know them."""
        table, place = figures.table.without_blank_columns(), len(self.areas)
        entry: dict[str, Any] = {"subject": figures.subject, **vars(table)}
        if drawn:
            if (outlines := maps.as_geojson(drawn.shapes)) not in self.outlines:
                self.outlines.append(outlines)
            self.scripts.append(maps.map_script(place))
            entry |= {
                "outlines": self.outlines.index(outlines),
                "key": [[shade.colour, shade.is_no_data] for shade in drawn.key],
                "shades": drawn.shades,
                "outlined": drawn.outlined,
            }
        self.areas.append(entry)
        return place

    def files(self) -> dict[str, str]:
        """Each CSV file's text, by its table's name."""
        return {name: as_csv(table).decode() for name, table in self._tables.items()}
