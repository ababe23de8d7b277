"""Turn a parsed tree into a phrase: place each function word, and settle tense and degree."""

from cotrans.translate.analysis.attachment import PASSIVE_SUBJECT, Tree
from cotrans.translate.analysis.messages import past_participle
from cotrans.translate.analysis.morphology import Morphology, Reading
from cotrans.translate.analysis.units import Unit
from cotrans.translate.analysis.word_classes import is_animate, is_transitive
from cotrans.translate.grammar import Grammar
from cotrans.translate.phrase import (
    AUXILIARIES,
    CONJUNCT,
    COPULAS,
    DEGREES,
    LOOSE,
    MODALS,
    NOT,
    NOUNS,
    PERFECTS,
    PRONOUN_PERSONS,
    QUANTITY,
    REFLEXIVES,
    RELATIVES,
    ROOT,
    SELF,
    SUBJECT_PRONOUNS,
    Phrase,
    Word,
    tense_of,
)

PREMODIFIERS = ("amod", "compound", "advmod", QUANTITY)
SUBORDINATORS = frozenset(["if", "unless", "when", "where"])
COUNTING = frozenset(["few", "several", "both", "hundreds", "thousands", "millions", "billions"])


def phrase_of(units: list[Unit], tree: Tree, morphology: Morphology) -> Phrase:
    grammar = morphology.grammar
    placed = {tree.root: (tree.reading, -1, "")}
    placed |= {place: (reading, head, relation) for place, reading, head, relation in tree.links}
    phrase = []
    for place, unit in enumerate(units):
        (reading, head, relation), segment = placed[place], unit.segment
        relation = "nsubj" if relation == PASSIVE_SUBJECT else relation
        word = Word(*reading[:4], head, relation, typed=segment.text, spelling=reading.spelling)
        word.markers, word.literal, word.pinned = unit.markers, segment.literal, segment.pinned
        word.is_name = segment.is_name or (word.pos == "PROPN" and not word.literal)
        word.possessor = relation == "nmod:of" and unit.markers[-1:] in (("'s",), ("'",))
        is_postposed = relation == "amod" and head < place
        word.is_verbal = is_postposed and not unit.before and bool(past_participle(unit))
        phrase.append(word)
    for place, unit in enumerate(units):
        _attach(phrase, place, unit, grammar)
    for place, word in enumerate(phrase):
        if word.pos == "VERB":
            _settle_verb(phrase, place, units[place].person, grammar)
            _settle_reflexive(phrase, place)
            _settle_objectless(phrase, place, placed[place][0], morphology)
            _settle_catenative(phrase, place, units[place].preposition, grammar)
        elif word.pos in ("ADJ", "ADV"):
            _settle_degree(phrase, word, grammar)
        word.is_counted = word.plural and bool(
            COUNTING.intersection(word.determiners)
            or any(other.relation == QUANTITY and other.head == place for other in phrase)
        )
        word.person = word.person or units[place].person
    _mark_wide_modifiers(phrase, tree)
    return phrase


def _attach(phrase: Phrase, place: int, unit: Unit, grammar: Grammar) -> None:
    """Give each function word to the head of the phrase that it opens."""
    word = phrase[place]

    def owner(*, past_possessor: bool = False, whole: bool = False) -> Word:
        found, at = word, place
        while found.head > at and (
            whole or found.relation in PREMODIFIERS or (past_possessor and found.possessor)
        ):
            found, at = phrase[found.head], found.head
        return found

    is_clitic = word.pos == "PRON" and word.relation == "vobj" and word.head > place
    determined = owner()
    # In "a 5-year-old child", the article is the child's.
    if determined.head > place and determined.relation[:5] == "nmod:" and not determined.possessor:
        determined = phrase[determined.head]
        while determined.relation in PREMODIFIERS and determined.head > place:
            determined = phrase[determined.head]
    determined.determiners += unit.determiners
    # "Not less than" negates the whole.
    has_opener = NOT in unit.before and bool(
        {*unit.before[unit.before.index(NOT) + 1 :]} - {SELF, *DEGREES}
    )
    for name in unit.before:
        is_local = name in DEGREES or (
            name == NOT and not AUXILIARIES & {*unit.before} and not has_opener
        )
        if name == "most" and word.pos in NOUNS:
            owner().before += ("most_of",)
        elif is_local and not unit.determiners and not unit.preposition and not is_clitic:
            word.before += (name,)
        elif name in AUXILIARIES or name in (NOT, SELF):
            owner(past_possessor=True, whole=is_clitic).before += (name,)
        else:
            owner(whole=True).before += (name,)
    # "For adults only" is "solo para adultos", but "since a year ago" is "desde hace un año".
    own = owner()
    own.before = (*unit.after, *own.before) if "only" in unit.after else own.before + unit.after
    governed = owner(past_possessor=True)
    is_infinitive = governed.pos == "VERB" and unit.preposition == grammar.section.infinitive_marker
    is_linked = ":" in governed.relation or governed.relation == "vobj"
    is_partitive = place > 0 and phrase[place - 1].relation == QUANTITY
    if unit.preposition and not (is_linked or is_infinitive or is_partitive):
        governed.before += (grammar.prepositions[unit.preposition][0],)
    if (
        unit.postposition
        and word.relation != f"nmod:{unit.postposition}"
        and not owner().relation.endswith(f":{unit.postposition}")
    ):
        owner().before += (unit.postposition,)
    if word.possessor and not phrase[word.head].determiners:
        phrase[word.head].determiners = ("the",)


