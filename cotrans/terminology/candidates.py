"""Parse a document, and count its nouns, its linked pairs and its longer noun phrases."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cotrans.corpus.language_check import language_of
from cotrans.errors import CotransError
from cotrans.formats.text import tidy_line
from cotrans.languages import language_name
from cotrans.model.vocabulary import TAGS

LONGEST_DOCUMENT = 5_000_000
PARAGRAPHS_AT_ONCE, LANGUAGE_SAMPLE = 500, 100_000
# Text copied from a PDF or an e-mail has a line end inside its sentences.
_WRAP = re.compile(r"(?<=[^\s.:!?…])[ \t]*\n[ \t]*(?=([^\W\d_]))")
_WORD = re.compile(r"[^\W\d_]+")
_SPELT = re.compile(r"\d*[^\W\d_]\w*(?:[ '’-]\w+)*").fullmatch
Sentence = dict[str, Any]


class LemmaPair(NamedTuple):
    """A head and its dependent. For a single noun, the last three fields are empty."""

    head: str
    head_pos: str
    relation: str = ""
    dependent: str = ""
    dependent_pos: str = ""

    @property
    def is_nominal(self) -> bool:
        return self.relation.partition(":")[0] in ("amod", "compound", "nmod")


class _Dependency(NamedTuple):
    pair: LemmaPair
    head: int
    dependent: int
    wording: str


Key = tuple[LemmaPair, ...]
Occurrence = tuple[Key, str, list[int]]  # its key, its wording, and its tokens with the head first


@dataclass
class TermCandidate:
    """A candidate's first sentence, its words' forms there (the head first), and its wordings."""

    text: str
    forms: list[str]
    wordings: Counter[tuple[str, str]] = field(default_factory=Counter)  # the whole, and its head


class CandidateCounts(NamedTuple):
    candidates: dict[Key, TermCandidate]
    content_words: int


def count_candidates(document: str, lang: str) -> CandidateCounts:
    """Return a document's term candidates by their lemmas, and its number of content words."""
    seen: dict[Key, TermCandidate] = {}
    size = 0
    for sentence in _parsed(_paragraphs(document, lang), lang):
        forms = sentence["forms"]
        size += sum(pos in TAGS for pos in sentence["pos"])
        for key, wording, tokens in _occurrences(sentence):
            if key not in seen:
                seen[key] = TermCandidate(
                    sentence["text"], [forms[token].lower() for token in tokens]
                )
            seen[key].wordings[wording, forms[tokens[0]].lower()] += 1
    return CandidateCounts(seen, size)


def _paragraphs(document: str, lang: str) -> list[str]:
    if len(document) > LONGEST_DOCUMENT:
        raise CotransError(
            f"Too long: a document has at most {LONGEST_DOCUMENT:,} characters. Split it."
        )
    words = _WORD.findall(document[:LANGUAGE_SAMPLE].lower())
    if not words:
        raise CotransError("The document has no words. Give running text.")
    if (found := language_of(words, lang)) and found != lang:
        raise CotransError(
            f"The document reads as {language_name(found)}, not {language_name(lang)}. "
            f"Choose its language (--from {found})."
        )
    lines = "\n".join(map(tidy_line, document.splitlines()))
    return _WRAP.sub(lambda end: " " if end[1].islower() else "\n", lines).split("\n")


def _parsed(paragraphs: list[str], lang: str) -> Iterator[Sentence]:
    from cotrans.syntax.parser import load_parser

    parser, columns = load_parser(lang), ["text", "forms", "lemmas", "pos", "triples"]
    for start in range(0, len(paragraphs), PARAGRAPHS_AT_ONCE):
        batch = parser.annotate(paragraphs[start : start + PARAGRAPHS_AT_ONCE])
        yield from batch.select(columns).to_pylist()


def _occurrences(sentence: Sentence) -> Iterator[Occurrence]:
    """Yield a sentence's term candidates, leaving out names."""
    forms, lemmas, pos = sentence["forms"], sentence["lemmas"], sentence["pos"]
    plain = [tag != "PROPN" and _SPELT(lemma) for lemma, tag in zip(lemmas, pos, strict=True)]
    for token, tag in enumerate(pos):
        if tag == "NOUN" and len(lemmas[token]) > 2 and plain[token]:
            yield (LemmaPair(lemmas[token], tag),), forms[token].lower(), [token]
    links = [
        _Dependency(
            LemmaPair(lemmas[head], pos[head], relation, lemmas[other], pos[other]),
            head,
            other,
            text,
        )
        for relation, head, other, text in (triple.values() for triple in sentence["triples"])
        if relation not in ("nsubj", "advmod") and plain[head] and plain[other]
    ]
    nominal = [link for link in links if link.pair.is_nominal]
    compounds = {link.head: link for link in nominal if link.pair.relation == "compound"}
    for link in links:
        if not link.pair.is_nominal and link.dependent in compounds:
            yield _with_compound(forms, link, compounds[link.dependent])
        else:
            yield (link.pair,), link.wording, [link.head, link.dependent]
    yield from _longer(sentence, nominal)


def _with_compound(forms: list[str], verb: _Dependency, compound: _Dependency) -> Occurrence:
    """Return a verb with its whole compound: "install the heat pump", not "install the pump"."""
    noun = forms[verb.dependent].lower()
    words = (compound.wording if word == noun else word for word in verb.wording.split(" "))
    tokens = [verb.head, verb.dependent, compound.dependent]
    return (verb.pair, compound.pair), " ".join(words), tokens


def _longer(sentence: Sentence, links: list[_Dependency]) -> Iterator[Occurrence]:
    """Join two links into a phrase of three words, with only function words between them."""
    for first, head, dependent, _ in links:
        for second, other_head, last, _ in links:
            if other_head == dependent or (other_head == head and last > dependent):
                tokens = [head, dependent, last]
                span = range(min(tokens), max(tokens) + 1)
                if all(at in tokens or sentence["pos"][at] in ("ADP", "DET") for at in span):
                    wording = " ".join(sentence["forms"][at].lower() for at in span)
                    yield (first, second), wording, tokens
