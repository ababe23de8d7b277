"""Parse a draft into sentences whose tokens know their places in the paragraph."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from cotrans.languages import describe
from cotrans.syntax.relations import family
from cotrans.translate.analysis.analyser import Analyser, Hints
from cotrans.translate.phrase import UnreadableError, is_counted, ranked_relation

PARAGRAPHS_AT_ONCE = 500
# A statistical parser has too little to go by in a phrase this short, and the corpus's counts help.
_BARE_PHRASE = re.compile(r"[^\W\d_]+(?: [^\W\d_]+){1,4}").fullmatch
_WORD = re.compile(r"\w+")


class Token(NamedTuple):
    text: str
    start: int
    lemma: str = ""
    pos: str = ""
    features: str = ""  # as in "Number=Sing|Tense=Past"

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def morphology(self) -> dict[str, str]:
        return dict(re.findall(r"(\w+)=([^|]+)", self.features))


class Link(NamedTuple):
    """A dependency between two places in a sentence's tokens."""

    relation: str
    head: int
    dependent: int

    @property
    def collocate(self) -> int:
        """The word that the other one selects: an adjective, an adverb or a verb."""
        return self.dependent if is_modifier(self.relation) else self.head


class Sentence(NamedTuple):
    paragraph: int
    text: str  # the whole paragraph's
    tokens: list[Token]
    links: list[Link]


def is_modifier(relation: str) -> bool:
    return family(relation) in ("amod", "advmod")


def read_sentences(paragraphs: list[str], analyser: Analyser) -> list[Sentence]:
    """Return the sentences in order. The parser is loaded only if there is running text."""
    phrases = [_as_phrase(number, text, analyser) for number, text in enumerate(paragraphs)]
    rest = {at: paragraphs[at] for at, phrase in enumerate(phrases) if not phrase}
    sentences = [*filter(None, phrases), *(_parsed(rest, analyser.grammar.lang) if rest else ())]
    return sorted(sentences, key=lambda sentence: sentence.paragraph)


def preposition_of(sentence: Sentence, link: Link, lang: str) -> int | None:
    """Return the place of the preposition that links a pair, or of Spanish's personal "a"."""
    syntax = describe(lang)["syntax"]
    wanted = link.relation.partition(":")[2]
    for place in reversed(
        range(link.head + 1 if link.head < link.dependent else 0, link.dependent)
    ):
        text = sentence.tokens[place].text.lower()
        if wanted and syntax.get("contractions", {}).get(text, text) == wanted:
            return place
        if link.relation == "vobj" and text in syntax.get("object_markers", ()):
            return place
    return None


def _as_phrase(number: int, text: str, analyser: Analyser) -> Sentence | None:
    if not _BARE_PHRASE(text):
        return None
    try:
        phrase = analyser.analyse(text, Hints()).plain or []
    except UnreadableError:
        return None
    tokens = [Token(found[0], found.start()) for found in _WORD.finditer(text)]
    places: list[int] = []
    for word in phrase:
        later = range(places[-1] + 1 if places else 0, len(tokens))
        if (place := next((at for at in later if tokens[at].text == word.typed), None)) is None:
            return None
        features = _joined(word.features)
        tokens[place] = tokens[place]._replace(lemma=word.lemma, pos=word.pos, features=features)
        places.append(place)
    links = [
        Link(ranked_relation(phrase, word), places[word.head], place)
        for word, place in zip(phrase, places, strict=True)
        if is_counted(word.relation) and not word.literal
    ]
    return Sentence(number, text, tokens, links) if links else None


def _joined(features: Mapping[str, str]) -> str:
    return "|".join(f"{name}={value}" for name, value in features.items())


def _parsed(paragraphs: dict[int, str], lang: str) -> Iterator[Sentence]:
    from cotrans.syntax.parser import load_parser

    parser, numbers = load_parser(lang), list(paragraphs)
    columns = ["paragraph", "forms", "lemmas", "pos", "features", "triples"]
    for first in range(0, len(numbers), PARAGRAPHS_AT_ONCE):
        own = numbers[first : first + PARAGRAPHS_AT_ONCE]
        reached = dict.fromkeys(own, 0)
        for row in parser.annotate([paragraphs[at] for at in own]).select(columns).to_pylist():
            number = own[row["paragraph"]]
            tokens = _located(row, paragraphs[number], reached[number])
            reached[number] = tokens[-1].end
            links = [Link(t["relation"], t["head"], t["dependent"]) for t in row["triples"]]
            yield Sentence(number, paragraphs[number], tokens, links)


def _located(row: dict[str, Any], text: str, start: int) -> list[Token]:
    tokens = []
    for form, *tags in zip(row["forms"], row["lemmas"], row["pos"], row["features"], strict=True):
        start = max(text.find(form, start), start)
        tokens.append(Token(form, start, *tags))
        start += len(form)
    return tokens
