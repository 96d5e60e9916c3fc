"""Tables of residents with an id in parts, or with a row for each figure."""

import json

import pytest

from auditkit.core.errors import AuditError

TRACTS = ["06037010000", "06037010100"]
LONG = "GEOID,variable,estimate,moe\n" + "".join(
    f"{tract},{label},{count + more},{count // 100}\n"
    for tract, more in zip(TRACTS, (0, 1), strict=True)
    for label, count in {"total": 3000, "white": 1800, "black": 900}.items()
)


@pytest.fixture
def residents(inputs):
    def read(content, columns, name="r.csv", tracts=TRACTS, **keys):
        table = {"file": name, "columns": columns} | keys
        data = {"kind": "areas", "file": "a.csv", "columns": {"id": "id"}, "residents": table}
        return inputs({"a": data}, {"a.csv": "\n".join(["id", *tracts]), name: content}).areas("a")

    return read


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("estimate", {"population": "estimate"}),
        ("estimate", {"population": "Total"}),
        ("Personen", {"population": "total", "value": "Personen"}),
    ],
)
def test_a_row_for_each_figure(residents, header, columns):
    content = LONG.replace("estimate", header).replace("total", " TOTAL ", 1)
    areas = residents(content, {"id": "GEOID"} | columns, groups={"Black": "black"})
    assert (list(areas.population), list(areas.groups["Black"].count)) == ([3000, 3001], [900, 901])


def test_one_column_of_margins_serves_every_group(residents):
    groups = {label: {"count": label, "margin": "moe"} for label in ("black", "white")}
    areas = residents(LONG, {"id": "GEOID", "population": "total"}, groups=groups)
    assert [list(each.margin) for each in areas.groups.values()] == [[9, 9], [18, 18]]


def test_the_population_is_not_guessed_among_other_labels(residents):
    columns = {"id": "GEOID", "population": "estimate"}
    with pytest.raises(AuditError, match='label in "variable": adults, black, white'):
        residents(LONG.replace("total", "adults"), columns, groups={"Black": "black"})


@pytest.mark.parametrize("id_", ["tract", ["state", "county", "tract"]])
@pytest.mark.parametrize("spelt", [str, int], ids=["as sent", "zeros lost"])
def test_an_id_in_parts(residents, id_, spelt):
    rows = [
        ["3000", "06", "037", "010000"],
        ["20", "06", "037", "010100"],
        ["9", "06", "001", "010100"],
    ]
    answer = [["pop", "state", "county", "tract"], *([*map(spelt, row)] for row in rows)]
    areas = residents(json.dumps(answer), {"id": id_, "population": "pop"}, "r.json")
    assert list(areas.population) == [3000, 20]


def test_boundaries_may_have_only_the_last_part(residents):
    content = "pop,state,county,tract\n3000,06,037,010000\n20,06,037,010100\n"
    areas = residents(content, {"id": "tract", "population": "pop"}, tracts=["010000", "010100"])
    assert list(areas.population) == [3000, 20]


def test_a_long_table_with_no_rows_is_not_said_to_lack_a_column(residents):
    with pytest.raises(AuditError, match=r"r\.csv has headers but no rows"):
        residents("GEOID,variable,estimate\n", {"id": "GEOID", "population": "total"})
