"""Find a headword of several words in the index, with the dependencies that lead out of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile
from typing import NamedTuple

import numpy as np

from cotrans.errors import CotransError
from cotrans.languages import describe
from cotrans.lookup.concordance.dependencies import link_matches
from cotrans.lookup.concordance.request import Link
from cotrans.lookup.corpus import Slot
from cotrans.model.arrays import spans
from cotrans.model.index.shard import Shard, folded, packed, unpacked
from cotrans.model.pairs import ROLES
from cotrans.resolve.lexemes import Lexeme
from cotrans.syntax.relations import family

# "se ha dado cuenta": how far before its verb a reflexive pronoun may stand.
PRONOUN_REACH = 3
MOST_OCCURRENCES = 50_000  # in a shard


class OuterLinks(NamedTuple):
    """A shard's dependencies that have just one end in the headword."""

    own: np.ndarray  # positions
    others: np.ndarray
    types: np.ndarray  # of the others; they rise within a slot
    slots: np.ndarray  # rising: the shard's number for the relation, and a bit for the role
    matches: np.ndarray  # the occurrence of the headword that each belongs to

    def in_slot(self, shard: Shard, slot: Slot) -> np.ndarray:
        if slot.relation not in shard.relations:
            return np.arange(0)
        number = shard.relations.index(slot.relation) << 1 | ROLES.index(slot.role)
        return np.arange(*self.slots.searchsorted([number, number + 1]))

    def stretches(self, rows: np.ndarray) -> np.ndarray:
        """Return the sorted matches that reach over the headword and these links' other ends."""
        (firsts, stops), others = unpacked(self.matches[rows]), self.others[rows]
        return np.sort(packed(np.minimum(firsts, others), np.maximum(stops, others + 1)))


def _numbered_slot(shard: Shard, number: int) -> Slot:
    """Return the slot for one of `OuterLinks.slots`."""
    return Slot(shard.relations[number >> 1], ROLES[number & 1])


@dataclass
class Multiword:
    word: Lexeme
    shards: Sequence[Shard]
    links: list[OuterLinks]

    def slots(self) -> dict[Slot, int]:
        """Return how often the headword fills each slot."""
        totals = Counter[Slot]()
        for shard, links in zip(self.shards, self.links, strict=True):
            for key, count in enumerate(np.bincount(links.slots).tolist()):
                if count:
                    totals[_numbered_slot(shard, key)] += count
        return totals

    def matches_with(self, slot: Slot, lemma: str, pos: str) -> list[np.ndarray]:
        """Return for each shard the stretches that hold the headword and this collocate."""
        found = []
        for shard, links in zip(self.shards, self.links, strict=True):
            rows = links.in_slot(shard, slot)
            types = shard.types_of_word(lemma, pos)
            found.append(links.stretches(rows[(links.types[rows, None] == types).any(axis=1)]))
        return found


def several_words(lang: str, text: str) -> str | None:
    """Return a text less its opening article or "to", unless one word is left."""
    # "The Hague" keeps its article, and "by the way" its preposition.
    articles = {"to", *describe(lang)["syntax"].get("articles", ())}
    bare = " ".join(dropwhile(articles.__contains__, text.split()))
    return bare if " " in bare or "-" in bare.strip("-") else None


def verbal_multiword(text: str, lang: str, shards: Sequence[Shard], link: Link) -> Multiword | None:
    """Find a verb and its complement wherever they are linked. Other links give None."""
    if (link.word.pos, link.slot.role) != ("VERB", "head"):
        return None
    if family(link.slot.relation) not in ("vobj", "obl"):
        return None
    matches = [link_matches(shard, *link[1:]) for shard in shards]
    if pronoun := _reflexive(text, link.word, lang):
        own = zip(shards, matches, strict=True)
        matches = [_with_pronoun(shard, each, link.word, pronoun) for shard, each in own]
    return _multiword(text, shards, matches, is_whole=False)


