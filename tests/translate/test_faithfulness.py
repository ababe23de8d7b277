"""No number, negation or content word is lost or invented, in any candidate."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.model.coordination import Coordination
from cotrans.model.writers.coordination import counted, write_coordination
from cotrans.translate.analysis.analyser import Hints
from cotrans.translate.candidates.equivalence import Equivalence
from cotrans.translate.candidates.faithfulness import _Evidence, _for_general, has_another_source
from cotrans.translate.candidates.option import Lexical, Option, Query
from cotrans.translate.candidates.options import find_options
from cotrans.translate.candidates.pairs import propose_pairs
from cotrans.translate.phrase_batch import PhraseBatch

NOUNS = ["house", "river", "bridge", "tax", "worker", "market", "road", "school"]
ADJECTIVES = ["new", "cold", "rural", "urban", "small", "dangerous"]
VERBS = ["build", "sell", "protect", "destroy"]
seeded = settings(max_examples=150)


@st.composite
def noun_phrases(draw):
    number = draw(st.none() | st.integers(2, 999))
    opening = [str(number)] if number else draw(st.sampled_from([[], ["the"], ["my"]]))
    adjective = draw(st.sampled_from(["", "", "non-"])) + draw(st.sampled_from(ADJECTIVES))
    noun = draw(st.sampled_from(NOUNS))
    plural = noun + ("es" if noun.endswith("x") else "s")
    return " ".join([*opening, *[adjective] * draw(st.booleans()), plural if number else noun])


@st.composite
def phrases(draw):
    verb = draw(st.sampled_from(["", "", "did not ", "we will ", "they cannot ", "don't "]))
    verb += f"{draw(st.sampled_from(VERBS))} " * bool(verb)
    link = draw(st.sampled_from(["", " of ", " without ", " and ", " near "]))
    return verb + draw(noun_phrases()) + (link + draw(noun_phrases()) if link else "")


def words(text):
    return sorted(re.findall(r"\w+", text.lower()))


@seeded
@given(phrases())
def test_numbers_and_negations_survive(forward, text):
    candidates = forward.translate(text).candidates
    assert candidates
    for found in candidates:
        assert sorted(re.findall(r"\d+", found.text)) == sorted(re.findall(r"\d+", text))
        assert words(found.text).count("no") == len(re.findall(r"not\b|n't|non-", text))
        assert words(found.text).count("sin") == text.count("without")


@seeded
@given(phrases())
def test_the_alignment_accounts_for_every_word_on_both_sides(forward, text):
    opened = text.replace("cannot", "can not").replace("don't", "do not")
    for found in forward.translate(text).candidates:
        assert words(" ".join(each.source for each in found.alignment)) == words(opened)
        aligned = words(" ".join(each.target for each in found.alignment))
        # "Y" is "e" before an i, which one word's entry cannot show.
        assert [word.replace("e", "y") for word in aligned if len(word) > 2] == [
            word.replace("e", "y") for word in words(found.text) if len(word) > 2
        ]
        assert all(each.target for each in found.alignment if each.by != "grammar")


@pytest.mark.parametrize("noun", ["area", "population", "school", "transport", "policy"])
def test_no_candidate_has_the_opposite(forward, noun):
    for ours, opposite in (("rural", "urban"), ("urban", "rural")):
        candidates = forward.translate(f"{ours} {noun}", top=100).candidates
        assert candidates and not any(opposite in found.text for found in candidates)


@pytest.mark.parametrize("word", ["coal", "energy", "rain", "olive"])
def test_a_lone_word_does_not_grow(forward, word):
    assert all(" " not in found.text for found in forward.translate(word, top=100).candidates)


def test_no_single_word_drops_an_adjective(forward):
    found = [each.text for each in forward.translate("difficult decision", top=100).candidates]
    assert "decisión difícil" in found and "decisión" not in found


def test_a_word_that_is_coordinated_with_the_translation_is_opposed(forward, tmp_path, monkeypatch):
    direction = forward.direction
    rural, urban = (direction.target.vocabulary.find(lemma, "ADJ") for lemma in ("rural", "urbano"))
    query = Query(direction.source.vocabulary.find("rural", "ADJ"), "rural", "ADJ")

    def is_opposed(name, times):
        keys = np.array([min(rural, urban) << 32 | max(rural, urban)] * times)
        write_coordination(tmp_path / name, [counted(keys)], len(direction.target.vocabulary))
        monkeypatch.setattr(direction.target, "coordination", Coordination(tmp_path / name))
        monkeypatch.setattr(direction.source, "coordination", Coordination(tmp_path / "absent"))
        judge = Equivalence(direction.source_terms, direction.target_terms)
        option = judge.weighed(query, Option(direction.target_terms.of_word(urban), "induced"))
        return judge.is_opposed(query, option)

    assert is_opposed("often", 5) and not is_opposed("once", 1)


def test_a_translation_with_a_negative_prefix_more_or_less_is_opposed(forward):
    direction = forward.direction
    judge = Equivalence(direction.source_terms, direction.target_terms)

    def negates(ours, theirs):
        query = Query(direction.source.vocabulary.find(ours, "ADJ"), ours, "ADJ")
        option = Option(direction.target_terms.read(theirs, "ADJ"), "induced")
        return judge.negates(query, judge.weighed(query, option))

    assert negates("popular", "impopular") and negates("illegal", "legal")
    assert not negates("illegal", "ilegal") and not negates("popular", "famoso")


@pytest.mark.parametrize(
    ("ours", "theirs", "pos", "lexical", "owned"),
    [
        ("new", "último", "ADJ", Lexical(back_entries=1, confidence=0.77), 0.96),
        ("lose", "tomar", "VERB", Lexical(back_entries=1, confidence=0.05, pivot=1), 0.9),
    ],
)
def test_an_unlisted_word_is_left_to_a_surer_owner(forward, ours, theirs, pos, lexical, owned):
    direction = forward.direction
    judge = Equivalence(direction.source_terms, direction.target_terms)
    query = Query(direction.source.vocabulary.find(ours, pos), ours, pos)

    def admits(elsewhere):
        term = direction.target_terms.read(theirs, pos)
        return judge.admits(
            query, Option(term, "induced", lexical._replace(back_elsewhere=elsewhere))
        )

    assert admits(0.3) and not admits(owned)


def test_a_marginal_adjective_s_pair_belongs_to_the_source_that_is_used_like_it(forward):
    """Offer "dirty water" the target pair of "fresh water", as a careless dictionary would."""
    direction = forward.direction

    def parts(text):
        batch = PhraseBatch(direction, direction.analyser.analyse(text, Hints()).ranked[:1])
        return batch, find_options(batch)

    batch, options = parts("fresh water")
    pairs = propose_pairs(batch, options)
    pairs = pairs.where(
        np.array([options.found[at].term.text == "dulce" for at in pairs.dependents])
    )
    ones = np.ones(len(options.found), int)
    marginal = options._replace(
        places=ones,
        rivals=ones * direction.source.vocabulary.find("fresh", "ADJ"),
        lexical={"listed": ones, "confidence": 0 * ones, "back_elsewhere": ones},
    )
    assert len(pairs.links) and not has_another_source(batch, marginal, pairs).any()
    assert has_another_source(parts("dirty water")[0], marginal, pairs).all()


@pytest.mark.parametrize(
    ("changes", "is_proved"),
    [
        ({}, True),
        ({"is_owned": True}, False),
        ({"is_owned": True, "cosine": 0.7}, True),
        ({"cosine": 0.2}, False),
        ({"theirs": 2, "literal": 0}, False),
        ({"theirs": 20}, False),
    ],
)
def test_a_collocate_that_no_dictionary_supports_must_be_common_and_alike(changes, is_proved):
    counts = {"ours": 100, "theirs": 100, "expected": 100, "literal": 10, "rival": 10}
    likeness = {"usage": 0.8, "margin": 0.05, "cosine": 0.5, "is_owned": False, "is_synonym": False}
    columns = {name: np.array([value]) for name, value in (counts | likeness | changes).items()}
    assert _for_general(_Evidence(**columns)).tolist() == [is_proved]


def test_a_count_is_the_whole_answers_or_names_its_words(forward):
    def first(text):
        return forward.translate(text).candidates[0]

    pair, negated, numbered = first("hard drugs"), first("non-hard drugs"), first("900 rivers")
    assert pair.count > 0 and pair.counted is None and pair.text in pair.example
    assert (negated.count, negated.counted, negated.example) == (0, None, None)
    assert numbered.count > 0 and (numbered.counted, numbered.example) == ("río", None)


@seeded
@given(noun_phrases())
def test_an_example_holds_its_answer(forward, text):
    for found in forward.translate(text).candidates:
        if found.example:
            stems = [word[:4] for word in words(found.text) if len(word) > 3]
            assert all(stem in found.example.lower() for stem in stems)
