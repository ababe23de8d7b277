"""Recognise a message that leaves out its copula: "order cancelled", "update available".

English writes many nouns as their verbs, and a past participle as a past tense, so that such a
message also looks like a command or a clause.
"""

from cotrans.translate.analysis.morphology import Morphology, Reading
from cotrans.translate.analysis.units import Unit
from cotrans.translate.analysis.word_classes import (
    OPTIONAL_OBJECT_SHARE,
    TRANSITIVE_SHARE,
    is_transitive,
)
from cotrans.translate.phrase import tense_of

# A word may be meant as a noun if it is one this often for each time that it is a verb.
NOUN_SHARE = 0.25


class MessageFinder:
    def __init__(self, morphology: Morphology) -> None:
        self._morphology, self._count, self._model = morphology, morphology.count, morphology.model
        self._linking_verbs = morphology.grammar.section.linking_verbs.split()

    def is_no_command(self, verb: Reading, first: Unit, second: Unit) -> bool:
        """Tell whether an adjective describes the word before it as a noun: not so "stay calm"."""
        noun = next((each for each in first.segment.readings if each.pos == "NOUN"), None)
        if not noun or first.markers or verb.lemma in self._linking_verbs:
            return False
        if past := past_participle(second):
            # One cancels orders, and so "order cancelled" is a message. "Store frozen" is none.
            return bool(self._model.pairs.count(self._model.pairs.find(past.id, noun.id, "vobj")))
        return self._count(noun.id) >= NOUN_SHARE * self._count(verb.id)

    def is_no_clause(self, verb: Reading, first: Unit, last: Unit) -> bool:
        """Tell whether a last word would lack its object as a verb: "invoice paid"."""
        # "No dogs allowed" has a notice's shape.
        share = OPTIONAL_OBJECT_SHARE if first.determiners == ("no",) else TRANSITIVE_SHARE
        return bool(past_participle(last)) and is_transitive(verb.id, self._morphology, share)


def past_participle(unit: Unit) -> Reading | None:
    """Return a word's reading as a verb's past, if it may be an adjective too."""
    readings = unit.segment.readings
    pasts = (each for each in readings if tense_of(each.features) in ("past", "participle"))
    return next(pasts, None) if any(each.pos == "ADJ" for each in readings) else None
