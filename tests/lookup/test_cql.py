"""CQL and the index under it, on a small corpus that takes several shards."""

import random
import re
from contextlib import suppress

import pyarrow as pa
import pytest
from deltalake import write_deltalake
from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans import CotransError
from cotrans.lookup.concordance.cql import is_cql, parse_cql
from cotrans.lookup.concordance.ordering import SORTS, Hits, page
from cotrans.model.index import PositionalIndex, sentences_with
from cotrans.model.index.matching import Budget, Matcher, RunawayError
from cotrans.model.index.shard import unpacked
from cotrans.model.index.writer import write_index
from cotrans.store.tables import Snapshot
from cotrans.syntax.schema import SENTENCES

TAGS = {"a": "DET", "b": "NOUN", "c": "VERB", "A": "NOUN"}
# Each token in CQL, and the same as a regular expression over one-letter forms.
TOKENS = {
    '"a"': "a",
    '"a"%c': "[aA]",
    '[lemma="a"]': "[aA]",
    '[word="b|c"]': "[bc]",
    '[word="[A-b]"]': "[Aab]",
    '[pos="N.*"]': "[bA]",
    '[word!="b"]': "[^b]",
    '[lc="a" & !(tag="DET" | word=="c")]': "A",
    "[]": ".",
}
_random = random.Random(0)
LETTERS = ["".join(_random.choices("abcA", k=_random.randint(1, 7))) for _ in range(40)]


def indexed(folder, files):
    """Index files of (text, forms, lemmas, tags, heads), each in a shard of its own."""
    for number, sentences in enumerate(files):
        columns = zip(*sentences, strict=True)
        rows = dict(zip(["text", "forms", "lemmas", "pos", "heads"], columns, strict=True))
        size = len(sentences)
        rows |= {"document_id": ["d"] * size, "position": [100 * number + n for n in range(size)]}
        rows |= {"sentence_id": [0] * size, "pattern": [0] * size, "lang": ["en"] * size}
        rows["triples"] = pa.array([[]] * size, SENTENCES.field("triples").type)
        write_deltalake(folder / "sentences", pa.table(rows), partition_by="lang", mode="append")
    others = {
        "boilerplate": {"pattern": [1], "example_id": [1]},
        "documents": {"document_id": ["d"], "title": ["Title"]},
    }
    for name, rows in others.items():
        write_deltalake(folder / name, pa.table(rows | {"lang": ["en"]}), partition_by="lang")

    def table(name):
        return Snapshot(str(folder / name), len(files) - 1 if name == "sentences" else 0, "en")

    write_index(folder / "index", table, shard_tokens=1)
    return PositionalIndex(folder / "index")


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    rows = [
        (" ".join(text), [*text], [*text.lower()], [TAGS[c] for c in text], [-1] * len(text))
        for text in LETTERS
    ]
    return indexed(tmp_path_factory.mktemp("index"), [rows[:1], rows[1:25], rows[25:]])


def matches(index, query, budget=None):
    pattern = parse_cql(query, set(TAGS.values()))
    return [Matcher(shard, budget).matches(pattern) for shard in index.shards]


def described(shard, match):
    start, stop = unpacked(match)
    row = int(shard.sentences_at(start))
    first = int(shard.sentence_starts[row])
    return shard.sentence(row)[0].replace(" ", ""), start - first, stop - first


def _compounds(parts):
    def joined(between):
        return lambda own: tuple(f"({between.join(side)})" for side in zip(*own, strict=True))

    quantifiers = st.sampled_from(["?", "*", "+", "{2}", "{0,2}", "{2,}"])
    several = st.lists(parts, min_size=2, max_size=3)
    repeated = st.builds(lambda own, sign: tuple(f"({s}{sign})" for s in own), parts, quantifiers)
    return several.map(joined("")) | several.map(joined("|")) | repeated


@settings(max_examples=250)
@given(st.recursive(st.sampled_from(list(TOKENS.items())), _compounds, max_leaves=5))
def test_a_query_finds_what_a_regular_expression_does(index, both):
    query, expression = both
    if re.fullmatch(expression, ""):
        with pytest.raises(CotransError, match="optional"):
            matches(index, query)
        return
    expected = []
    for text in LETTERS:
        spans = [(a, b) for b in range(len(text) + 1) for a in range(b)]
        spans = [(a, b) for a, b in spans if re.fullmatch(expression, text[a:b])]
        outer = [(a, b) for a, b in spans if sum(c <= a and b <= d for c, d in spans) == 1]
        expected += [(text, *span) for span in outer]
    hits = Hits(index.shards, matches(index, query))
    assert sorted(described(*hits.at(row)) for row in range(len(hits))) == sorted(expected)


