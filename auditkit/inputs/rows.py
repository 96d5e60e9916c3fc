"""The one reader: a source's rows as packed columns, and what becomes of each row."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager
from copy import copy
from itertools import accumulate, islice, pairwise
from typing import Any, Literal, get_args

import numpy as np
import polars as pl

from auditkit.core.errors import AuditError, Key
from auditkit.core.results import Concern, Finding, Severity, Span, Statement
from auditkit.core.wording import percent, say
from auditkit.inputs.datasets.exports import cut_off_at
from auditkit.inputs.formats.opening import readable
from auditkit.inputs.formats.table import GEOMETRY, MALFORMED, ROW, Table, cell_text, no_rows
from auditkit.inputs.ledger import Ledger
from auditkit.inputs.source import Column, Source, headers_of

Reason = Literal[
    "malformed",
    "filtered_out",
    "no_date",
    "unreadable_date",
    "outside_period",
    "no_count",
    "unreadable_count",
    "sum_of_areas",
    "sum_of_categories",
    "no_id",
    "no_shape",
    "no_location",
    "unreadable_location",
    "unmatched_address",
    "ambiguous_address",
    "outside_areas",
    "unknown_area",
    "repeated_id",
    "unreadable_window",
    "no_score",
    "no_outcome",
    "unreadable_outcome",
]
REASONS: tuple[Reason, ...] = get_args(Reason)
MOST_UNREADABLE = 0.05
MOST_UNMATCHED = 0.25
_WORTH_A_WARNING = 0.02
_EXAMPLES = 5
_PACKERS = 2
STANDS_FOR = "<stands for>"
"""A block's column of how many alike rows each entry stands for, where that is not one."""

Reshape = Callable[[Table, Sequence[Column]], Iterator[pl.DataFrame]]
"""Gives a table's blocks, with each column under the header that the spec calls it by."""


def as_they_stand(table: Table, columns: Sequence[Column]) -> Iterator[pl.DataFrame]:
    own = dict(zip((each.header for each in columns), headers_of(table, columns), strict=True))
    for block in table.blocks([header for header in dict.fromkeys(own.values()) if header]):
        named = [block[header].alias(name) for name, header in own.items() if header]
        yield pl.DataFrame([block[ROW], block[MALFORMED], *named])


class TooManyRowsError(Exception):
    """A source has more entries than its reader was allowed to hold."""


