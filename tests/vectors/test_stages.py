"""The vector stages, on two made-up languages whose translations are known."""

import numpy as np
import pytest

from cotrans.errors import CotransError
from cotrans.model.lexicon_table import lexicon_rows
from cotrans.vectors.stream import DOCUMENT, Stream
from tests.vectors.twins import HELD_OUT, POS, SIZE, WORDS, Twins, built_twins


@pytest.fixture
def twins(tmp_path_factory):
    return built_twins(tmp_path_factory.getbasetemp())


@pytest.fixture
def small(tmp_path):
    return Twins.extracted(tmp_path, count=1500)


def share_right(twins, answer):
    return np.mean([answer(twins.id("en", word)) == twins.id("es", word) for word in HELD_OUT])


def test_alignment_translates_words_that_the_seed_lacks(twins):
    space = twins.side("en").space
    assert share_right(twins, lambda word: space.by_csls.row(word).ids[0]) > 0.7


def test_lexicon_translates_them_too_and_marks_them_as_induced(twins):
    lexicon = twins.side("en").lexicon
    assert share_right(twins, lambda word: lexicon.translations(word).ids[0]) > 0.85
    assert not any(lexicon.translations(twins.id("en", word)).listed.any() for word in HELD_OUT)


def test_confident_pairs_are_mostly_right(twins):
    rows = lexicon_rows(twins.side("en"), twins.side("es"), 0.5).to_pylist()
    truth = dict(zip(WORDS["en"], WORDS["es"], strict=True))
    induced = [truth[row["lemma"]] == row["translation"] for row in rows if not row["listed"]]
    assert len(induced) > len(HELD_OUT) / 2
    assert np.mean(induced) > 0.85


def test_neighbours_keep_to_the_part_of_speech(twins):
    en, es = twins.side("en"), twins.side("es")
    for word in range(0, len(en.space), 10):
        others = en.space.by_cosine.row(word).ids
        assert set(es.vocabulary.tags[others]) == {en.vocabulary.tags[word]}


def test_a_new_dictionary_does_not_train_again(small, tmp_path):
    before = small.build()
    gold = tmp_path / "gold.tsv"
    gold.write_text(f"expression\trelation\n{WORDS['en'][2]} {WORDS['en'][1]}\tamod\n")
    after = small.build(exclude_gold=[gold])
    assert after["en/vectors"].run_id == before["en/vectors"].run_id
    assert after["en-es/seed"].counts["entries"] == before["en-es/seed"].counts["entries"] - 2
    assert small.side("en").dictionary.lookup(WORDS["en"][1]) == []


def test_an_entry_is_stored_once_for_each_dictionary(small, tmp_path):
    word, translation, other = WORDS["en"][1], WORDS["es"][1], WORDS["es"][2]
    more = tmp_path / "more.tsv"
    more.write_text(f"en\tes\n{word}\t{other}\n{word}\t{translation}\n{word}\t{other}\n")
    small.build(more, more)
    found = small.side("en").dictionary.lookup(word)
    assert [entry.target for entry in found] == [translation, other, translation]


def test_max_tokens_samples_whole_documents(small):
    counts = small.build(max_tokens=4000)["en/stream"].counts
    assert 3400 < counts["tokens"] < 4600
    stream = Stream.open(small.side("en").own("stream"))
    assert set(np.diff(stream.starts(DOCUMENT))) <= {16, 20}


def test_the_stream_keeps_one_of_two_boilerplate_sentences(twins):
    lengths = np.diff(Stream.open(twins.side("en").own("stream")).starts(DOCUMENT))
    assert sorted(lengths)[:2] == [16, 20]


def test_a_languages_linking_words_are_in_the_fingerprint(small, monkeypatch):
    before = small.build()
    monkeypatch.setattr("cotrans.pipeline.lexicon.linking_words", lambda lang: {"und"})
    after = small.build()
    assert after["en/vectors"].run_id == before["en/vectors"].run_id
    assert after["en/profiles"].run_id != before["en/profiles"].run_id


def test_pretrained_vectors_take_the_place_of_training(small, tmp_path):
    vectors = np.random.default_rng(0).normal(size=(SIZE, 12))
    files = {lang: tmp_path / f"{lang}.vec" for lang in WORDS}
    for (lang, path), turned in zip(files.items(), (vectors, vectors[:, ::-1]), strict=True):
        keys = (f"{word}_{pos}" for word, pos in zip(WORDS[lang], POS, strict=True))
        lines = (
            f"{key} {' '.join(map(str, row))}\n" for key, row in zip(keys, turned, strict=True)
        )
        path.write_text("".join(lines))
    assert small.build(pretrained=files)["en/vectors"].counts["dimensions"] == 12
    en, es = small.side("en"), small.side("es")
    truth = dict(zip(WORDS["en"], WORDS["es"], strict=True))
    for word in range(50):
        assert (
            es.vocabulary.lemma(en.space.by_cosine.ids[word, 0]) == truth[en.vocabulary.lemma(word)]
        )


def test_a_short_list_without_parts_of_speech_is_enough(small):
    pairs = list(zip(WORDS["en"], WORDS["es"], strict=True))[:60]
    small.dictionary.write_text("".join(f"{word}\t{other}\n" for word, other in pairs))
    assert small.build()["en-es/seed"].counts["usable"] >= 50
    assert np.isfinite(small.side("en").lexicon.rows.confidence).all()


def test_a_dictionary_of_other_words_is_refused_before_training(small):
    small.dictionary.write_text("en\tes\n" + "".join(f"left{n}\tright{n}\n" for n in range(80)))
    with pytest.raises(CotransError, match="Only 0 of 80 pairs"):
        small.build()
    with pytest.raises(CotransError, match="no finished en/vectors"):
        small.side("en").own("vectors")
