"""Do records that the police made follow the boxes more than the public's reports do?"""

from datetime import date

import numpy as np
import polars as pl
import shapely

from auditkit.core.arrays import Integers
from auditkit.core.errors import Key
from auditkit.core.results import Estimate
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.datasets.areas import Areas
from auditkit.sections.dosage.presence import has_extent, in_places, spells_of, surroundings
from auditkit.sections.feedback.results import Discovery
from auditkit.sections.feedback.spec import FeedbackSpec
from auditkit.sections.forecasts.gridded_events import seconds
from auditkit.stats import feedback
from auditkit.stats.spatial.exposure import blocks_of

_IS_FOUND = pl.col("is_discovered") > 0


def discovery(inputs: Inputs, entry: FeedbackSpec, boxes: pl.DataFrame, key: Key) -> Discovery:
    if obstacle := _obstacle(inputs, entry):
        return cannot_tell(obstacle)
    places = inputs.predictions(entry.predictions).places
    records, first, last = _records(inputs, entry, places, boxes, key)
    is_judged = pl.col("start").dt.date().is_between(first, last)
    # Only places that were flagged at some time are like enough to compare.
    held = in_places(records, places).filter(pl.col("place").is_in(boxes["place"].implode()))
    held = held.sort("place", "start", "is_discovered", "count")  # as spells are searched
    spells, flags = spells_of(held), spells_of(boxes)
    history = feedback.histories(
        spells.place, spells.start, held["is_discovered"].to_numpy(), flags
    )
    held = held.with_columns(
        is_live=pl.Series(spells.meeting(flags) > 0),
        weight=pl.col("count") / pl.len().over("record"),
    )
    history, held = history[held.select(is_judged).to_series().to_numpy()], held.filter(is_judged)
    cells = held.group_by("is_discovered", "is_live").agg(pl.sum("weight"))
    if len(cells) < 4 or (cells["weight"] < feedback.FEWEST_OF_EACH).any():
        return cannot_tell("feedback_few_records")

    is_discovered, start = held["is_discovered"].to_numpy(), held["start"]
    months, hours = seconds(start.dt.truncate("1mo")), start.dt.hour().to_numpy() // 3
    times = [
        feedback.usual_odds(each, is_discovered)
        for each in (months, hours, start.dt.weekday().to_numpy())
    ]
    ratio = feedback.discovery_odds(
        is_discovered,
        held["is_live"].cast(pl.Float64).to_numpy(),
        np.column_stack([history, *times]),
        held["weight"].to_numpy(),
        _blocks(places, held["place"].to_numpy()),
    )
    if np.isnan(ratio.low):
        return cannot_tell("feedback_few_places")
    in_boxes = held.filter("is_live").unique("record")
    found, told = (
        float(in_boxes.filter(kind)["count"].sum())
        / float(records.filter(kind, is_judged)["count"].sum())
        for kind in (_IS_FOUND, ~_IS_FOUND)
    )
    reported_out, reported_in, found_out, found_in = cells.sort("is_discovered", "is_live")[
        "weight"
    ]
    return Discovery(
        verdict="follows" if ratio.low > 1 else "no_clear_sign",
        ratio=Estimate.of(ratio),
        unadjusted_ratio=found_in / reported_in / (found_out / reported_out),
        discovered_in_boxes=found,
        reported_in_boxes=told,
    )


def cannot_tell(code: str) -> Discovery:
    return Discovery(verdict="cannot_tell", ratio=Estimate.undefined(code))


def _obstacle(inputs: Inputs, entry: FeedbackSpec) -> str | None:
    if not (entry.discovered and entry.reported):
        return "feedback_no_origins"
    places = inputs.predictions(entry.predictions).places
    has_ids = getattr(inputs.spec.data[entry.predictions], "areas", None)
    for records in (inputs.records(each.data) for each in (entry.discovered, entry.reported)):
        if records.step != "day" or not records.is_dated or "time" not in records.typed:
            return "feedback_needs_days"
        by_position = "x" in records.typed and places.crs and has_extent(places)
        if not (by_position or (has_ids and "x" not in records.typed and "area" in records.typed)):
            return "feedback_needs_places"
    return None


def _records(
    inputs: Inputs, entry: FeedbackSpec, places: Areas, boxes: pl.DataFrame, key: Key
) -> tuple[pl.DataFrame, date, date]:
    """Both kinds, and the first and last day that they and the predictions all cover."""
    assert entry.discovered
    assert entry.reported
    kinds = {"discovered": entry.discovered, "reported": entry.reported}
    sources = [inputs.records(each.data) for each in kinds.values()]
    # If either kind lacks times of day, neither may use them, or shifts would part the two.
    every = "1s" if all(each.has_clock for each in sources) else "1d"
    by_position = all("x" in each.typed for each in sources)
    town, frames = surroundings(places, by_position), []
    for name, events in kinds.items():
        rows = inputs.events_in(events.data, town, events.nature, events.where, (*key, name))
        start = pl.col("time").dt.truncate(every)
        frames.append(
            rows.filter(pl.col("count") > 0, pl.col("area").is_not_null()).select(
                *(["x", "y"] if by_position else []),
                pl.col("area").cast(pl.Int64),
                pl.col("count").cast(pl.Float64),
                start=start,
                end=start.dt.offset_by(every),
                is_discovered=pl.lit(float(name == "discovered")),
            )
        )
    ends = pl.min("start").dt.date(), (pl.max("end") - pl.duration(seconds=1)).dt.date()
    first, last = boxes.select(ends).row(0)
    first = max(first, *(each.covered.start for each in sources))
    last = min(last, *(each.covered.end for each in sources))
    return pl.concat(frames).with_row_index("record"), first, last


def _blocks(places: Areas, place: Integers) -> Integers:
    used, position = np.unique(place, return_inverse=True)
    centres = None
    if places.shapes is not None:
        centres = shapely.get_coordinates(shapely.centroid(places.shapes[used]))
    return blocks_of(centres, [places.ids[each] for each in used])[position]
