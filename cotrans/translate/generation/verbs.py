"""Word a verb with its auxiliaries, negation and pronouns."""

from cotrans.model.arrays import MISSING
from cotrans.syntax.relations import family
from cotrans.translate.analysis.word_classes import OPTIONAL_OBJECT_SHARE, is_transitive
from cotrans.translate.generation.function_words import governs_preposition, is_plain_infinitive
from cotrans.translate.generation.order import is_clitic, precedes
from cotrans.translate.generation.tree import MOSTLY, Agreement, Node
from cotrans.translate.grammar import GERUND, OBJECT, SUBJECT, Grammar
from cotrans.translate.phrase import (
    AUXILIARIES,
    CONJUNCT,
    COPULAS,
    FINITE,
    NEGATIVES,
    NOT,
    REFLEXIVES,
    SELF,
    SUBJECT_PRONOUNS,
    is_personal_pronoun,
)

# An entry such as "be late" has its verb worded as an auxiliary, which knows every person.
COPULA_ONLY = "copula"
_AUXILIARY_OF = {"future": "will", "conditional": "would"}
_REFLEXIVES = {"1s": "myself", "2s": "yourself", "1p": "ourselves"}


def auxiliary_words(
    names: list[str], negated: bool, agreement: Agreement, grammar: Grammar
) -> list[str]:
    """Word auxiliaries, with "not" after the first where the language has "do", or else before."""
    if names[1:2] == ["being"] and grammar.can_word(f"{names[0]}_progressive"):
        names = [f"{names[0]}_progressive", *names[1:]]
    words = [
        grammar.function_word(
            f"{name}_infinitive" if at and grammar.can_word(f"{name}_infinitive") else name,
            person=_person(agreement),
            plural=agreement.plural,
        )
        for at, name in enumerate(names)
    ]
    if negated:
        words.insert(min(len(words), _has_do_support(grammar)), grammar.function_word(NOT))
    return words


def verb_group(verb: Node) -> list[str]:
    grammar, agreement, negated = verb.grammar, verb.agreement, _is_negated(verb)
    names, tense = [name for name in verb.word.before if name in AUXILIARIES], _tense(verb)
    is_finite = bool(names) or tense in FINITE
    if tense in _AUXILIARY_OF and not grammar.has_ending(tense):
        names, tense = [_AUXILIARY_OF[tense]] * grammar.can_word(_AUXILIARY_OF[tense]), ""
    elif verb.text.startswith("be ") and not names and tense in ("present", "past"):
        names, tense = ["is" if tense == "present" else "was"], COPULA_ONLY
    elif negated and not names and _has_do_support(grammar) and tense in ("", "present", "past"):
        agreement = agreement if tense else Agreement(person="2s")
        names, tense = ["did" if tense == "past" else "do"], ""
    elif tense == "gerund" and names and grammar.can_word(f"{names[-1]}_progressive"):
        names[-1] += "_progressive"
    elif names and grammar.function_word(names[-1]).rpartition(" ")[2] in grammar.prepositions:
        tense = ""  # "Acaba de llegar".
    form, rest = _conjugated(verb, tense, is_passive=not names or names[-1] in COPULAS)
    words, pronouns = auxiliary_words(names, negated, agreement, grammar), _object_pronouns(verb)
    if pronouns and grammar.section.drops_subjects and not is_finite:
        form = grammar.regular("before_clitic", form) + "".join(pronouns) * (tense != "participle")
    elif grammar.agreement:
        words[negated:negated] = pronouns
    else:
        # "Give it up" has a particle, and "care about it" a preposition.
        rest = " ".join([rest, *pronouns] if verb.word.converse else [*pronouns, rest])
    needs_subject = is_finite and not (verb.child("nsubj") or grammar.section.drops_subjects)
    if needs_subject and verb.word.person in SUBJECT_PRONOUNS and verb.relation != CONJUNCT:
        words.insert(0, grammar.pronoun(SUBJECT_PRONOUNS[verb.word.person], SUBJECT))
    return [*words, form, rest.strip()]


def _has_do_support(grammar: Grammar) -> bool:
    return grammar.section.function_words.get("do", "-") != "-"


def _person(agreement: Agreement) -> str:
    return agreement.person or ("3p" if agreement.plural else "3s")


