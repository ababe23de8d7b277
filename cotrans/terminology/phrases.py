"""Parse documents, and count their words, their noun phrases and their verbs with an object."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from cotrans.formats.documents import Document
from cotrans.formats.documents.wrapping import ends_sentence, is_heading
from cotrans.languages import describe
from cotrans.languages.description import description
from cotrans.model.vocabulary import TAGS
from cotrans.terminology.acronyms import defined_acronyms, is_acronym
from cotrans.translate.grammar import grammar_of

PARAGRAPHS_AT_ONCE = 500
NOUN, ADJECTIVE, VERB, LINK, ARTICLE, OTHER = "NAVLD-"
_TAGS = {"NOUN": NOUN, "PROPN": NOUN, "ADJ": ADJECTIVE, "VERB": VERB}
_PHRASE = re.compile("[NA]+(?:LD?[NA]+)*|V")
_SPELT = re.compile(r"(?:\d+-)?[^\W\d_]\w*(?:[-'’]\w+)*").fullmatch
_COLUMNS = ["paragraph", "text", "forms", "lemmas", "pos", "labels", "triples"]
_EXAMPLE_LENGTHS = range(30, 300)
Sentence = dict[str, Any]


class Word(NamedTuple):
    """A word as it is written. One with hyphens is one word. The lemma is in lower case."""

    text: str
    lemma: str
    tag: str


Phrase = tuple[Word, ...]


@dataclass(slots=True)
class Occurrences:
    example: str
    count: int = 0
    in_headings: int = 0
    first_in_sentence: int = 0


class PhraseCounts:
    """Holds each different phrase once, so that it grows more slowly than the text."""

    def __init__(self, documents: Iterable[Document], lang: str) -> None:
        self.lang = lang
        self.phrases: dict[Phrase, Occurrences] = {}
        self.verb_objects: Counter[tuple[str, str]] = Counter()
        self.verb_phrases: dict[Phrase, Occurrences] = {}
        self.acronyms: Counter[tuple[str, str]] = Counter()  # with their long forms
        self.content_words = 0
        syntax = describe(lang)["syntax"]
        links = {link.partition(":")[2] for link in grammar_of(lang).section.noun_links}
        links |= {form for form, link in syntax.get("contractions", {}).items() if link in links}
        self._function_tags = dict.fromkeys(syntax["articles"], ARTICLE) | dict.fromkeys(
            links, LINK
        )
        self._modifiers_first = grammar_of(lang).modifiers_first
        self._word = lru_cache(None)(self._new_word)
        for document in documents:
            for sentence, is_title in _sentences(document.paragraphs, lang):
                self._add(sentence, is_title)

    def _add(self, sentence: Sentence, is_title: bool) -> None:
        text = sentence["text"]
        self.content_words += sum(pos in TAGS for pos in sentence["pos"])
        if "(" in text:
            self.acronyms.update(defined_acronyms(text, description(self.lang).linking_words))
        words, places = self._words(sentence)
        tags = "".join(word.tag for word in words)
        first = next((at for at, word in enumerate(words) if word.text[0].isalpha()), 0)
        phrases = [found.span() for found in _PHRASE.finditer(tags)]
        for start, end in phrases:
            seen = _count(self.phrases, tuple(words[start:end]), text)
            seen.in_headings += is_title
            seen.first_in_sentence += start == first
        for triple in sentence["triples"]:
            verb, noun = places[triple["head"]], places[triple["dependent"]]
            if triple["relation"] != "vobj" or (tags[verb], tags[noun]) != (VERB, NOUN):
                continue
            start, end = next(span for span in phrases if span[0] <= noun < span[1])
            end = noun + 1 if self._modifiers_first else end
            lemmas = " ".join(word.lemma for word in words[start:end] if word.tag != ARTICLE)
            self.verb_objects[words[verb].lemma, lemmas] += 1
            if verb < start and tags[verb + 1 : start] in ("", ARTICLE):
                _count(self.verb_phrases, tuple(words[verb:end]), text)

    def _words(self, sentence: Sentence) -> tuple[list[Word], list[int]]:
        """Return a sentence's words, and for each token its word's place."""
        words: list[Word] = []
        places: list[int] = []
        forms, text = sentence["forms"], sentence["text"]
        columns = zip(forms, sentence["lemmas"], sentence["pos"], sentence["labels"], strict=True)
        for at, (form, lemma, pos, label) in enumerate(columns):
            if at > 1 and forms[at - 1] == "-" and f"{words[-2:][0].text}-{form}" in text:
                stem = words[-2:][0].text + "-"
                places[-1] = len(words) - 2
                del words[-2:]
                # "three-bladed" and "cut-in" modify, whatever their last token is.
                is_noun = pos in ("NOUN", "PROPN") or (pos == "ADP" and label != "prt")
                is_verb = pos == "VERB" and label != "amod"
                pos = "NOUN" if is_noun else "VERB" if is_verb else "ADJ"
                form, lemma = stem + form, stem + (lemma if is_noun or is_verb else form)
            elif pos == "VERB" and label in ("amod", "compound"):
                pos, lemma = "ADJ", form
            places.append(len(words))
            words.append(self._word(form, lemma, pos))
        return words, places

    def _new_word(self, form: str, lemma: str, pos: str) -> Word:
        if pos in ("ADP", "DET"):
            return Word(form, form.lower(), self._function_tags.get(form.lower(), OTHER))
        if len(form) < 2 or not _SPELT(form):
            return Word(form, "", OTHER)
        if pos in _TAGS and is_acronym(form):
            return Word(form, form.removesuffix("s").lower(), NOUN)
        # A phrasal verb's lemma has its particle, which may stand anywhere.
        return Word(form, lemma.lower(), OTHER if " " in lemma else _TAGS.get(pos, OTHER))


def better_example(old: str, new: str) -> str:
    """Keep the first example that is a whole sentence of a readable length."""
    return old if _is_readable(old) or not _is_readable(new) else new


def _is_readable(text: str) -> bool:
    return len(text) in _EXAMPLE_LENGTHS and ends_sentence(text)


def _count(counts: dict[Phrase, Occurrences], phrase: Phrase, text: str) -> Occurrences:
    if seen := counts.get(phrase):
        seen.example = better_example(seen.example, text)
    else:
        seen = counts[phrase] = Occurrences(text)
    seen.count += 1
    return seen


def _sentences(paragraphs: list[str], lang: str) -> Iterator[tuple[Sentence, bool]]:
    """Yield each sentence, and whether it is a heading. Short lines in a row are a list instead."""
    from cotrans.syntax.parser import load_parser

    parser = load_parser(lang)
    for start in range(0, len(paragraphs), PARAGRAPHS_AT_ONCE):
        batch = parser.annotate(paragraphs[start : start + PARAGRAPHS_AT_ONCE])
        for sentence in batch.select(_COLUMNS).to_pylist():
            at = start + sentence["paragraph"]
            own, *following = paragraphs[at : at + 2]
            yield sentence, is_heading(own) and any(map(ends_sentence, following))
