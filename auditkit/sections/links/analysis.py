"""Each link of a spec, counted in both directions."""

from collections.abc import Iterator

from auditkit.core.results import Estimate, Finding, Statement
from auditkit.core.small_counts import shown
from auditkit.inputs.catalogue import Inputs
from auditkit.inputs.picked import pick
from auditkit.results import Results
from auditkit.sections.links.matching import Matching
from auditkit.sections.links.results import Direction, Link
from auditkit.sections.links.spec import LinkSpec
from auditkit.spec import Spec

_MUCH_BY_CHANCE = 0.5


def analyse_links(spec: Spec, inputs: Inputs, results: Results) -> Results:
    for name, link in spec.links.items():
        key = ("links", name)
        first, second = pick(inputs, link.source, key), pick(inputs, link.to, key)
        found = Link(
            **dict(_direction(Matching(link, first, second, key))),
            title=link.title,
            rule=_rule(link),
            reverse=_direction(Matching(link.starting_at(link.to), second, first, key)),
        )
        results = results.adding(links={name: found}, findings=list(_findings(name, found)))
    return results


def _direction(matching: Matching) -> Direction:
    first, is_linked = matching.first, matching.is_linked
    counts = [first.total(each) for each in (None, is_linked, ~is_linked, is_linked.is_null())]
    known_share = 1 - counts[3] / counts[0] if counts[0] else 0
    published: list[float | None] = [*counts]
    # A count of the arrests that match a list is nearly a count of the people on it.
    if is_rounded := "people" in (first.kind, matching.second.kind):
        published = [shown(each) for each in counts]
    rows, linked, unlinked, unknown = published
    known = counts[1] + counts[2]
    chance = None
    if matching.link.is_timed:
        chance = Estimate.undefined("link_too_short")
        if (share := matching.share_by_chance()) is not None:
            chance = Estimate(value=share * known_share)
    of_all = _share(linked, rows)
    of_known = _share(linked, shown(known) if is_rounded else known)
    names = {"data": first.name, "other": matching.second.name}
    answer = [Statement.of("link_answer", **names, rows=rows, linked=linked, share=of_all.value)]
    if unknown != 0:
        answer.append(Statement.of("link_answer_unknown", unknown=unknown, share=of_known.value))
    if chance and chance.value is not None:
        answer.append(Statement.of("link_answer_chance", share=chance.value))
    return Direction(
        data=first.name,
        other=matching.second.name,
        rows=rows,
        linked=linked,
        unlinked=unlinked,
        unknown=unknown,
        share_linked=of_all,
        share_of_known=of_known,
        share_by_chance=chance,
        answer=answer,
    )


def _share(part: float | None, whole: float | None) -> Estimate:
    if part is None or whole is None:
        return Estimate.undefined("reveals_small_count")
    return Estimate(value=part / whole) if whole else Estimate.undefined("none_known")


def _rule(link: LinkSpec) -> Statement:
    limits = {name: getattr(link, name) for name in ("within", "before", "after")}
    typed = {name: str(each) if each else None for name, each in limits.items()}
    return Statement.of("link_rule", data=link.source, other=link.to, **typed)


def _findings(name: str, link: Link) -> Iterator[Finding]:
    chance = link.share_by_chance and link.share_by_chance.value
    if link.linked == 0:
        yield Finding.of("link_none", "warning", f"links.{name}", data=link.data, other=link.other)
    elif chance and chance >= _MUCH_BY_CHANCE * (link.share_linked.value or 1):
        yield Finding.of("link_mostly_chance", "warning", f"links.{name}", name=name)
