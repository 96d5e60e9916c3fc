"""Which columns hold a row's category, area, id, count and group."""

import numpy as np

from auditkit.core.offences import ANY_OFFENCE
from auditkit.inputs.recognition.sample import Field, best, first, share
from auditkit.inputs.values import ids

_AREAS = (
    r"geo ?id|\S*fips|tract|block ?group|lsoa",
    r"beat|post$|psa\b|(?:reporting|rpt|rep) ?dist|grid|cell|bin\b",
    r"precinct|pct\b|sector|zone",
    r"neighbou?rhood|nhd\b|nhood|hood\b|barrio|communit|quartier|ortsteil",
    r"district|dist\b|division|prec\b|area\b|ward\b|bezirk|arrondissement",
    r"boro|city|town|municip|county|agency|region|state\b|comun|provinc|gemeinde",
)
"""From the smallest kind of area to the largest."""
_OFFENCE = (
    r"\S*offen[cs]e|ofns|\S*crime|crm\b|primary ty|nibrs|ucr|charge|\S*categor|nature"
    r"|delito|delikt|straftat|infraction|object of search"
)
_KIND = r"\S*type|\S*desc|class|problem|legend|kind|group|tipo"
_MEASURE = r"(?:\S+ )?(?:measure|metric|indicator|activit(?:y|ies)|output|deliverable)s?(?: name)?"
"""What a table of things done calls its categories."""
_NOT_THE_KIND = (
    r"loc|prem|place|weapon|status|outcome|dispos|resol|addr|street|block|vic|susp|perp|sex|race"
    r"|gender|age\b|ethnic|shift|method|day|month|unit|flag|officer|narrat|note|comment|source"
)
_COUNT = r"counts?|cnt|n|num|number|no|#|total|qty|quantity|freq\w*"
_COUNTED = r"(?:offen[cs]e|crime|incident|event|call|arrest|stop|alert|report)"
_IDS = r"\S*id$|key\b|number|num|no$|nbr|#|ccn|case$|complaint$|incident$|report$"
ROW_NUMBERS = r"object ?id|cartodb|fid\b|oid\b|row|index|column \d|unnamed"
_NOT_AN_AREA = r"year|yr\b|quarter|month|week|day|hour|minute|period|time|age\b|score|rank"


def category(fields: list[Field]) -> Field | None:
    """The broadest column that names the offence in words; failing that, its code."""

    def merit(field: Field) -> float:
        is_free_text = field.distinct > max(30, len(field.values) / 2)
        if is_free_text or field.filled < 0.5 or field.says(_NOT_THE_KIND) or is_flag(field):
            return 0
        by_header = 2 if field.says(_OFFENCE) else field.says(_KIND) and not area_rank(field)
        by_header = by_header or is_measure(field)
        by_values = min(5 * _naming_offences(field), 2)
        is_readable = field.holds(r"\pL{4}") > 0.7
        if not is_readable:
            return 0.5 * (by_header == 2 and not is_count(field))
        return by_header + by_values - field.distinct / 10_000

    return best({field: merit(field) for field in fields})


def is_measure(field: Field) -> bool:
    return field.is_called(_MEASURE) and not field.is_numeric


def _naming_offences(field: Field) -> float:
    among_kinds = share(field.values.unique().str.contains(f"(?i){ANY_OFFENCE}"))
    return max(field.holds(f"(?i){ANY_OFFENCE}"), among_kinds)


def is_weak_category(field: Field | None) -> bool:
    return bool(field and not field.says(_OFFENCE) and _naming_offences(field) < 0.1)


def coverage(field: Field, known: Field) -> float:
    """The share of a layer's ids that a column holds; 0 unless its values are those ids."""
    if not _rank_of_header(field) and (
        is_count(field) or is_row_number(field) or field.says(f"{_NOT_AN_AREA}|{ANY_OFFENCE}")
    ):
        return 0
    if field.found_in(known) <= 0.75:
        return 0
    covered = known.found_in(field)
    # Any small number is found among beat numbers, and any number at all among a fine grid's.
    is_run = known.is_whole and np.ptp(known.numbers.to_numpy()) < 2 * known.distinct
    may_be_chance = _holds_small_numbers(field) or (is_run and not _rank_of_header(field))
    return covered if covered >= 0.8 or not may_be_chance else 0


def _holds_small_numbers(field: Field) -> bool:
    return not _rank_of_header(field) and field.holds(r"^\d{1,3}(?:\.0)?$") > 0.5


def _holds_layer_ids(field: Field) -> bool:
    return any(coverage(field, each) for each in field.layer_ids)


def is_weak_area(field: Field | None) -> bool:
    """Whether neither its header nor a boundary file vouches for it."""
    if field is None or _rank_of_header(field):
        return False
    return _holds_small_numbers(field) or not _holds_layer_ids(field)


def area_rank(field: Field) -> int:
    """Higher for a column that names a smaller kind of area, and 0 if it names none."""
    return _rank_of_header(field) or int(_holds_layer_ids(field))


def _rank_of_header(field: Field) -> int:
    if field.says(r"shape|sq\b|land|water|time"):
        return 0
    return next((len(_AREAS) - i for i, words in enumerate(_AREAS) if field.says(words)), 0)


def area(fields: list[Field]) -> Field | None:
    """The police's own smallest areas, since deployments are described in them."""
    fitting = [
        each for each in fields if each.filled > 0.75 and (each.is_whole or not each.is_numeric)
    ]
    return best({each: area_rank(each) + 2 * each.says(_AREAS[1]) for each in fitting})


def identifier(fields: list[Field]) -> Field | None:
    """The agency's number for an event, which a portal's row number is not."""
    return first(
        each
        for each in fields
        if each.says(_IDS)
        and not (each.says(f"{ROW_NUMBERS}|unit|officer|street|phone") or area_rank(each))
        and each.distinct > 0.6 * len(each.values)
        and each.filled > 0.5
        and not ids.is_rounded(each.values).any()
    )


def is_row_number(field: Field) -> bool:
    return field.says(ROW_NUMBERS) and field.is_whole


def group(fields: list[Field]) -> Field | None:
    """The race of the person who was stopped or arrested, in its broadest form."""
    fitting = [
        each
        for each in fields
        if each.says(r"\S*race\b|ethnic|descent")
        and not each.says(r"vic|(?:officer|ofc|deputy) (?!defined|perceived|observed)")
        and 1 < each.distinct <= 30
    ]
    return min(fitting, key=lambda each: (not each.says("race"), each.distinct), default=None)


def is_count(field: Field) -> bool:
    """Whether the header says that this column counts events, and nothing else."""
    pattern = (
        rf"(?:{_COUNT})(?: of)?(?: {_COUNTED}s)?|{_COUNTED}s(?: (?:{_COUNT}))?"
        rf"|{_COUNTED} ?(?:counts?|cnt|total)|count {_COUNTED}"
    )
    return field.is_numeric and field.is_called(pattern)


def is_mostly_one(field: Field) -> bool:
    return share(field.numbers.abs() == 1) >= 0.5


def is_flag(field: Field) -> bool:
    return field.holds(r"(?i)^(?:[01](?:\.0+)?|t|f|y|n|true|false|yes|no)$") > 0.99
