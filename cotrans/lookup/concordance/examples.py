"""Lines from the translator's examples, which a model has even if it has no positional index."""

from collections.abc import Iterator
from itertools import islice, product

from cotrans.errors import CotransError
from cotrans.lookup.concordance.cql import is_cql
from cotrans.lookup.concordance.request import Link, Request, TypedPair, never_linked, typed_pair
from cotrans.lookup.concordance.results import Concordance, Line
from cotrans.lookup.corpus import Corpus, Sentence, Slot
from cotrans.lookup.corpus.from_model import ModelCorpus
from cotrans.lookup.corpus.relations import chosen_slots
from cotrans.lookup.corpus.typed import content_words, query_text, readings
from cotrans.lookup.marks import mark
from cotrans.resolve.lexemes import Lexeme

REMEDY = "A pack leaves the index out, and an older release's store gets it from cotrans upgrade."
NOTE = f"These are the model's examples, since it has no positional index. {REMEDY}"


def concordance_of_examples(corpus: Corpus, request: Request) -> Concordance:
    """Answer for one word or two linked ones, which is all that the examples can be asked."""
    assert isinstance(corpus, ModelCorpus)
    if request.sort != "best" or request.sample or request.containing or request.without:
        raise _needs_index("Sorting, sampling or filtering")
    if is_cql(request.word):
        raise _needs_index("CQL")
    text, top, offset = query_text(request.word), request.top, request.offset
    pair = TypedPair(text, request.collocate) if request.collocate else typed_pair(corpus, text)
    if pair:
        link = _link(corpus, pair, request)
        lines = link_lines(corpus, link, top + 1, offset)
        sought = link.word, link.collocate, *link.slot, link.occurrences
        return Concordance(corpus.lang, *sought, lines[:top], len(lines) > top, "pair", note=NOTE)
    if content_words(corpus, text) != [text.removeprefix("to ")]:
        raise _needs_index("A phrase")
    word = readings(corpus, text, request.pos)[0]
    if request.relation or request.role:
        raise CotransError("A relation links two words. Give the collocate too.")
    lines = word_lines(corpus, word, top + 1, offset)
    shown = lines[:top], len(lines) > top
    return Concordance(corpus.lang, word, None, None, None, word.count, *shown, note=NOTE)


def word_lines(corpus: ModelCorpus, word: Lexeme, top: int, offset: int = 0) -> list[Line]:
    return _marked(islice(corpus.with_word(word, offset), top), [word.lemma])


def link_lines(corpus: ModelCorpus, link: Link, top: int, offset: int = 0) -> list[Line]:
    head, dependent = (link.word, link.collocate)[:: 1 if link.slot.role == "head" else -1]
    sentences = corpus.with_pair(head, dependent, link.slot.relation, offset)
    return _marked(islice(sentences, top), [head.lemma, dependent.lemma])


def commonest_link(
    corpus: Corpus, words: list[Lexeme], others: list[Lexeme], slots: list[Slot]
) -> Link | None:
    links = [
        Link(int(figures[0]), word, other, slot)
        for word, other, slot in product(words, others, slots)
        if (figures := corpus.figures(word, slot, other.lemma, other.pos)) is not None
    ]
    return max(links, key=lambda link: link.occurrences, default=None)


def _link(corpus: ModelCorpus, pair: TypedPair, request: Request) -> Link:
    words = readings(corpus, pair.word, request.pos)
    others = readings(corpus, pair.collocate, request.collocate_pos)
    totals = {slot: total for word in words for slot, total in corpus.slots(word).items()}
    for word, other in product(words, others):
        for own_role, ends in (("head", (word, other)), ("dependent", (other, word))):
            for name, count in corpus.pruned_counts(*ends).items():
                totals.setdefault(Slot(name, own_role), count)
    slots = list(filter(pair.allows, chosen_slots(totals, request.relation, request.role)))
    # With its part of speech, a lemma names one word, and `readings` gives that one first.
    named = words[:1] if request.pos else words, others[:1] if request.collocate_pos else others
    link = commonest_link(corpus, *named, slots) or commonest_link(corpus, words, others, slots)
    if not link:
        raise never_linked(words[0], others[0], pair, request.relation)
    return link


def _needs_index(what: str) -> CotransError:
    return CotransError(f"{what} needs the positional index. {REMEDY}")


def _marked(sentences: Iterator[Sentence], lemmas: list[str]) -> list[Line]:
    return [
        Line(text, mark(text, forms, lemmas), title, article)
        for text, title, article, forms in sentences
    ]
