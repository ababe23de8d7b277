"""Settle who does what, in a language whose word order does not say: "llegó el tren"."""

from cotrans.model.pairs import HEAD
from cotrans.translate.analysis.morphology import Morphology
from cotrans.translate.analysis.names import NameFinder
from cotrans.translate.analysis.word_classes import is_animate, takes_people
from cotrans.translate.grammar import OBJECT, Grammar
from cotrans.translate.phrase import (
    AUXILIARIES,
    CONJUNCT,
    FINITE,
    INDEFINITES,
    NOT,
    NOUNS,
    PRONOUN_PERSONS,
    QUANTITY,
    SELF,
    SUBJECT_PRONOUNS,
    Literal,
    Phrase,
    Word,
    is_personal_pronoun,
)

# A verb with an object in so few of its occurrences has none. Up to the second, the pair decides.
INTRANSITIVE_SHARE, AMBIGUOUS_SHARE = 0.1, 0.3


def settle_arguments(phrase: Phrase, names: NameFinder, target: Grammar) -> None:
    morphology, grammar = names.morphology, names.grammar
    for place, verb in enumerate(phrase if grammar.section.drops_subjects else []):
        if verb.pos != "VERB":
            continue
        own = [word for word in phrase if word.head == place]
        _settle_things(verb, own, morphology)
        is_finite = verb.features.get("Form") in FINITE or AUXILIARIES.intersection(verb.before)
        if not is_finite or SELF in verb.before:
            continue
        converse = grammar.section.converses.get(verb.lemma, "")
        clitics = [word for word in own if _is_clitic(word)]
        if clitics and not verb.pinned and converse.partition(" ")[0] in target.experiencer_verbs:
            verb.converse = converse
            _turn_round(verb, own, clitics[0], grammar)
        elif clitics and verb.lemma in grammar.dative_verbs:
            for word in own:
                is_theme = word.relation == "vobj" and not _is_clitic(word)
                word.relation = "nsubj" if is_theme else word.relation
        elif clitics and _is_doubled(clitics[0], own, phrase[place:], names):
            clitics[0].silence()
        elif all(word.relation != "nsubj" for word in own):
            late = [w for w in phrase[place:] if w.head == place and w.relation == "vobj"]
            if late and _is_subject(late[0], verb, phrase, morphology):
                verb.features = {"Form": "past"} if _may_lack_accent(verb) else verb.features
                late[0].relation, verb.person = "nsubj", ""
                _drop_second_negation(verb, late[0])


def _settle_things(verb: Word, own: list[Word], morphology: Morphology) -> None:
    """ "Lo" is "it" under a verb that seldom has a person for its object: "cómpralo"."""
    forms = tuple(morphology.grammar.pronoun(name, OBJECT) for name in ("he", "she"))
    clitics = [word for word in own if _is_clitic(word) and word.spelling in forms]
    is_enclitic = verb.features.get("Clitic") in ("he", "she") and verb.typed.endswith(forms)
    if not (clitics or is_enclitic) or takes_people(verb.id, morphology):
        return
    for word in clitics:
        word.lemma, word.literal = "it", Literal("pronoun", "it")
    if is_enclitic:
        verb.features = {**verb.features, "Clitic": "it"}


def _is_clitic(word: Word) -> bool:
    return word.relation == "vobj" and is_personal_pronoun(word.pos, word.lemma)


def _is_doubled(clitic: Word, own: list[Word], following: Phrase, names: NameFinder) -> bool:
    """In "le vendí la casa a Juan", the clitic and the name are one person."""
    marker = names.grammar.object_marker
    if clitic.spelling not in names.grammar.section.datives.values():
        return False
    objects = [word for word in own if word.relation == "vobj" and word is not clitic]
    return any(
        is_animate(word.id, names.morphology)
        or (word.is_name and names.is_given_name(word.typed.split()[0]))
        or (word.relation == f"obl:{marker}" and bool(objects))
        for word in following
        if word.markers[:1] == (marker,) and word.plural == clitic.plural
    )


def _turn_round(verb: Word, own: list[Word], clitic: Word, grammar: Grammar) -> None:
    """ "Me gusta el café" has the roles of "I like coffee"."""
    named = next((word for word in own if word.relation == f"obl:{grammar.object_marker}"), None)
    themes = [w for w in own if w is not clitic and w.relation in ("nsubj", "vobj")]
    for theme in themes:
        theme.relation = "vobj"
    if not themes and all(word.pos != "VERB" for word in own):
        verb.features = {**verb.features, "Clitic": SUBJECT_PRONOUNS.get(verb.person, "it")}
    if named:
        # In "a Juan le gusta", the clitic only repeats the name.
        clitic.silence()
    subject = named or clitic
    subject.relation = "nsubj"
    verb.person = PRONOUN_PERSONS.get(subject.lemma, "3s") if subject.pos == "PRON" else ""
    _drop_second_negation(verb, subject)


def _drop_second_negation(verb: Word, subject: Word) -> None:
    """ "No vino nadie" is "nobody came"."""
    if subject.lemma in ("nobody", "nothing") or "no" in subject.determiners:
        verb.before = tuple(name for name in verb.before if name != NOT)


def _may_lack_accent(verb: Word) -> bool:
    """ "Llego el tren" is typed for "llegó el tren"."""
    is_first = (verb.features["Form"], verb.person) == ("present", "1s") and not verb.before
    return is_first and verb.spelling[:-1] == verb.lemma[:-2] and verb.lemma.endswith("ar")


def _is_subject(noun: Word, verb: Word, phrase: Phrase, morphology: Morphology) -> bool:
    """Judge what follows a verb. "Llegó el lunes" and "caminó dos millas" have no subject."""
    grammar, model = morphology.grammar, morphology.model
    relations = {w.relation for w in phrase if w.head >= 0 and phrase[w.head] is noun}
    is_plural = noun.plural or CONJUNCT in relations
    person = "3s" if _may_lack_accent(verb) else verb.person or "3s"
    if person != ("3p" if is_plural else "3s") or " " in verb.lemma:
        return False
    if noun.pos not in NOUNS and noun.lemma not in INDEFINITES:
        return False
    if noun.lemma == "nobody":
        return not noun.markers
    is_time = noun.lemma in grammar.periods or noun.lemma in grammar.section.times.split()
    is_amount = QUANTITY in relations or (noun.literal and noun.pos != "PRON")
    if is_time or is_amount or verb.lemma in grammar.dative_verbs:
        return False
    if not (noun.determiners or noun.is_name or noun.pos == "PRON"):
        return False
    share = model.slots.total(verb.id, "vobj", HEAD) / morphology.count(verb.id)
    subjects, objects = (
        model.pairs.count(model.pairs.find(verb.id, noun.id, name)) for name in ("nsubj", "vobj")
    )
    if subjects > objects:
        return share <= AMBIGUOUS_SHARE
    has_subjects = model.slots.total(verb.id, "nsubj", HEAD) > 0
    return has_subjects and share <= INTRANSITIVE_SHARE and objects <= subjects + 1