@given(st.text('[]()"|&!=?*+{},1 a\\.%c', max_size=14), st.sampled_from(["", '[word="', "[pos"]))
def test_any_text_is_answered_or_refused(index, text, start):
    with suppress(CotransError):
        assert len(matches(index, start + text)) == 3


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ('[word="a"', "at the end. Expected ]"),
        ('[form="a"]', "character 2.*one of word"),
        ('[word="(a"]', "Cannot read '.a'"),
        ('[word="a)|(b"]', "Cannot read"),
        ('[tag="NN"]', "The corpus has DET, NOUN, VERB"),
        ("[]{3,1}", "from fewer to more"),
        ("[]{999999999999}", "100 at most"),
        ("(" * 30 + "[]" + ")" * 30, "nests at most"),
        ("[]" * 600, "Too long"),
    ],
)
def test_a_refusal_names_the_cause(index, query, message):
    with pytest.raises(CotransError, match=message):
        matches(index, query)


def test_a_runaway_query_is_stopped(index):
    with pytest.raises(RunawayError, match="too many ways"):
        matches(index, "[]* [] []*", Budget(matches=150))
    with pytest.raises(RunawayError, match="too long"):
        matches(index, '"a" "b"', Budget(deadline=0))


def test_which_queries_are_cql():
    assert all(map(is_cql, ['[lemma="a"]', "a [] b", '"a" "b"', '("a"|"b") "c"', "[lemma=“a”]"]))
    assert not any(map(is_cql, ["rain", '"heavy rain"', "[sic]", 'the "big" one']))


@pytest.mark.parametrize("sort", SORTS)
def test_an_order_runs_through_all_shards(index, sort):
    hits = Hits(index.shards, matches(index, '"b"'))
    rows = [row for at in range(0, len(hits), 4) for row in page(hits, sort, at, at + 4, 0)]
    assert sorted(rows) == list(range(len(hits)))
    if sort == "right":
        found = (described(*hits.at(row)) for row in rows)
        contexts = [text[stop : stop + 4].lower() for text, _, stop in found]
        assert contexts == sorted(contexts)


def test_an_article_runs_through_all_shards(index):
    assert index.article("d") == ("Title", [" ".join(text) for text in LETTERS])


def test_a_phrase_is_counted_however_it_was_split(tmp_path):
    def sentence(text, forms):
        forms = forms.split("|")
        return text, forms, forms, ["X"] * len(forms), [-1] * len(forms)

    rows = [
        sentence("An e-mail, an E-mail.", "An|e|-|mail|,|an|E-mail|."),
        sentence("an e - mail", "an|e|-|mail"),
        sentence("Los EE. UU. y İzmir 😀", "Los|EE. UU.|y|İzmir|😀"),
        sentence("I don’t, I cannot, I can not", "I|do|n’t|,|I|can|not|,|I|can|not"),
    ]
    index = indexed(tmp_path, [rows])
    assert index.article("d")[1] == [row[0] for row in rows]
    expected = {"an e-mail": 2, "los EE. UU. y": 1, "I don't": 1, "i cannot": 1, "İzmir 😀": 1}
    expected |= {"mail los": 0, "mail an": 0, "": 0}
    assert {phrase: index.phrase_count(phrase) for phrase in expected} == expected


def test_a_particle_is_the_verbs_own(tmp_path):
    forms = ["Up", "there", "he", "gave", "it", "up"]
    lemmas = ["up", "there", "he", "give up", "it", "up"]
    row = " ".join(forms), forms, lemmas, ["X"] * 6, [1, 3, 3, -1, 3, 3]
    (shard,) = indexed(tmp_path, [[row]]).shards
    assert [shard.particles_of(at) for at in (3, 4)] == [[], [6]]


def test_whole_plain_sentences_make_the_best_examples(tmp_path):
    texts = [
        "The storm brought heavy rain to the towns along the coast .",
        "It brought rain ( 20 % ) ; see also : storm , wind and hail .",
        "Heavy rain",
    ]
    rows = []
    for forms in map(str.split, texts):
        tags = [{"brought": "VERB", "It": "PRON"}.get(form, "NOUN") for form in forms]
        rows.append((" ".join(forms), forms, forms, tags, [-1] * len(forms)))
    best, cluttered, fragment = indexed(tmp_path, [rows]).shards[0].sentence_quality
    assert best > cluttered > fragment


@given(st.lists(st.text("abcAd", min_size=1, max_size=4), max_size=6))
def test_many_phrases_are_counted_and_found_as_one_is(index, phrases):
    typed = [" ".join(letters) for letters in phrases]
    for phrase, letters, count in zip(typed, phrases, index.phrase_counts(typed), strict=True):
        sought = re.compile(f"(?={letters})", re.I)
        assert count == sum(len(sought.findall(text)) for text in LETTERS)
        found = [
            shard.sentence(row)[0] for shard, row in sentences_with(index.occurrences([phrase])[0])
        ]
        assert sorted(found) == sorted(" ".join(text) for text in LETTERS if sought.search(text))
