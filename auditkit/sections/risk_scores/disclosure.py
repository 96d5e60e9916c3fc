"""Small counts of people in the row ledger and in the findings on the data.

The chapters' own figures need nothing here: they are computed from counts that were pooled first
(sections/risk_scores/pooling.py), since a rate cannot be made safe after the fact.
"""

from typing import Any

from auditkit.core.results import Finding, Statement
from auditkit.core.small_counts import is_small_group
from auditkit.inputs.ledger import Ledger
from auditkit.results import Results


def withhold_people(results: Results) -> Results:
    sizes = {
        name: size
        for score in results.risk_scores.values()
        for name, size in score.sizes.items()
        if size is not None
    }
    # Where a row stands for several people, a count of rows is not a count of people.
    ledgers = {
        name: each
        for name, each in results.inputs.items()
        if each.kind == "people" and sizes.get(name, each.rows_used) == each.rows_used
    }
    safe: dict[str, Ledger] = {}
    for name, ledger in ledgers.items():
        fellows = {
            key: each for key, each in ledgers.items() if set(each.files) & set(ledger.files)
        }
        is_shared = len(fellows) > 1
        # Only the sizes that a risk score shows have been checked against the file's other tables.
        is_unchecked = is_shared and name not in sizes
        if is_unchecked or _reveals(list(fellows.values())):
            safe[name] = _ledger(ledger, is_unchecked, is_shared)
    findings = [
        _without_figures(each)
        if (name := each.subject.removeprefix("data.")) in ledgers
        and any(name in safe or is_small_group(count) for count in _counts_in(each.values))
        else each
        for each in results.findings
    ]
    return results.adding(inputs=safe).model_copy(update={"findings": findings})


def _reveals(ledgers: list[Ledger]) -> bool:
    """Whether one file's ledgers have a small line, or leave a few of its rows to none of them."""
    remainders = {ledgers[0].rows_read}
    for ledger in ledgers:
        remainders |= {left - ledger.rows_used for left in remainders if left > ledger.rows_used}
    lines = [rows for each in ledgers for rows in (each.rows_used, *each.excluded.values())]
    return bool(is_small_group([*lines, *remainders]).any())


def _ledger(ledger: Ledger, is_unchecked: bool, shares_files: bool) -> Ledger:
    """Small lines come out of the total too. So do the rows that a filter passed over, where
    another dataset's ledger would give the file's length and with it the difference."""
    used = 0 if is_unchecked or is_small_group(ledger.rows_used) else ledger.rows_used
    excluded = {
        reason: rows
        for reason, rows in ledger.excluded.items()
        if used and not is_small_group(rows) and not (shares_files and reason == "filtered_out")
    }
    return Ledger(
        **ledger.model_dump(include={"kind", "files", "period"}),
        rows_read=used + sum(excluded.values()),
        rows_used=used,
        excluded=excluded,
        choices=[
            *(each for each in ledger.choices if not _counts_in(each.values)),
            Statement.of("people_ledger_withheld", is_blank=not used),
        ],
    )


def _counts_in(values: dict[str, Any]) -> list[float]:
    return [values[key] for key in ("rows", "count") if key in values]


def _without_figures(finding: Finding) -> Finding:
    values = {"data": finding.subject.removeprefix("data."), "reason": finding.values.get("reason")}
    message = Statement.of("people_finding_withheld", **values).message
    return finding.model_copy(update={"message": message, "values": values})
