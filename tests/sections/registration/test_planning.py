import csv
import subprocess
from collections import Counter
from importlib import import_module
from math import exp, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

import auditkit
from auditkit import AuditError
from auditkit.sections.registration.lots import control_days, deal, lot, matched_blocks
from tests.audits import codes
from tests.city import City, steady_counts, table_from
from tests.sections.registration.town import AREAS, RATE


def poisson_limit(treated, compared, months_before, months):
    """The textbook detectable fall for a ratio of four Poisson totals, at 5% and 80% power."""
    variance = (1 / treated + 1 / compared) * (1 / months_before + 1 / months) / RATE
    return 1 - exp(-2.8 * sqrt(variance))


def lots(folder):
    return list(csv.DictReader((folder / "assignment.csv").read_text("utf-8-sig").splitlines()))


def test_the_plan_is_a_short_signed_document(registered):
    pages = PdfReader(registered.folder / "plan.pdf").pages
    text = " ".join(pages[0].extract_text().split())
    assert len(pages) <= 3
    assert registered.fingerprint in text
    assert "the audit could show a fall of about" in text
    assert auditkit.verify(registered.folder).answer == "trusted"
    assert registered.notices == []


@pytest.mark.usefixtures("no_pdf")
class TestRegistering:
    def test_an_outcome_with_no_dates_is_refused(self, spec, before, tmp_path):
        period = {"start": "2147-01", "end": "2149-12"}
        undated = spec({"data.counts.columns.time": None, "data.counts.period": period})
        with pytest.raises(AuditError, match="has no dates, so it cannot show a change"):
            auditkit.register(undated, tmp_path / "p", before)

    def test_power_agrees_with_the_poisson_formula(self, spec, before, tmp_path):
        changes = {"deployment.selection": "random", "outcomes.burglary.target": "-8.5%"}
        power = auditkit.register(spec(changes), tmp_path / "p", before).plan.power["burglary"]
        assert len(power.trials) > 8
        assert max(each.months for each in power.trials) == 12  # 18 would leave 18 of 36 before it
        for trial in power.trials:
            compared = trial.areas if trial.is_paired else AREAS - trial.areas
            limit = poisson_limit(trial.areas, compared, 36 - trial.months, trial.months)
            # Three pairs leave four degrees of freedom, which the formula does not allow for.
            if compared > 3:
                assert 0.95 * limit < trial.detectable_reduction < 1.4 * limit
        assert (power.as_planned.areas, power.as_planned.months) == (3, 12)
        assert poisson_limit(5, 19, 24, 12) > 0.085 > poisson_limit(9, 15, 24, 12)
        assert power.areas_needed in (6, 9)
        assert f"about {power.areas_needed} areas" in str(power.summary[1])

    def test_records_from_after_launch_change_no_figure_and_are_declared(
        self, spec, town, registered, tmp_path
    ):
        late = auditkit.register(spec(), tmp_path / "p", town)
        assert late.plan.power == registered.plan.power
        assert "run to 31 December 2150, which is inside the outcome period" in late.notices[0]

    @pytest.mark.parametrize(
        ("changes", "code"),
        [
            ({"deployment": {"start": "2147-07", "treated": [1]}}, "power_short_history"),
            ({"deployment": {"start": "2140-01", "treated": [1]}}, "power_short_history"),
            ({"deployment": {"dates": ["2150-12-31"]}}, "power_single_dates"),
            ({"deployment": {"start": "2155-01"}}, "power_as_planned"),
            ({"deployment": {"waves": [{"start": "2150", "treated": 1}]}}, "power_as_planned"),
        ],
    )
    def test_every_design_gets_a_figure_or_a_reason(self, spec, before, tmp_path, changes, code):
        plan = auditkit.register(
            spec(changes | {"outcomes.theft": None}), tmp_path / "p", before
        ).plan
        assert codes(plan.power["burglary"].summary)[0] == code

    def test_files_that_do_not_exist_yet_are_no_obstacle(self, spec, tmp_path):
        signed = auditkit.register(spec(), tmp_path / "p")
        assert signed.plan.power == {}
        assert "No records were found for burglary" in signed.notices[0]

    def test_drawn_pairs_become_the_plan(self, spec, before, town, tmp_path):
        candidates = spec({"deployment.treated": list(range(1, 15))})
        signed = auditkit.register(candidates, tmp_path / "p", before, pairs=6, seed="4 1 6")
        rows = lots(signed.folder)
        assert len({row[side] for row in rows for side in ("treated", "comparison")}) == 12
        assert all(int(row["treated"]) < 15 for row in rows)
        assert all(lot("4 1 6", row["treated"]) < lot("4 1 6", row["comparison"]) for row in rows)
        out = auditkit.publish(
            signed.folder / "spec.yaml", tmp_path / "out", town, plan=signed.folder
        )
        assert (out.results.registration.departures, out.results.registration.loosened) == ([], [])
        assert out.results.outcomes["burglary"].design == "random"
        assert "within_blocks" in codes(out.results.outcomes["burglary"].choices)

    @pytest.mark.parametrize(("blocks", "each_group"), [(4, 4), (None, 8)])
    def test_drawn_arms_become_the_plan(self, spec, before, town, tmp_path, blocks, each_group):
        draw = {"blocks": blocks, "arms": ["marked", "plain"], "seed": "7"}
        signed = auditkit.register(
            spec({"deployment.treated": None}), tmp_path / "p", before, **draw
        )
        rows = [row for row in lots(signed.folder) if row["block"] == "1"]
        in_order = [row["arm"] for row in sorted(rows, key=lambda row: lot("7", row["area"]))]
        assert in_order == ["marked", "plain", "comparison"] * (len(rows) // 3)
        out = auditkit.publish(
            signed.folder / "spec.yaml", tmp_path / "out", town, plan=signed.folder
        )
        assert (out.results.registration.departures, out.results.registration.loosened) == ([], [])
        found = out.results.outcomes["burglary"]
        assert [arm.areas for arm in found.arms.values()] == [each_group] * 2
        assert found.area_counts["comparison"] == each_group

    def test_lots_are_drawn_within_the_blocks_of_a_column(self, tmp_path):
        table = table_from(steady_counts(12, months=36))
        city = City(tmp_path).with_table(table.with_columns(Sector=(table["beat"] - 1) // 4))
        signed = auditkit.register(city.spec(), tmp_path / "p", blocks="Sector")
        sectors = Counter((int(area) - 1) // 4 for area in signed.plan.draw.treated)
        assert sectors == {0: 2, 1: 2, 2: 2}
        assert auditkit.load_spec(signed.folder / "spec.yaml").deployment.blocks == "Sector"

    def test_a_plan_made_under_an_older_method_says_so(
        self, spec, before, town, tmp_path, monkeypatch
    ):
        monkeypatch.setattr(import_module("auditkit.workflows.register"), "METHOD", 1)
        signed = auditkit.register(spec(), tmp_path / "p", before)
        out = auditkit.publish(spec(), tmp_path / "out", town, plan=signed.folder)
        assert [each.setting for each in out.results.registration.departures] == ["method"]
        page = (out.folder / "report.html").read_text("utf-8")
        assert "Changed since the plan: auditkit\N{RIGHT SINGLE QUOTATION MARK}s method" in page
        assert "gave no reason" not in page

    def test_each_area_has_its_share_of_days_withheld(self, spec, before, tmp_path):
        signed = auditkit.register(spec(), tmp_path / "p", before, withhold=0.2)
        assert Counter(row["area"] for row in lots(signed.folder)) == dict.fromkeys("123", 73)

    @pytest.mark.parametrize(
        ("options", "cause"),
        [
            ({"pairs": 2}, "cannot be drawn from 3 areas"),
            ({"pairs": 0}, "cannot be drawn"),
            ({"withhold": 1.0}, "every day"),
            ({"seed": "1"}, "nothing is drawn"),
            ({"pairs": 1, "withhold": 0.5}, "one draw"),
            ({"arms": ["a", "A"]}, "a name of its own"),
            ({"arms": ["a", "b", "c"]}, "4 groups cannot be drawn in a block of 3"),
            ({"blocks": "Sector"}, "Sector"),
        ],
    )
    def test_an_impossible_draw_is_refused(self, spec, before, tmp_path, options, cause):
        with pytest.raises(AuditError, match=cause):
            auditkit.register(spec(), tmp_path / "p", before, **options)

    def test_a_report_never_takes_a_plans_folder(self, spec, town, plan):
        with pytest.raises(AuditError, match="not an auditkit report"):
            auditkit.publish(spec(), plan, town)


def test_a_lot_can_be_checked_with_sha256sum():
    printed = subprocess.run("sha256sum", input="4 1 6:12", text=True, capture_output=True).stdout
    assert printed.split()[0] == lot("4 1 6", "12")


def test_each_of_a_pair_and_each_day_has_an_equal_chance():
    seeds = [str(number) for number in range(4000)]
    treated = Counter(deal("ab", 2, seed)[0][0] for seed in seeds)
    assert treated["a"] == pytest.approx(2000, abs=3 * sqrt(1000))
    days = Counter(day for seed in seeds for day in control_days("a", "1234", 0.25, seed))
    assert list(days.values()) == pytest.approx([1000] * 4, abs=3 * sqrt(750))


@given(st.permutations(range(9)))
def test_pairs_are_neighbours_in_rank_whatever_the_order_of_the_areas(order):
    pairs = matched_blocks([str(size) for size in order], order, 3, 2)
    assert [set(pair) for pair in pairs] == [{"8", "7"}, {"6", "5"}, {"4", "3"}]
