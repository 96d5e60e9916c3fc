"""Whether the training and test samples are alike in some characteristic, such as age."""

from dataclasses import dataclass

import numpy as np

from auditkit.core.arrays import Floats
from auditkit.core.errors import AuditError, Key
from auditkit.core.results import Estimate
from auditkit.core.small_counts import is_small_group
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.rows import Rows
from auditkit.inputs.source import Column
from auditkit.inputs.values import numbers, text
from auditkit.sections.risk_scores.results import Balance
from auditkit.sections.risk_scores.spec import Samples
from auditkit.sections.risk_scores.views import View
from auditkit.stats.proportions import Z

_WORTH_NOTICE = 0.25
_FAR_OUT = 3
_SMALL_SAMPLE = 100


@dataclass(frozen=True, eq=False)
class _Sample:
    values: Floats
    people: Floats
    """How many have each value."""

    @property
    def mean(self) -> float:
        return float(np.average(self.values, weights=self.people))

    @property
    def variance(self) -> float:
        if not np.ptp(self.values):
            return 0.0
        return float(self.people @ (self.values - self.mean) ** 2 / (self.people.sum() - 1))

    @property
    def singles_out(self) -> bool:
        """The mean of a yes-or-no column gives away how many said yes."""
        sizes = np.bincount(np.unique(self.values, return_inverse=True)[1], self.people)
        return bool(is_small_group([sizes.sum(), sizes.sum() - sizes.max()]).any())

    @property
    def has_outlier(self) -> bool:
        """Whether a sample small enough to be swayed has a value beyond Tukey's outer fences."""
        if self.people.sum() >= _SMALL_SAMPLE:
            return False
        low, high = np.quantile(np.repeat(self.values, self.people.astype(int)), [0.25, 0.75])
        reach = _FAR_OUT * (high - low)
        return bool(reach and (self.values.min() < low - reach or self.values.max() > high + reach))


def balances(
    name: str, inputs: Inputs, views: dict[tuple[str, str | None], View]
) -> dict[str, Balance]:
    declared, found = inputs.spec.risk_scores[name], {}
    for trait, given in declared.balance.items():
        if isinstance(given, Samples):
            typed = (np.array(each) for each in (given.train, given.test))
            found[trait] = _compared(*(_Sample(each, np.ones(len(each))) for each in typed))
            continue
        key = ("risk_scores", name, "balance", trait)
        test, train = (
            _read(inputs.people(each).read, views[name, each], given, key)
            for each in declared.datasets
        )
        found[trait] = _blurred(_compared(train, test), train.singles_out or test.singles_out)
    return found


def _read(rows: Rows, view: View, header: str, key: Key) -> _Sample:
    """People whose cell is blank are left out."""
    column = Column(header, key)
    distinct, places = text.distinct(rows[column]["text"])
    read, unreadable = numbers.read_numbers(rows, column, numbers.compact(distinct)[places])
    values = read.to_numpy()[view.rows]
    is_known = np.isfinite(values)
    if unreadable.to_numpy()[view.rows].any() or not is_known.any():
        message = f'Balance needs numbers, but "{header}" has other cells, or none.'
        raise AuditError(message, "Name a column such as age. Write yes and no as 1 and 0.", key)
    return _Sample(values[is_known], view.weight[is_known])


def _compared(train: _Sample, test: _Sample) -> Balance:
    """Unbalanced means large enough to matter, and larger than a random split would give."""
    if spread := np.sqrt((train.variance + test.variance) / 2):
        standardised = (test.mean - train.mean) / spread
        by_chance = Z * np.sqrt(1 / train.people.sum() + 1 / test.people.sum())
        difference = Estimate(value=standardised)
        is_unbalanced = abs(standardised) > max(_WORTH_NOTICE, by_chance)
    else:
        difference = Estimate.undefined("risk_no_spread")
        is_unbalanced = train.values[0] != test.values[0]
    return Balance(
        train_mean=train.mean,
        test_mean=test.mean,
        standardised_difference=difference,
        is_unbalanced=bool(is_unbalanced),
        has_outlier=train.has_outlier or test.has_outlier,
    )


def _blurred(exact: Balance, singles_out: bool) -> Balance:
    """Three figures of a mean, so that two overlapping samples do not give one person's value."""
    difference, means = exact.standardised_difference, (exact.train_mean, exact.test_mean)
    train, test = (None if singles_out else float(f"{each:.3g}") for each in means)
    if singles_out:
        difference = Estimate.undefined("people_withheld")
    elif difference.value is not None:
        difference = Estimate(value=round(difference.value, 2))
    changes = {"train_mean": train, "test_mean": test, "standardised_difference": difference}
    return exact.model_copy(update=changes)
