import re

from auditkit.core.wording import catalogue, say
from auditkit.inputs.rows import REASONS


def test_every_reason_for_leaving_a_row_out_has_a_label():
    assert set(REASONS) <= set(catalogue()["excluded"])


def test_no_plural_verb_follows_a_count_that_may_be_one():
    count, place = r"count_of\([^)]*\) \}\}", r"(?: of “\{\{[^}]*\}\}”)?(?: \(\{\{[^}]*\}\}\))?"
    plural = re.compile(rf"{count}{place} (?:have|are|were|do|repeat|fall|lie|hold|match)\b")
    sentences = {code: " ".join(str(each).split()) for code, each in catalogue().items()}
    assert [code for code, each in sentences.items() if plural.search(each)] == []
    said = say("rows_without_place", data="calls", rows=1, share=0.01)
    assert said.startswith("“calls” has 1 row with no location")