def phrase_multiword(
    text: str, shards: Sequence[Shard], matches: list[np.ndarray]
) -> Multiword | None:
    """`matches` are the places where the words stand in a row."""
    return _multiword(text, shards, matches, is_whole=True)


def _multiword(
    text: str, shards: Sequence[Shard], matches: list[np.ndarray], *, is_whole: bool
) -> Multiword | None:
    if not (count := sum(map(len, matches))):
        return None
    if count > MOST_OCCURRENCES * len(shards):
        raise CotransError(f"{text!r} is too common to sketch. Add a content word to it.")
    links = [_outer_links(*own, is_whole=is_whole) for own in zip(shards, matches, strict=True)]
    pos = _commonest_tag(shards, links) if is_whole else "VERB"
    return Multiword(Lexeme(text, pos, count), shards, links)


def _reflexive(text: str, verb: Lexeme, lang: str) -> str | None:
    """Return the pronoun that was typed with the verb, as in "darse cuenta" or "se dio cuenta"."""
    words = text.lower().split()
    pronouns = describe(lang)["syntax"].get("reflexives", ())
    return next((each for each in pronouns if words[0] in (each, verb.lemma + each)), None)


def _with_pronoun(shard: Shard, matches: np.ndarray, verb: Lexeme, pronoun: str) -> np.ndarray:
    verbs, (firsts, stops) = shard.types_of_word(verb.lemma, verb.pos), unpacked(matches)
    places = np.where(shard.is_among(shard.tokens[firsts], verbs), firsts, stops - 1)
    # An enclitic follows an infinitive or a gerund, which "diese" is not.
    joined = [
        each
        for each in verbs.tolist()
        if (form := folded(shard.forms[each])).endswith(pronoun) and form[-len(pronoun) - 1] in "ro"
    ]
    before = shard.tokens.take(places[:, None] - np.arange(1, PRONOUN_REACH + 1), mode="clip")
    has_pronoun = np.isin(before, shard.forms.rows_of(pronoun, folded)).any(axis=1)
    return matches[has_pronoun | np.isin(shard.tokens[places], joined)]


def _outer_links(shard: Shard, matches: np.ndarray, *, is_whole: bool) -> OuterLinks:
    """With `is_whole` every token of a match belongs to the headword, and otherwise its ends."""
    firsts, stops = unpacked(matches)
    inside = spans(firsts, stops) if is_whole else np.column_stack([firsts, stops - 1]).ravel()
    owners = np.repeat(matches, stops - firsts if is_whole else 2)
    inside, unique = np.unique(inside, return_index=True)
    sentences = shard.sentences_at(firsts)
    sentences = sentences[np.diff(sentences, prepend=-1) != 0]
    links = shard.links_at(
        spans(shard.sentence_starts[sentences], shard.sentence_starts[sentences + 1])
    )
    is_dependent = np.isin(links.dependents, inside, kind="table")
    is_outer = is_dependent != np.isin(links.heads, inside, kind="table")
    links, is_dependent = links.where(is_outer), is_dependent[is_outer]
    own = np.where(is_dependent, links.dependents, links.heads)
    others = np.where(is_dependent, links.heads, links.dependents)
    belongs_to = owners[unique][inside.searchsorted(own)]
    slots = links.relations.astype(np.int64) << 1 | is_dependent
    order = np.argsort(packed(slots, shard.tokens[others]))
    columns = own, others, shard.tokens[others], slots, belongs_to
    return OuterLinks(*(column[order] for column in columns))


def _commonest_tag(shards: Sequence[Shard], links: list[OuterLinks]) -> str:
    """The word through which a phrase is mostly linked is its head."""
    tags = Counter({"NOUN": 0})
    for shard, each in zip(shards, links, strict=True):
        counts = np.bincount(shard.type_tags[shard.tokens[each.own]]).tolist()
        tags.update(dict(zip(shard.tags, counts, strict=False)))
    return tags.most_common(1)[0][0]