def _is_negated(verb: Node) -> bool:
    """A negative object negates a Spanish verb too: "no tomó ninguna decisión"."""
    if verb.has_never:
        # "No bebe nunca" has one negation.
        return NOT in verb.word.before and not verb.direction.grammars[0].section.drops_subjects
    has_negative = any(
        ("no" in child.word.determiners or (child.pos == "PRON" and child.word.lemma in NEGATIVES))
        and child.place > verb.place
        and not precedes(child)
        for child in verb.children
    )
    return NOT in verb.word.before or (has_negative and not verb.grammar.modifiers_first)


def _tense(verb: Node) -> str:
    """After a preposition and in a heading, English has a gerund and others an infinitive."""
    tense, before, grammar = verb.word.features.get("Form", ""), verb.word.before, verb.grammar
    if (link := verb.catenative_link) is not None:
        return "gerund" * (link == GERUND)
    if verb.head and verb.head.is_inverted and tense == "gerund" and not before:
        return ""
    if is_plain_infinitive(verb):
        return ""
    follows_preposition = bool(before) and bool(grammar.equivalents(before[:1]))
    if grammar.modifiers_first:
        return tense or "gerund" * (follows_preposition and before[0] != "to")
    is_nominal = AUXILIARIES.isdisjoint(before) and (not verb.head or follows_preposition)
    return "" if tense == "gerund" and is_nominal else tense


def _conjugated(verb: Node, tense: str, *, is_passive: bool) -> tuple[str, str]:
    """Return the form of the option's first word, and its other words."""
    inflector, agreement, text = verb.direction.inflector, verb.agreement, verb.text
    has_complement = any(family(child.relation) in ("vobj", "obl") for child in verb.children)
    if governs_preposition(verb) and not has_complement:
        text = text.rpartition(" ")[0]
    first, _, rest = text.partition(" ")
    if tense == COPULA_ONLY:
        return "", rest
    word = inflector.model.vocabulary.find(first, "VERB")
    form = inflector.verb(word, first, tense, _person(agreement))
    if tense == "participle" and is_passive:
        form = inflector.adjective(MISSING, form, agreement.feminine, agreement.plural, False)
    return form, rest


def _object_pronouns(verb: Node) -> list[str]:
    grammar, features = verb.grammar, verb.word.features
    clitics = (child.word.lemma for child in verb.children if is_clitic(child))
    typed = features.get("Dative", SELF), *clitics, features.get("Clitic", SELF)
    names = [name for name in typed if name != SELF]
    reflexive = (
        [grammar.function_word(SELF, person=_person(verb.agreement))]
        if grammar.reflexive and _is_reflexive(verb) and REFLEXIVES.isdisjoint(names)
        else []
    )
    if _needs_reflexive_pronoun(verb):
        names.append(_REFLEXIVES[verb.word.person])
    named = verb.child(f"obl:{grammar.object_marker}") if verb.is_inverted else None
    if named and named.word.relation == "nsubj":
        names = ["they" if named.agreement.plural or named.child(CONJUNCT) else "he"]
    has_object = any(
        child.relation == "vobj" and not is_personal_pronoun(child.pos, child.word.lemma)
        for child in verb.children
    )
    datives = grammar.section.datives if has_object or verb.text in grammar.dative_verbs else {}
    return reflexive + [datives.get(name) or grammar.pronoun(name, OBJECT) for name in names]


def _needs_reflexive_pronoun(verb: Node) -> bool:
    """ "Me defiendo" is "I defend myself". A third person's pronoun may mark a passive."""
    word, direction = verb.word, verb.direction
    if SELF not in word.before or word.person not in _REFLEXIVES or verb.grammar.reflexive:
        return False
    has_complement = any(
        family(each.relation) in ("vobj", "obl") and each.pos == "NOUN" for each in verb.children
    )
    if has_complement or not verb.option or word.pinned or " " in verb.text:
        return False
    source = direction.source_terms.morphology
    pronominal = source.entries(word.lemma + source.grammar.reflexive)
    return all(entry.target != verb.text for entry in pronominal) and is_transitive(
        verb.option.term.id, direction.target_terms.morphology, OPTIONAL_OBJECT_SHARE
    )


def _is_reflexive(verb: Node) -> bool:
    """With an object, the corpus's "se" mostly marks a passive, which the source did not have."""
    if verb.option and verb.option.term.reflexive:
        return True
    if verb.word.catenative or verb.is_inverted:
        return False
    kinds = {family(child.relation): child for child in verb.children}
    witness = kinds.get("obl", kinds.get("nsubj"))
    if not witness or "vobj" in kinds or verb.word.features.get("Form") == "participle":
        return False
    return witness.habits.under_reflexive > MOSTLY
