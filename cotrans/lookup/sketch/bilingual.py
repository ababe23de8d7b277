"""The bilingual sketch: each collocation beside its translation, from text that is not parallel."""

from collections.abc import Callable, Iterable, Iterator

from cotrans.lookup.attestation import attestation
from cotrans.lookup.concordance import Line
from cotrans.lookup.concordance.examples import commonest_link, link_lines, word_lines
from cotrans.lookup.concordance.request import Link
from cotrans.lookup.corpus import Slot
from cotrans.lookup.corpus.from_model import ModelCorpus
from cotrans.lookup.marks import mark
from cotrans.lookup.sketch import Equivalent, Sketch
from cotrans.lookup.sketch.citing import cited
from cotrans.model.arrays import MISSING
from cotrans.resolve.lexemes import Lexeme
from cotrans.translate import Candidate, Request, Translation

Translate = Callable[[Iterable[Request]], Iterator[Translation]]
LEAST_UNATTESTED_CONFIDENCE = 0.5


def add_translations(
    sketch: Sketch, source: ModelCorpus, target: ModelCorpus, translate: Translate
) -> None:
    """Give each collocation its best translation, if it has one."""
    shown = [(group, found) for group in sketch.groups for found in group.collocations]
    links = [
        Link(
            found.count,
            sketch.word,
            Lexeme(found.collocate, found.collocate_pos, found.count),
            Slot(group.relation, group.role),
        )
        for group, found in shown
    ]
    sketch.to = target.lang
    requests = [
        _request(source, link, found.surface) for link, (_, found) in zip(links, shown, strict=True)
    ]
    for link, (_, found), result in zip(links, shown, translate(requests), strict=True):
        if result.candidates and _is_trusted(result.candidates[0]):
            found.translation = _equivalent(source, target, link, result)


def examples(corpus: ModelCorpus, candidate: Candidate, top: int) -> list[Line]:
    """Return lines that have a translation's words. For a longer one, that is its own example."""
    is_short = not (candidate.field or candidate.counted or len(candidate.alignment) > 2)
    if is_short and candidate.count and (lines := _lines_of_lemmas(corpus, candidate, top)):
        return lines
    if not candidate.example:
        return []
    words = candidate.text.lower().split()
    marks = mark(candidate.example, [[word] for word in words], words)
    return [Line(candidate.example, marks, candidate.title or "", "")][:top]


def _lines_of_lemmas(corpus: ModelCorpus, candidate: Candidate, top: int) -> list[Line]:
    heads = corpus.with_lemma(candidate.head)
    if not (candidate.dependent and candidate.relation):
        # The count tells which part of speech the translation has.
        meant = [word for word in heads if word.count == candidate.count]
        return word_lines(corpus, meant[0], top) if meant else []
    dependents = corpus.with_lemma(candidate.dependent)
    link = commonest_link(corpus, heads, dependents, [Slot(candidate.relation, "head")])
    return link_lines(corpus, link, top) if link else []


def _request(source: ModelCorpus, link: Link, surface: str) -> Request:
    word = source.number(link.word.lemma, link.word.pos)
    if word == MISSING or source.lexeme(word) != link.word:  # A headword of several words.
        return Request(surface)
    head = link.word if link.slot.role == "head" else link.collocate
    expression = cited(source, surface, link.slot.relation, head.lemma, head.pos)
    return Request(expression, link.slot.relation, pos=head.pos)


def _is_trusted(best: Candidate) -> bool:
    """A row looks as right as any other, so a doubtful guess that the corpus lacks is left out."""
    is_vouched_for = best.count > 0 or best.origin != "corpus"
    return is_vouched_for or (best.confidence or 0) >= LEAST_UNATTESTED_CONFIDENCE


def _equivalent(
    source: ModelCorpus, target: ModelCorpus, link: Link, result: Translation
) -> Equivalent:
    best = result.candidates[0]
    return Equivalent(
        expression=result.expression,
        text=best.text,
        relation=best.relation,
        head=best.head,
        dependent=best.dependent,
        confidence=best.confidence,
        count=best.count,
        origin=best.origin,
        source_example=next(iter(link_lines(source, link, 1)), None),
        example=next(iter(examples(target, best, 1)), None),
        counted=best.counted,
        concordance=attestation(target, best),
    )