def _settle_verb(phrase: Phrase, place: int, person: str, grammar: Grammar) -> None:
    """Read tense and person from the verb, its auxiliaries and its subject."""
    verb = phrase[place]
    tense, auxiliaries = tense_of(verb.features), [n for n in verb.before if n in AUXILIARIES]
    relations = {word.relation: word for word in phrase if word.head == place}
    subject = relations.get("nsubj")
    if RELATIVES & {*verb.before} and verb.head >= 0 and phrase[verb.head].pos in NOUNS:
        subject = subject or phrase[verb.head]
    if verb.determiners == ("no",):
        verb.determiners, verb.before, tense = (), (*verb.before, NOT), ""
    if auxiliaries == ["would"] and tense in ("past", "participle"):
        auxiliaries = ["had"]  # "He'd called".
        verb.before = tuple("had" if name == "would" else name for name in verb.before)
    if auxiliaries in (["do"], ["did"], ["will"], ["would"]):
        verb.before = tuple(name for name in verb.before if name not in auxiliaries)
        is_command = auxiliaries == ["do"] and not subject and person != "3s"
        tenses = {"do": "present", "did": "past", "will": "future", "would": "conditional"}
        tense = "" if is_command else tenses[auxiliaries[0]]
    elif auxiliaries:
        is_participle = auxiliaries[-1] in PERFECTS | COPULAS and tense != "gerund"
        tense = "participle" if is_participle else tense if tense == "gerund" else ""
    elif subject and not tense:
        is_present = subject.plural or subject.lemma in PRONOUN_PERSONS
        tense = "present" if is_present else "past"
    elif tense == "past" and NOT in verb.before and "did" in grammar.function_words:
        tense = "participle"  # A past tense would have "did": "not recommended".
    elif tense == "past" and grammar.agent in relations and not subject and "vobj" not in relations:
        # Only a language that writes the two alike leaves the choice open: "fed by rain".
        tense = "participle" if grammar.modifiers_first else tense
    elif verb.relation == CONJUNCT and not tense:
        tense = phrase[verb.head].features.get("Form", "")
    own = verb.features.get("Person", "3") + ("p" if verb.plural else "s")
    is_third = subject and subject.lemma not in PRONOUN_PERSONS and grammar.agreement
    if (is_third or SELF in verb.before) and (tense, own) == ("present", "1s") and not auxiliaries:
        tense = "past"  # "El tren llego" lacks an accent.
    if subject and subject.pos == "PRON":
        verb.person = PRONOUN_PERSONS.get(subject.lemma, "3s")
    elif not subject and grammar.agreement:
        # No wording tells "vosotros" from "tú".
        verb.person = person or ("" if auxiliaries else own.replace("2p", "2s"))
    pronouns = {name: own for name, own in verb.features.items() if name in ("Clitic", "Dative")}
    verb.features = {"Form": tense} | pronouns
    if pronouns.get("Clitic") == SELF and MODALS.intersection(auxiliaries):
        verb.before += (SELF,)  # "Debe usarse" is "se debe usar".


