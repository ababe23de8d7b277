"""The names that users' files give to parts of speech and to a term's status."""

import re
from functools import lru_cache

from cotrans.formats.concepts import ADMITTED, FORBIDDEN, PREFERRED
from cotrans.formats.text import without_accents

PROPOSED, REJECTED = "proposed", "rejected"
"""The statuses of a row that is not saved."""

_POS_NAMES = {
    "NOUN": """n nn nm nf s sm sf sust sustantivo nombre nom subst substantivo sostantivo
        nounphrase""",
    "PROPN": "np pn nnp propernoun name nombrepropio",
    "VERB": "v vb vt vi vti vtr vblex verbo verbe phrasalverb",
    "ADJ": "a j jj adjective adjetivo adjectif aggettivo agg",
    "ADV": "r rb adverb adverbio adverbe avverbio avv",
    "ADP": "prep pr preposition preposicion",
    "PRON": "prn pron pronoun pronombre",
    "DET": "art article determiner",
    "CCONJ": "conj conjunction conjuncion",
    "INTJ": "ij int interj interjection",
    "NUM": "numeral",
}
_STATUS_NAMES = {
    PREFERRED: """approved accepted recommended standard standardized legal regulated official
        validated verified reviewed confirmed corrected edited final finalized active ok done yes
        preferido preferente aprobado aceptado validado recomendado si prefere approuve""",
    ADMITTED: """allowed permitted acceptable alternative synonym variant admitido permitido
        sinonimo admis""",
    FORBIDDEN: """deprecated superseded obsolete outdated notrecommended donotuse dontuse avoid
        banned prohibited blacklisted prohibido obsoleto desaconsejado nousar norecomendado evitar
        interdit deconseille proibido vietato""",
    PROPOSED: """draft pending candidate suggested new unapproved notapproved unverified provisional
        underreview inreview toreview needsreview unprocessed provisionallyprocessed propuesto
        borrador pendiente""",
    REJECTED: "no deleted rechazado",
}
_POS = {name: tag for tag, names in _POS_NAMES.items() for name in (tag.lower(), *names.split())}
_STATUS = {name: own for own, names in _STATUS_NAMES.items() for name in (own, *names.split())}
POS_TAGS = tuple(_POS_NAMES)


@lru_cache(1_000)
def universal_pos(name: str) -> str:
    """Return the tag for a name such as "n." or "sustantivo", or "" for an unknown one."""
    return _POS.get(re.sub(r"[ .]", "", without_accents(name)), "")


@lru_cache(1_000)
def status_of(name: str) -> str:
    """Return the status for a name such as "deprecatedTerm-admn-sts", or "" for an unknown one."""
    word = re.sub(r"(term)?(admnsts)?$", "", re.sub(r"[\W_]", "", without_accents(name)))
    return _STATUS.get(word) or _STATUS.get(re.sub("a$", "o", word), "")
