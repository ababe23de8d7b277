"""What the rest of a sentence says about a pair: how to read it, and what may replace it."""

from itertools import pairwise

from cotrans.check.sentences import Link, Sentence, preposition_of
from cotrans.check.usage import Pair, Usage
from cotrans.model.pairs import HEAD
from cotrans.syntax.relations import PREPOSITIONAL_FAMILIES, family
from cotrans.translate.phrase import NOUNS, tense_of

# Words that are further apart than this are too often linked by mistake.
LONGEST_LINK = 5
RARELY = 0.2


def pair_of(sentence: Sentence, link: Link, usage: Usage) -> Pair:
    find = usage.model.vocabulary.find
    head, dependent = sentence.tokens[link.head], sentence.tokens[link.dependent]
    return Pair(find(head.lemma, head.pos), find(dependent.lemma, dependent.pos), link.relation)


def relinked(sentence: Sentence, usage: Usage) -> Sentence:
    """Correct two links that a parser of Spanish gets wrong when it meets an unusual pair.

    It takes an object for a subject that follows its verb, and any "a" for the personal one.
    """
    grammar, links = usage.grammar, []
    for link in sentence.links:
        relation = link.relation
        if grammar.section.drops_subjects and relation in ("nsubj", "vobj"):
            pair = pair_of(sentence, link, usage)
            if link.head < link.dependent and not usage.count(pair):
                objects, subjects = (usage.total(pair.head, r, HEAD) for r in ("vobj", "nsubj"))
                if relation == "nsubj" and objects > subjects / 2 and _lacks_object(sentence, link):
                    relation = "vobj"
                elif relation == "vobj" and preposition_of(sentence, link, grammar.lang):
                    totals = usage.complements(pair.head, "obl")
                    if objects < max(totals.values()):
                        relation = f"obl:{grammar.object_marker}"
        links.append(link._replace(relation=relation))
    return sentence._replace(links=links)


def is_plain(sentence: Sentence, link: Link, usage: Usage) -> bool:
    """Tell whether a link is short and simple enough to trust the parser about it."""
    tokens, (first, last) = sentence.tokens, sorted(link[1:])
    collocate = tokens[link.collocate]
    if "-" in sentence.text[max(collocate.start - 1, 0) : collocate.end + 1]:
        return False
    if any(token.pos in ("PUNCT", "CCONJ", "SYM") for token in tokens[first + 1 : last]):
        return False
    if family(link.relation) in PREPOSITIONAL_FAMILIES:
        # A preposition that stands apart from its head mostly opens an adjunct.
        is_agent = link.relation == usage.grammar.agent and _is_participle(sentence, link)
        return not is_agent and preposition_of(sentence, link, usage.grammar.lang) == link.head + 1
    if link.relation == "amod" and usage.grammar.agreement:
        numbers = {tokens[place].morphology.get("Number") for place in link[1:]}
        if numbers >= {"Sing", "Plur"}:
            return False
    # Not every verb takes two objects: "give the port a connection".
    tags = [token.pos for token in tokens[link.head + 1 : link.dependent]]
    if any(pair[0] in (*NOUNS, "PRON") and pair[1] == "DET" for pair in pairwise(tags)):
        return False
    # Another complement between them may be part of an idiom: "tomar en cuenta la latitud".
    between = (o for o in sentence.links if o.head == link.head and first < o.dependent < last)
    return last - first <= LONGEST_LINK and all(family(o.relation) != "obl" for o in between)


def allows(sentence: Sentence, link: Link, meant: Pair, usage: Usage) -> bool:
    """Tell whether another pair can take a link's place and leave the sentence grammatical."""
    if meant.relation != link.relation:
        taken = {other.relation for other in sentence.links if other.head == link.head}
        changes_voice = "vobj" in (link.relation, meant.relation) and _is_participle(sentence, link)
        return link.head < link.dependent and meant.relation not in taken and not changes_voice
    if link.relation == "vobj" and preposition_of(sentence, link, usage.grammar.lang):
        return usage.model.morphosyntax(*meant).marked > RARELY
    return True


def _lacks_object(sentence: Sentence, link: Link) -> bool:
    has_pronoun = link.head > 0 and sentence.tokens[link.head - 1].pos == "PRON"
    return not has_pronoun and all(other[:2] != ("vobj", link.head) for other in sentence.links)


def _is_participle(sentence: Sentence, link: Link) -> bool:
    features = sentence.tokens[link.head].morphology
    return features.get("Form", tense_of(features)) == "participle"
