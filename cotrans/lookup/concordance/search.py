"""Decide what a query means, and find its occurrences in the positional index."""

import re
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from cotrans.errors import CotransError
from cotrans.languages import describe, language_name
from cotrans.lookup.checks import choice
from cotrans.lookup.concordance.cql import is_cql, parse_cql
from cotrans.lookup.concordance.dependencies import (
    Matches,
    TokenMatches,
    count_links,
    link_matches,
    word_matches,
)
from cotrans.lookup.concordance.multiword import (
    Multiword,
    phrase_multiword,
    several_words,
    verbal_multiword,
)
from cotrans.lookup.concordance.request import Link, Request, TypedPair, never_linked, typed_pair
from cotrans.lookup.concordance.results import Concordance, Pair
from cotrans.lookup.corpus import Corpus, NotFoundError, Slot
from cotrans.lookup.corpus.relations import chosen_slots
from cotrans.lookup.corpus.typed import query_text, readings
from cotrans.model.index import PositionalIndex
from cotrans.model.index.conditions import AllOf, AnyOf, Condition, Equals, Tagged
from cotrans.model.index.matching import Budget, Matcher
from cotrans.model.index.patterns import Pattern, Token
from cotrans.model.index.phrases import phrase_pattern, same_form
from cotrans.model.index.shard import Shard, first_word, folded
from cotrans.model.pairs import ROLES
from cotrans.model.vocabulary import TAGS
from cotrans.resolve.lexemes import Lexeme, resolve
from cotrans.resolve.spelling import corrections, tidy_query

# What a CQL query may spend: seconds of CPU time, more for each shard, and matches held at once.
SECONDS, SECONDS_A_SHARD, MOST_MATCHES = 3.0, 0.1, 20_000_000
MISPARSED = 10
INFLECTING = Tagged(frozenset({"NOUN", "VERB", "AUX", "ADJ"}))
QUOTED = re.compile(r'\s*["“«].*["”»]\s*', re.S)
Found = tuple[Concordance, Matches]


