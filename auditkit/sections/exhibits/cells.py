"""A measure's figure for each row of an exhibit, in a form that may be published."""

from dataclasses import dataclass
from math import log10
from typing import Literal

import numpy as np
import polars as pl

from auditkit.core.disclosure import ROUNDED_TO
from auditkit.core.errors import AuditError, Key
from auditkit.core.results import Estimate
from auditkit.core.small_counts import is_small, shown
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.picked import Picked
from auditkit.sections.exhibits.results import Cell
from auditkit.sections.exhibits.spec import SECONDS_IN, Elapsed, Measure
from auditkit.sections.links.matching import linked_under


@dataclass(frozen=True, eq=False)
class Measured:
    """What each record says for one measure: yes or no, or a number. Null is unknown."""

    measure: Measure
    rows: Picked
    answers: pl.Series

    @classmethod
    def of(cls, measure: Measure, rows: Picked, inputs: Inputs, key: Key) -> "Measured":
        key, quantity = (*key, measure.statistic), measure.quantity
        if isinstance(quantity, Elapsed):
            seconds = rows.seconds_between(quantity.start, quantity.to, key)
            return cls(measure, rows, seconds / SECONDS_IN[quantity.unit])
        if quantity:
            return cls(measure, rows, rows.numbers(quantity, key))
        if len(rows.rows) and not rows.rows["count"].count():
            fix = f"Add count to data.{rows.name}.columns, or measure {{sum: HEADER}}."
            raise AuditError(
                f'Nothing says which column of "{rows.name}" holds the counts.', fix, key
            )
        if measure.linked:
            return cls(measure, rows, linked_under(inputs, measure.linked, rows, key))
        return cls(measure, rows, rows.meets(measure.where, key))

    @property
    def may_count_events(self) -> bool:
        """Whether the numbers are whole, as they are in a column of arrests."""
        return isinstance(self.measure.quantity, str) and (self.answers.drop_nulls() % 1 == 0).all()

    def sums(self, groups: pl.Series, size: int) -> pl.DataFrame:
        """For each group, the weight of its `known` and `unknown` records, and its `total`."""
        is_table = self.rows.kind == "counts" and self.measure.quantity
        weight = pl.lit(1.0) if is_table else self.rows.rows["count"]
        frame = pl.DataFrame({"group": groups, "answer": self.answers.cast(pl.Float64)})
        answer, count = pl.col("answer"), pl.col("weight")
        # A sum adds the cells as a spreadsheet would, whatever each row stands for.
        total = answer if self.measure.sum else answer * count
        parts = {
            "known": count.filter(answer.is_not_null()).sum(),
            "unknown": count.filter(answer.is_null()).sum(),
            "total": total.sum().round(9),
        }
        # A blank in a table of counts is one unknown, unless a count's filter leaves its row out.
        is_blank = count.is_null() & (answer.ne_missing(0) | (self.measure.statistic != "count"))
        frame = frame.with_columns(weight=weight).with_columns(
            answer=pl.when(~is_blank).then(answer),
            weight=pl.when(is_blank).then(1).otherwise(count),
        )
        if self.measure.median:
            frame, parts = frame.sort("answer", nulls_last=True), parts | {"median": _median()}
        summed = frame.group_by("group").agg(**parts)
        every = pl.DataFrame({"group": pl.Series(range(size), dtype=groups.dtype)})
        return every.join(summed, "group", "left", maintain_order="left").fill_null(0)

    def cells(self, sums: pl.DataFrame, is_rounded: bool) -> list[Cell]:
        is_table = self.rows.kind == "counts"
        hides_some = is_rounded and not is_table and is_small(sums["known"].to_numpy()).any()
        rule = _Rule(
            self.measure,
            is_rounded,
            is_table,
            counts_events=self.may_count_events,
            is_flag=self.may_count_events and self.answers.drop_nulls().is_between(0, 1).all(),
            blur=self._five_records() if hides_some and self.measure.quantity else None,
        )
        return [rule.cell(**each) for each in sums.drop("group").iter_rows(named=True)]

    def _five_records(self) -> float:
        """A round figure near what five records add up to."""
        typical = np.nanmean(np.abs(self.answers.to_numpy()))
        return ROUNDED_TO * 10.0 ** round(log10(typical or 1))


def _median() -> pl.Expr:
    """Of sorted answers, each of which stands for `weight` records."""
    answer = pl.col("answer")
    weight = pl.col("weight") * answer.is_not_null()
    passed, half = weight.cum_sum(), weight.sum() / 2
    return (answer.filter(passed >= half).first() + answer.filter(passed > half).first()) / 2


@dataclass(frozen=True)
class _Rule:
    measure: Measure
    is_rounded: bool
    is_table: bool
    counts_events: bool
    is_flag: bool
    """The mean of zeros and ones is a share, and comes from rounded counts like one."""
    blur: float | None
    """Set if a row is withheld, whose sum the total less the other rows would give."""

    def cell(self, known: float, unknown: float, total: float, median: float = 0) -> Cell:
        statistic = self.measure.statistic
        is_count = statistic == "count"
        form: Literal["count", "share", "amount"] = "count" if is_count else "share"
        form = "amount" if self.measure.quantity else form
        exact: float | None = total
        is_only_blanks = self.is_table and is_count and unknown and not total
        if is_only_blanks or (not known and (unknown or statistic not in ("count", "sum"))):
            exact = None
        elif statistic not in ("count", "sum"):
            exact = median if statistic == "median" else total / known
        value = self._protected(exact, total, known) if exact is not None else None
        is_withheld = value is None and exact is not None
        why = "reveals_small_count" if is_withheld else "none_known"
        figure = Estimate.undefined(why) if value is None else Estimate(value=value)
        count, everyone = self._count(known if form == "amount" else total), known + unknown
        whole = self._count(everyone) if form == "share" else None
        return Cell(
            **dict(figure),
            form=form,
            count=count,
            known=self._count(known),
            unknown=self._count(unknown),
            share_of_all=count / whole if whole and count is not None else None,
            is_rounded=self.is_rounded,
            is_withheld=is_withheld,
            is_met=None if value is None or exact is None else self._meets(exact),
        )

    def _count(self, count: float) -> float | None:
        return shown(count) if self.is_rounded else count

    def _protected(self, exact: float, total: float, known: float) -> float | None:
        measure = self.measure
        if not self.is_rounded:
            return exact
        if measure.statistic == "count":
            return shown(total)
        needs_records = not (self.is_table and measure.sum)
        if needs_records and is_small(known):
            return None
        if not measure.quantity or (measure.mean and self.is_flag):
            part, whole = shown(total), shown(known)
            return None if part is None or not whole else part / whole
        if self.counts_events and not measure.median and is_small(total):
            return None
        if measure.sum:
            step = max(self.blur or 0, ROUNDED_TO * self.counts_events)
            return round(total / step) * step if step else total
        return float(f"{exact:.3g}") if self.blur and measure.mean else exact

    def _meets(self, exact: float) -> bool | None:
        if not self.measure.standard:
            return None
        (least, most), value = self.measure.limits, round(exact, 12)
        return (least is None or value >= least) and (most is None or value <= most)