class Rows:
    """Every row of a source. Masks and columns always cover them all, used or not."""

    def __init__(
        self,
        source: Source,
        columns: Iterable[Column],
        reshape: Reshape = as_they_stand,
        most: float = np.inf,
    ) -> None:
        self.source, self._reshape = source, reshape
        self.findings: list[Finding] = []
        self.choices: list[Statement] = []
        originals = source.originals()
        if copies := [path.name for path in source.tables if path not in originals]:
            self.report("copied_files", "note", files=copies)
        self.tables = [table for path in originals for table in source.tables[path]]
        self._packed, self._heights, notes = self._read(list(dict.fromkeys(columns)), most)
        malformed = notes[MALFORMED]
        self._stands_for: pl.Series | None = notes.get_column(STANDS_FOR, default=None)
        self._reasons = np.zeros(len(malformed), np.uint8)
        self.used = pl.repeat(True, len(malformed), eager=True)
        self.reject(
            "malformed", malformed, [], "Put quotes around each cell that holds a separator."
        )

    def __len__(self) -> int:
        return len(self._reasons)

    def __getitem__(self, column: Column) -> pl.DataFrame:
        return self._packed[column]

    def aside(self) -> "Rows":
        """The same rows, from which some can be left out without touching these."""
        other = copy(self)
        other._packed, other._reasons = dict(self._packed), self._reasons.copy()
        other.findings, other.choices = [], []
        return other

    def take(self, column: Column) -> pl.DataFrame:
        """A packed column that nothing will need again, so that its memory is freed."""
        return self._packed.pop(column)

    def left_out_for(self, reason: Reason) -> pl.Series:
        return pl.Series(self._reasons == REASONS.index(reason) + 1)

    @property
    def stands_for(self) -> pl.Series:
        """How many of the file's rows each entry is: one, unless alike rows were folded."""
        if self._stands_for is None:
            return pl.repeat(1, len(self), dtype=pl.Int64, eager=True)
        return self._stands_for

    def count(self, mask: pl.Series, part: slice = slice(None)) -> int:
        """How many of the file's rows a mask marks."""
        if self._stands_for is None:
            return int(mask[part].sum())
        return int(self._stands_for[part].filter(mask[part]).sum())

    def counts_of(self, column: Column, mask: pl.Series) -> pl.DataFrame:
        """Each `text` that the marked rows have in a column, and in how many `rows`."""
        marked = self[column].with_columns(rows=self.stands_for).filter(mask)
        return marked.group_by("text").agg(pl.sum("rows"))

    def share(self, mask: pl.Series) -> float:
        """The share of the rows in use that a mask marks."""
        return self.count(mask & self.used) / self.count(self.used)

    def table_numbers(self) -> pl.Series:
        """Each row's place in `tables`."""
        return self.by_table(pl.int_range(len(self.tables), dtype=pl.UInt32, eager=True))

    def by_table(self, values: pl.Series) -> pl.Series:
        """From a value for each of `tables` to one for each row."""
        return pl.concat(map(values.new_from_index, range(len(values)), self._heights))

    def table_slices(self) -> list[slice]:
        return [slice(*ends) for ends in pairwise(accumulate(self._heights, initial=0))]

    def leave_out(self, reason: Reason, mask: pl.Series) -> None:
        """Leave out rows that the audit is not about."""
        leaving = mask.fill_null(False) & self.used
        self._reasons[leaving.arg_true().to_numpy()] = REASONS.index(reason) + 1
        self.used = self.used & ~leaving

    def reject(
        self, reason: Reason, mask: pl.Series, columns: Sequence[Column], fix: str, detail: str = ""
    ) -> None:
        """Leave out faulty rows and report them, or stop if they are too many."""
        if rows := self.limit(reason, mask, columns, fix, detail):
            share = self.share(mask)
            self.report("rows_left_out", severity_of(share), reason=reason, rows=rows, share=share)
            self.leave_out(reason, mask)

    def limit(
        self, reason: Reason, mask: pl.Series, columns: Sequence[Column], fix: str, detail: str = ""
    ) -> int:
        """How many of the rows still in use have a fault. Too many stop the run."""
        mask = mask.fill_null(False) & self.used
        rows, among = self.count(mask), self.count(self.used)
        is_unreadable = reason == "malformed" or reason.startswith("unreadable")
        most = self.source.spec.allow_unusable
        most = (MOST_UNREADABLE if is_unreadable else MOST_UNMATCHED) if most is None else most
        if rows and (rows > most * among or rows == among):
            label = say("excluded", case=reason).lower()
            allowing = "To go on without them, set allow_unusable to a larger share."
            raise self.error(
                f'{rows:,} of {among:,} rows ({percent(rows / among)}) of "{self.source.name}" '
                f"cannot be used: {label}. The limit is {percent(most)}.\n{detail}".strip(),
                f"{fix}\n{allowing}" if rows < among else fix,
                mask,
                columns,
            )
        return rows

    def error(
        self, message: str, fix: str, mask: pl.Series, columns: Sequence[Column]
    ) -> AuditError:
        """An error that shows the first rows of a mask. They are read again, so none is kept."""
        key: Key = columns[0].key if columns else (*self.source.key, "file")
        shown = [column for column in columns if column.header != GEOMETRY]
        marked = (
            (table, block[place])
            for table, block in self._marked(mask.fill_null(False), shown)
            for place in range(block.height)
        )
        lines = [message]
        for table, row in islice(marked, min(self.count(mask), _EXAMPLES)):
            cells = (cell_text(row[each.header][0])[:60] for each in shown)
            quoted = ", ".join(f'"{" ".join(cell.split())}"' for cell in cells)
            lines.append(f"  {table.name}, row {row[ROW][0]:,}{quoted and ': '}{quoted}")
        return AuditError("\n".join(lines), fix, key)

    def report(
        self, code: str, severity: Severity, concern: Concern | None = None, /, **values: Any
    ) -> None:
        subject = ".".join(map(str, self.source.key))
        self.findings.append(
            Finding.of(code, severity, subject, concern, data=self.source.name, **values)
        )

    def choose(self, code: str, /, **values: Any) -> None:
        self.choices.append(Statement.of(code, **values))

    def ledger(
        self, kind: str, period: Span | None = None, row_ids: pl.Series | None = None
    ) -> Ledger:
        """`row_ids` says which entries came from one row of a wide table; any of them uses it."""
        reasons = self._reasons
        if row_ids is not None:
            entries = pl.DataFrame({"table": self.table_numbers(), "row": row_ids})
            by_row = entries.with_columns(reason=reasons).group_by("table", "row")
            worst = by_row.agg(pl.col("reason").max() * (pl.col("reason").min() > 0))
            reasons = worst["reason"].to_numpy()
        codes = pl.Series(reasons)
        used, *left_out = (self.count(codes == code) for code in range(len(REASONS) + 1))
        sizes = [
            self._file_rows(part) if row_ids is None else row_ids[part].n_unique()
            for part in self.table_slices()
        ]
        return Ledger(
            kind=kind,
            files=self.source.files(),
            rows_read=used + sum(left_out),
            rows_used=used,
            excluded={reason: rows for reason, rows in zip(REASONS, left_out, strict=True) if rows},
            period=period,
            choices=self.choices,
            cut_off_at=cut_off_at(self.tables, sizes, self.source.spec.total_rows, self.source.key),
        )

    def _file_rows(self, part: slice) -> int:
        if self._stands_for is None:
            return int(part.stop - part.start)
        return int(self._stands_for[part].sum())

    def _reading(self, table: Table) -> AbstractContextManager[None]:
        return readable(table.name, self.source.key)

    def _blocks(self, columns: Sequence[Column]) -> Iterator[tuple[Table, pl.DataFrame]]:
        for table in self.tables:
            with self._reading(table):
                yield from ((table, block) for block in self._reshape(table, columns))

    def _entries(self, columns: Sequence[Column]) -> Iterator[tuple[Table, pl.DataFrame]]:
        """The blocks to hold."""
        return self._blocks(columns)

    def _marked(
        self, mask: pl.Series, columns: Sequence[Column]
    ) -> Iterator[tuple[Table, pl.DataFrame]]:
        start = 0
        for table, block in self._blocks(columns):
            yield table, block.filter(mask[start : (start := start + block.height)])

    def _read(
        self, columns: list[Column], most: float
    ) -> tuple[dict[Column, pl.DataFrame], list[int], pl.DataFrame]:
        packing: list[Future[list[pl.DataFrame]]] = []
        heights, notes = dict.fromkeys(map(id, self.tables), 0), []

        def pack(table: Table, block: pl.DataFrame) -> list[pl.DataFrame]:
            with self._reading(table):
                return [column.pack(block[column.header]) for column in columns]

        with ThreadPoolExecutor(_PACKERS) as packers:
            for table, block in self._entries(columns):
                heights[id(table)] += block.height
                if sum(heights.values()) > most:
                    raise TooManyRowsError
                notes.append(block[[each for each in (MALFORMED, STANDS_FOR) if each in block]])
                packing.append(packers.submit(pack, table, block))
                wait(packing[-_PACKERS - 1 : -_PACKERS])  # so that unpacked text cannot pile up
        if not any(heights.values()):
            raise no_rows(self.tables[0], self.source.key)
        by_column = zip(*(each.result() for each in packing), strict=True)
        whole = {
            column: pl.concat(blocks, how="diagonal")
            for column, blocks in zip(columns, by_column, strict=True)
        }
        return whole, list(heights.values()), pl.concat(notes)


def severity_of(share: float) -> Severity:
    """How much a fault in a share of the rows matters."""
    if share < _WORTH_A_WARNING:
        return "note"
    return "warning" if share <= MOST_UNMATCHED else "serious"
