"""Notice a typing slip, or text in the other language, before it is mistranslated."""

from math import prod

from cotrans.model.arrays import MISSING
from cotrans.resolve.lexemes import resolve
from cotrans.resolve.spelling import corrections
from cotrans.translate.analysis.morphology import Morphology
from cotrans.translate.analysis.segments import Segment
from cotrans.translate.analysis.tokenizer import LOWER, MARKED, Token, joined
from cotrans.translate.phrase import UnreadableError

# A word this rare, in occurrences for each million content words, may itself be a slip.
RARE = 0.5
# How much commoner a word must be: a correction than its slip, or a word in its own language.
CORRECTION_RATIO, LANGUAGE_RATIO = 100, 20


class SlipFinder:
    def __init__(self, source: Morphology, target: Morphology) -> None:
        self.source, self.target = source, target

    def check(self, tokens: list[Token], segments: list[Segment]) -> None:
        """Raise an `UnreadableError` with the corrected phrases, if a word seems to be a slip."""
        words = [s for s in segments if not (s.function or s.literal or s.is_name or s.pinned)]
        words = [s for s in words if s.stop == s.start + 1 and tokens[s.start].case != MARKED]
        unlisted = [segment for segment in words if not self._is_listed(segment)]
        if not unlisted:
            return
        self._check_language(tokens, words)
        slips = {s.start: found for s in unlisted if (found := self._corrections(s, tokens))}
        unknown = [
            segment for segment in unlisted if not segment.readings or segment.start in slips
        ]
        if unknown:
            raise self.refusal(tokens, unknown, slips)

    def refusal(
        self, tokens: list[Token], unknown: list[Segment], slips: dict[int, list[str]]
    ) -> UnreadableError:
        phrases = []
        choices = max(map(len, slips.values())) if len(slips) == len(unknown) else 0
        for choice in range(choices):
            mended = list(tokens)
            for at, found in slips.items():
                text = found[min(choice, len(found) - 1)]
                mended[at] = tokens[at]._replace(
                    text=text.capitalize() if tokens[at].case else text
                )
            phrases.append(joined(mended))
        advice = f" Did you mean: {'; '.join(phrases)}?" if phrases else ""
        words = ", ".join(repr(segment.text) for segment in unknown)
        return UnreadableError(
            f"Unknown {self.source.grammar.name} word: {words}.{advice}", phrases
        )

    def _is_listed(self, segment: Segment) -> bool:
        return any(self.source.entries(reading.lemma) for reading in segment.readings)

    def _corrections(self, segment: Segment, tokens: list[Token]) -> list[str]:
        """A correction never takes a negative prefix away: "unpaid" is no slip for "paid"."""
        text, prefixes = segment.text.lower(), self.source.grammar.section.opposite_prefixes
        opposites = {text.removeprefix(prefix) for prefix in prefixes}
        return [each for each in self._near_spellings(segment, tokens) if each not in opposites]

    def _near_spellings(self, segment: Segment, tokens: list[Token]) -> list[str]:
        """A word with a reading needs a far commoner one that is a single edit away."""
        text, spellings = segment.text.lower(), self.source.spellings
        if not segment.readings:
            return corrections(text, spellings.common_spellings)
        own, is_lower = _rate(self.source, text), tokens[segment.start].case == LOWER
        is_name = all(reading.pos == "PROPN" for reading in segment.readings)
        is_regular = segment.readings[0].id != MISSING and not is_name and own > RARE / 4
        # A capitalised word on its own is as likely a name as a slip, unless no corpus has it.
        may_be_name = (
            is_name and not is_lower and (own or _rate(self.target, text) or len(text) < 7)
        )
        if own > RARE or is_regular or may_be_name or len(text) < 4:
            return []
        common = spellings.common_spellings
        least = CORRECTION_RATIO * own if own else 2 * RARE * (not is_name)
        found = [
            each for each in corrections(text, common, edits=1) if _rate(self.source, each) > least
        ]
        further = [] if own or found else corrections(text, common)
        return found or [
            each for each in further if _rate(self.source, each) > CORRECTION_RATIO * RARE
        ]

    def _check_language(self, tokens: list[Token], words: list[Segment]) -> None:
        """Refuse words that the other language all has, and uses far more. Titles may be names."""
        texts = [word.text.lower() for word in words]
        texts = [text for text in texts if text not in self.target.grammar.functions]
        is_title = len(words) > 1 and all(tokens[word.start].text.istitle() for word in words)
        if is_title or not all(map(self._is_in_target, texts)):
            return
        ratios = [_rate(self.target, text) / (_rate(self.source, text) + 1e-3) for text in texts]
        if prod(ratios) > LANGUAGE_RATIO:
            ours, theirs = self.source.grammar.name, self.target.grammar.name
            raise UnreadableError(
                f"This looks like {theirs}, not {ours}. Translate it from {theirs}."
            )

    def _is_in_target(self, text: str) -> bool:
        readings = self.target.readings(text)[:1] if resolve(self.target.spellings, text) else ()
        return any(each.pos != "PROPN" and self.target.entries(each.lemma) for each in readings)


def _rate(morphology: Morphology, text: str) -> float:
    """Return how often a spelling's commonest word occurs in a million content words."""
    counts = [morphology.count(each.id) for each in morphology.readings(text) if each.id != MISSING]
    return max(counts, default=0) / morphology.model.size