class Search:
    def __init__(self, corpus: Corpus, index: PositionalIndex) -> None:
        self.corpus, self.index, self.shards = corpus, index, index.shards

    def find(self, request: Request) -> Found:
        """Return a concordance that has no lines yet, and the matches from which to take them."""
        is_linked = request.collocate or request.collocate_pos or request.relation or request.role
        if is_cql(request.word):
            if is_linked or request.pos:
                raise CotransError("A CQL query takes no collocate, part of speech or relation.")
            matches = self.matches_of(request.word)
            if not any(map(len, matches)):
                raise NotFoundError(f"Nothing in the {self._corpus_name} matches the query.")
            return self._sequence("cql", tidy_query(request.word), matches)
        text = query_text(request.word)
        if found := self._beside_multiword(text, request):
            return found
        if request.collocate:
            return self._pair(self._link(TypedPair(text, request.collocate), request))
        if not (is_linked or request.pos):
            return self._as_typed(request.word, text)
        named = self._named(text, request.pos)
        if not (named or text.isalpha() or resolve(self.corpus, text)):
            if pair := typed_pair(self.corpus, text):
                return self._pair(self._link(pair, request))
            if not is_linked:
                return self._as_typed(request.word, text)
        word = (named or readings(self.corpus, text, request.pos))[0]
        return self._slot(word, request) if is_linked else self._word(word)

    def matches_of(self, typed: str) -> Matches:
        """Find a CQL query or a phrase. Unless it is in quotes or a name, its words may inflect."""
        pattern: Pattern
        if is_cql(typed):
            pattern = parse_cql(typed, {tag for shard in self.shards for tag in shard.tags if tag})
            seconds = SECONDS + SECONDS_A_SHARD * len(self.shards)
            budget = Budget(time.thread_time() + seconds, MOST_MATCHES)
            found: list[np.ndarray] = []
            for shard in self.shards:
                found.append(Matcher(shard, budget).matches(pattern))
                budget.check(sum(map(len, found)))
            return found
        text = query_text(typed)
        is_exact = QUOTED.fullmatch(typed) or any(map(str.isupper, text[1:]))
        inflected = partial(self._inflected, folded(text).split()[-1])
        pattern = phrase_pattern(text, self.shards, same_form if is_exact else inflected)
        return [_matches_in(shard, pattern) for shard in self.shards]

    def multiword(self, typed: str) -> Multiword | None:
        """Find a headword of several words. A phrasal verb is one word, and gives None."""
        if not (text := several_words(self.corpus.lang, typed)):
            return None
        for word in [match.lexeme for match in resolve(self.corpus, text)[:1]]:
            # The parser takes a few of "depend on" for a phrasal verb.
            if sum(map(len, self.matches_of(word.lemma))) < MISPARSED * word.count:
                return None
        link, matches = self._link_in(text), self.matches_of(text)
        count = sum(map(len, matches))
        found = link and verbal_multiword(text, self.corpus.lang, self.shards, link)
        # "Swimming pool" is now and then parsed as a verb and its object.
        if found and found.word.count >= count:
            return found
        respelt = text if count else self._respelt(text)
        matches = matches if count else self.matches_of(respelt)
        if not (found := phrase_multiword(respelt, self.shards, list(map(np.asarray, matches)))):
            raise self._not_found(text)
        return found

    def _beside_multiword(self, text: str, request: Request) -> Found | None:
        """Find a headword of several words with a collocate, as a row of its sketch counts them."""
        if not (request.collocate and (found := self.multiword(text))):
            return None
        typed = request.collocate, request.collocate_pos
        others = self._named(*typed) or readings(self.corpus, *typed)
        options = (
            (found.matches_with(slot, other.lemma, other.pos), other, slot)
            for slot in chosen_slots(found.slots(), request.relation, request.role)
            for other in others
        )
        best = max(options, key=lambda option: sum(map(len, option[0])), default=None)
        if not best or not any(map(len, best[0])):
            raise never_linked(found.word, others[0], TypedPair(text, typed[0]), request.relation)
        return self._found("pair", found.word, *best)

    def _as_typed(self, typed: str, text: str) -> Found:
        is_quoted = bool(QUOTED.fullmatch(typed))
        is_word = not is_quoted and text.isalpha() and not self._is_function_word(text)
        if is_word and resolve(self.corpus, text):
            return self._word(readings(self.corpus, text)[0])
        phrase = self._sequence("phrase", text, self.matches_of(typed))
        count = phrase[0].count
        if not (count or is_quoted) and (respelt := self._respelt(text)) != text:
            with suppress(NotFoundError):
                return self._as_typed(respelt, respelt)
        link = self._link_in(text)
        if not is_quoted:
            # "give up" is a phrasal verb wherever its particle stands, but "depend on" is not.
            words = [match.lexeme for match in resolve(self.corpus, text)]
            if words and (not count or (" " in words[0].lemma and words[0].count >= count)):
                return self._word(words[0])
            if link and (not count or _is_shorthand(text, link, count)):
                found, matches = self._pair(link)
                note = f"Read as two linked words. In a row, as typed, they occur {count:,} times."
                return replace(found, note=note), matches
        if not count:
            raise self._not_found(text)
        if link:
            names = link.word.lemma, link.word.pos, link.collocate.lemma, link.collocate.pos
            phrase[0].linked = Pair(*names, *link.slot, link.occurrences)
        return phrase

    def _respelt(self, text: str) -> str:
        """Give each word its accents and the corpus's regional spelling, as a lone word gets."""

        def spelling(word: re.Match[str]) -> str:
            found = not self._is_function_word(word[0]) and resolve(self.corpus, word[0])
            return found[0].spelling if found else word[0]

        return re.sub(r"[^\W\d_]+", spelling, text)

    def _inflected(self, last_word: str, word: str) -> Condition:
        """A last word stands for its contractions too: "depender de" finds "depende del"."""
        contractions = describe(self.corpus.lang)["syntax"].get("contractions", {})
        others = [form for form, full in contractions.items() if full == word == last_word]
        as_lemma = AllOf((Equals("lemmas", word, _bare_lemma), INFLECTING))
        return AnyOf((as_lemma, *map(same_form, [word, *others])))

    def _is_function_word(self, text: str) -> bool:
        """Tell by the form's commonest tag. "May" is not judged by "may"; "cannot" has none."""
        tags = Counter({"": self.index.phrase_count(text)})
        for shard in self.shards:
            for row in shard.forms.rows_of(text, folded):
                tags[""] -= (count := shard.count(np.array([row])))
                tags[shard.tag(row)] += count * (shard.forms[row] == text)
        tag, count = tags.most_common(1)[0]
        return count > 0 and tag not in TAGS

    def _named(self, lemma: str, pos: str | None) -> list[Lexeme]:
        """Return the one word that a lemma and a part of speech name, if the corpus has it."""
        if not pos:
            return []
        count = self.index.word_count(lemma, pos := choice("part of speech", pos, TAGS))
        return [Lexeme(lemma, pos, count)] if count else []

    def _link(self, pair: TypedPair, request: Request) -> Link:
        """Return the commonest link that the request allows, between named words if it can."""
        roles = [choice("role", request.role, ROLES)] if request.role else ROLES
        sides = (pair.word, request.pos), (pair.collocate, request.collocate_pos)
        for is_exact in (True, False):
            words, others = (
                (is_exact and self._named(*side)) or readings(self.corpus, *side) for side in sides
            )
            links = count_links(self.shards, words, others, roles)
            slots = chosen_slots({link.slot: 0 for link in links}, request.relation, request.role)
            if links := [link for link in links if link.slot in slots and pair.allows(link.slot)]:
                return min(links, key=lambda link: (-link.occurrences, link.slot[::-1]))
            if not (request.pos or request.collocate_pos):
                break
        raise never_linked(words[0], others[0], pair, request.relation)

    def _link_in(self, text: str) -> Link | None:
        with suppress(NotFoundError):
            if " " in text and (pair := typed_pair(self.corpus, text)):
                return self._link(pair, Request(text))
        return None

    def _word(self, word: Lexeme) -> Found:
        return self._found("word", word, [word_matches(shard, word) for shard in self.shards])

    def _pair(self, link: Link) -> Found:
        matches = [link_matches(shard, *link[1:]) for shard in self.shards]
        return self._found("pair", link.word, matches, link.collocate, link.slot)

    def _slot(self, word: Lexeme, request: Request) -> Found:
        """Find a word with any collocate in one relation and role."""
        if not (request.relation and request.role) or request.collocate_pos:
            raise CotransError(
                "A relation links two words. Give the collocate too, or both the relation and the "
                "word's role."
            )
        names = {name for shard in self.shards for name in shard.relations}
        every = {Slot(name, role): 0 for name in names for role in ROLES}
        slots = chosen_slots(every, request.relation, request.role)
        by_shard = (
            [link_matches(shard, word, None, slot) for slot in slots] for shard in self.shards
        )
        matches = [np.sort(np.concatenate([np.empty(0, np.int64), *own])) for own in by_shard]
        if not any(map(len, matches)):
            raise NotFoundError(f"The corpus never has {word.lemma!r} in that relation and role.")
        slot = Slot(request.relation.strip().lower(), slots[0].role)
        return self._found("pair", word, matches, None, slot)

    def _sequence(self, kind: str, text: str, matches: Matches) -> Found:
        return self._found(kind, Lexeme(text, "", sum(map(len, matches))), matches)

    def _found(
        self,
        kind: str,
        word: Lexeme,
        matches: Matches,
        collocate: Lexeme | None = None,
        slot: Slot | None = None,
    ) -> Found:
        relation, role = slot or (None, None)
        sought = word, collocate, relation, role, sum(map(len, matches))
        return Concordance(self.corpus.lang, *sought, [], False, kind), matches

    @property
    def _corpus_name(self) -> str:
        return f"{language_name(self.corpus.lang)} corpus"

    def _not_found(self, text: str) -> NotFoundError:
        """Suggest the phrases, with one word respelt, that the corpus does have."""
        parts, near = re.split(r"(\w+)", text), list[str]()
        for at, part in enumerate(parts):
            if part.isalpha():
                spellings = [match.spelling for match in resolve(self.corpus, part)]
                if not self.index.phrase_count(part) or not spellings:
                    spellings += corrections(part.lower(), self.corpus.common_spellings)
                near += ("".join([*parts[:at], each, *parts[at + 1 :]]) for each in spellings)
        near = [each for each in dict.fromkeys(near) if any(map(len, self.matches_of(each)))][:3]
        advice = f" Did you mean {', '.join(near)}?" if near else ""
        return NotFoundError(f"Not in the {self._corpus_name}: {text!r}.{advice}", near)


def _matches_in(shard: Shard, pattern: Pattern) -> np.ndarray | TokenMatches:
    types = pattern.condition.listed(shard) if isinstance(pattern, Token) else None
    return Matcher(shard).matches(pattern) if types is None else TokenMatches(shard, types)


def _bare_lemma(lemma: str) -> str:
    return folded(first_word(lemma))


def _is_shorthand(text: str, link: Link, phrase_count: int) -> bool:
    """Tell whether a verb and its object are typed as a dictionary lists them: "play role"."""
    is_bare = text.lower() == f"{link.word.lemma} {link.collocate.lemma}"
    return is_bare and link.slot == ("vobj", "head") and link.occurrences > 2 * phrase_count
