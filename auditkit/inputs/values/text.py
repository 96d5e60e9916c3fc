"""Ids, headers and labels: when two spellings are the same thing."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np
import polars as pl

_NO_VALUE = (
    r"(?i)^(?:[(<]?(?:null|none|blank|x)[)>]|null|none|nan?|nat|n/a|n\.a\.|unknown|\\n"
    r"|#[a-z/0]+[!?]?|[-\x{2013}\x{2014}.*?]*)$"
)
_TIDY = (
    pl.first()
    .cast(pl.String)
    .fill_null("")
    .str.normalize("NFC")
    .str.replace_all(r"[\x{200b}\x{feff}\x00]", "")
    .str.replace_all(r"\s+", " ")
    .str.strip_chars()
)


def tidy(text: pl.Series) -> pl.Series:
    """Text without the differences that nobody can see. An empty cell is ""."""
    return _applied(_TIDY, text)


def is_blank(tidied: pl.Series) -> pl.Series:
    """Whether a cell is empty, or holds one of the marks that exports write for no value."""
    return tidied.str.contains(_NO_VALUE)


def as_id(text: pl.Series) -> pl.Series:
    """An id without what spreadsheets and the census add: 16.0, ="016", 1400000US..."""
    return _applied(_bare(_TIDY), text)


def caseless(text: pl.Series) -> pl.Series:
    return _applied(_caseless(_TIDY), text)


def fold(text: pl.Series) -> pl.Series:
    """The form in which spellings are compared: no case, closing point or leading zeros."""
    plain = _bare(_caseless(_bare(_TIDY)).str.strip_chars()).str.replace(r"(\pL)\.$", "$1")
    return _applied(plain.str.replace(r"^0+(\d+(?:\.\d+)?)$", "$1"), text)


def fold_header(text: pl.Series) -> pl.Series:
    """Occur Date, occur_date and OccurDate are one header."""
    return fold(text).str.replace_all("[ _]", "")


@lru_cache(maxsize=32)
def folded_headers(*headers: str) -> tuple[str, ...]:
    """Remembered, since the files of a series, and each step of opening one, bring the same."""
    return tuple(fold_header(strings(headers)))


def _bare(text: pl.Expr) -> pl.Expr:
    text = text.str.replace(r'^=" ?(.*?) ?"$', "$1").str.replace(r"^\d{5}(?:\d\d)?US(\d)", "$1")
    return text.str.replace(r"^(-?\d+)(?:\.0+|,00?)$", "$1")


def _caseless(text: pl.Expr) -> pl.Expr:
    text = text.str.normalize("NFKC").str.to_lowercase()
    return text.str.replace_many(list("\u2018\u2019\u201c\u201d\u2013\u2212"), list("''\"\"--"))


def _applied(steps: pl.Expr, text: pl.Series) -> pl.Series:
    """In one query, since starting one costs more than a short series does."""
    return text.to_frame().select(steps).to_series()


def find_headers(typed: Iterable[str], known: Sequence[str]) -> pl.Series:
    return _header_places(tuple(typed), tuple(known)).clone()


@lru_cache(maxsize=32)
def _header_places(typed: tuple[str, ...], known: tuple[str, ...]) -> pl.Series:
    return find(strings(typed), known, fold_header)


def find(
    typed: pl.Series, known: Sequence[str], *looser: Callable[[pl.Series], pl.Series]
) -> pl.Series:
    """Each value's place among the known ones, or null. A loose match must be the only one."""
    places = pl.Series([None] * len(typed), dtype=pl.Int32)
    for form in (as_id, caseless, fold, *looser):
        forms = form(strings(known))
        alone = forms.is_unique()
        matched = form(typed).replace_strict(
            forms.filter(alone), alone.arg_true(), default=None, return_dtype=pl.Int32
        )
        if not (places := places.fill_null(matched)).has_nulls():
            break
    return places


def like(text: pl.Series, pattern: str) -> pl.Series:
    """Whether each value is the pattern, in which * stands for any text."""
    if "*" not in pattern:
        return fold(text) == fold(strings([pattern]))
    pieces = caseless(strings([pattern]))[0].split("*")
    return caseless(text).str.contains(f"^{'.*'.join(map(pl.escape_regex, pieces))}$")


def natural(text: str) -> tuple[list[str | tuple[int, str]], str]:
    """A sort key that puts Beat 2 before Beat 10."""
    pieces = enumerate(re.split("0*([0-9]+)", text.casefold()))
    return [(len(piece), piece) if i % 2 else piece for i, piece in pieces], text


def strings(values: Iterable[str]) -> pl.Series:
    return pl.Series(list(values), dtype=pl.String)


def compact(cells: pl.Series) -> pl.DataFrame:
    """A block of a column whose values repeat, at four bytes a row."""
    return cells.cast(pl.String).fill_null("").cast(pl.Categorical).to_frame("text")


def distinct(column: pl.Series) -> tuple[pl.Series, pl.Series]:
    """A compact column's distinct values, and each row's place among them."""
    values, place_of_code = _by_code(column)
    return values, place_of_code.gather(column.to_physical())


def values_of(column: pl.Series) -> pl.Series:
    """A compact column's distinct values."""
    return _by_code(column)[0]


def by_distinct(column: pl.Series, read: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Apply a costly function to a compact column, once for each distinct value."""
    values, place_of_code = _by_code(column)
    return read(values).gather(place_of_code).gather(column.to_physical())


def _by_code(column: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The codes are small numbers, so a table finds them five times quicker than hashing does."""
    blocks = [block.to_numpy() for block in column.to_physical().get_chunks() if len(block)]
    row_of, start = np.zeros(max((each.max() + 1 for each in blocks), default=0), np.uint32), 1
    for block in blocks:
        row_of[block] = np.arange(start, start := start + len(block), dtype=np.uint32)
    places = np.cumsum(row_of > 0, dtype=np.uint32).clip(1) - 1
    return column.gather(row_of[row_of > 0] - 1).cast(pl.String), pl.Series(places)


def categories(column: pl.Series) -> pl.Series:
    """A compact column's labels, tidied."""
    return by_distinct(column, lambda values: tidy(values).cast(pl.Categorical))