def _settle_reflexive(phrase: Phrase, place: int) -> None:
    """ "Me llamo" is reflexive, and "se construyó el puente" is a passive."""
    verb = phrase[place]
    has_subject = any((word.head, word.relation) == (place, "nsubj") for word in phrase)
    objects = [word for word in phrase if (word.head, word.relation) == (place, "vobj")]
    if not objects:
        return
    first, last = objects[0], objects[-1]
    if SELF in verb.before and first.pos == "PRON" and verb.person in ("1s", "2s", "1p"):
        # Before another pronoun, "se" stands for "le": "se lo di".
        verb.before = tuple(name for name in verb.before if name != SELF)
        verb.features = {**verb.features, "Dative": "he"}
    elif first.pos == "PRON" and first.lemma == SUBJECT_PRONOUNS.get(verb.person) != "they":
        first.silence()
        verb.before += (SELF,)
    elif last.lemma in REFLEXIVES and last is not first:
        last.relation = LOOSE  # "I paid it myself".
    elif last.pos != "PRON" and SELF in verb.before and not has_subject and " " not in verb.lemma:
        last.relation = "nsubj" if _make_passive(verb) else "vobj"


def _make_passive(verb: Word) -> bool:
    """Put a copula in the place of the reflexive pronoun, if the verb's tense allows it."""
    auxiliaries = [name for name in verb.before if name in AUXILIARIES]
    by_tense = {
        "present": ["is"],
        "past": ["was"],
        "future": ["will", "be"],
        "conditional": ["would", "be"],
    }
    added = (
        ["been" if auxiliaries[-1] in PERFECTS else "be"]
        if auxiliaries
        else by_tense.get(verb.features["Form"])
    )
    if not added or verb.features["Form"] == "gerund":
        return False
    verb.before = (*(name for name in verb.before if name != SELF), *added)
    verb.features, verb.person = {"Form": "participle"}, ""
    return True


def _settle_objectless(phrase: Phrase, place: int, verb: Reading, morphology: Morphology) -> None:
    """With neither subject nor object, a transitive verb is passive: "made in", "se vende"."""
    word, grammar = phrase[place], morphology.grammar
    own = [other for other in phrase if other.head == place]
    if SELF in word.before:
        # In "el puente se construyó", a thing does nothing to itself.
        own = [
            other
            for other in own
            if (other.relation, other.pos) != ("nsubj", "NOUN") or is_animate(other.id, morphology)
        ]
    has_argument = any(other.relation in ("nsubj", "vobj") or other.pos == "VERB" for other in own)
    if has_argument or word.head != ROOT or " " in word.lemma:
        return
    if SELF in word.before:
        is_pronominal = morphology.entries(word.lemma + grammar.reflexive)
        if not is_pronominal and is_transitive(verb.id, morphology):
            plural = word.person == "3p"
            word.person = "3p" if _make_passive(word) and plural else word.person
    elif grammar.modifiers_first and word.features["Form"] == "past":
        is_clause = not SUBORDINATORS.isdisjoint(word.before)  # "Unless stated".
        lacks_object = bool(own) and is_transitive(verb.id, morphology)
        if morphology.is_participle(verb) and (is_clause or lacks_object):
            word.features = {"Form": "participle"}


def _settle_catenative(phrase: Phrase, place: int, preposition: str, grammar: Grammar) -> None:
    """Leave it to the target language how the two verbs of "start working" are joined."""
    verb = phrase[place]
    if not place or (verb.head, verb.relation) != (place - 1, LOOSE):
        return
    head = phrase[verb.head]
    name = grammar.catenative_name(head.lemma, preposition, verb.features["Form"])
    is_joined = len(verb.markers) == bool(preposition)
    if name and is_joined and head.pos == "VERB" and not head.pinned:
        head.catenative, verb.before = name, ()
        head.before = tuple(other for other in head.before if other != SELF)
        head.features = {"Form": head.features["Form"]}


def _settle_degree(phrase: Phrase, word: Word, grammar: Grammar) -> None:
    """Hold "more" and "most" as features. "La montaña más alta" is a superlative."""
    for name in DEGREES.keys() & word.before:
        noun = phrase[word.head] if word.relation == "amod" else word
        is_most = (
            grammar.function_word("more") == grammar.function_word("most")
            and "the" in noun.determiners
        )
        word.features = {**word.features, "Degree": "Sup" if is_most else DEGREES[name]}
        word.before = tuple(other for other in word.before if other != name)
        word.spelling = ""


def _mark_wide_modifiers(phrase: Phrase, tree: Tree) -> None:
    """A modifier that was attached after a conjunct covers both: "literary forms and genres"."""
    coordinated: set[int] = set()
    for dependent, _, head, relation in tree.links:
        phrase[dependent].wide = head in coordinated and relation != CONJUNCT
        if relation == CONJUNCT:
            coordinated.add(head)
