import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cotrans
from cotrans import CotransError
from cotrans.formats.lines import UserFile
from cotrans.store.manifest import FORMAT_VERSION
from cotrans.terminology.termbase import Concept, ConflictError, Designation
from cotrans.terminology.termbase.journal import CHANGES_PER_SNAPSHOT


def reopened(termbase, *direction):
    return cotrans.load(termbase.storage.store.location).glossary(*direction)


def summaries(termbase):
    return [concept.summary("en", "es") for concept in termbase.concepts()]


def table(text):
    return UserFile("terms.csv", text.encode())


def write_released(termbase, **glossaries):
    for pair, entries in glossaries.items():
        name = f"glossaries/{pair.replace('_', '-')}.json"
        termbase.storage.files.write(name, json.dumps(entries).encode())


def test_a_pair_corrects_the_last_one_and_serves_both_directions(termbase):
    termbase.save([("Heat  pump ", "bomba"), ("coil", "bobina")])
    assert termbase.save([("heat pump", "bomba de\tcalor")]) == [("heat pump", "bomba de calor")]
    assert summaries(reopened(termbase)) == ["coil = bobina", "Heat pump = bomba de calor"]
    assert (termbase.remove("coil"), termbase.remove("coil")) == (True, False)
    assert reopened(termbase, "es", "en").entries() == (("bomba de calor", "Heat pump"),)


def test_letter_case_and_symbols_tell_terms_apart(termbase):
    terms = ["MW", "mW", "AIDS", "aids", "C++", "C#", "C", "Mg", "mg", "White House", "white house"]
    termbase.save((term, f"t{at}") for at, term in enumerate(terms))
    termbase.remove("aids")
    assert dict(termbase.entries()) == {t: f"t{at}" for at, t in enumerate(terms) if t != "aids"}


def test_a_pair_saved_the_other_way_takes_no_term_away(termbase):
    termbase.save([("bank", "banco")])
    reopened(termbase, "es", "en").save([("banco", "bench")])
    assert dict(termbase.entries())["bank"] == "banco"
    assert reopened(termbase, "es", "en").entries() == (("banco", "bench"),)


def test_what_the_translator_is_given(termbase):
    termbase.import_file(
        table(
            "en,es,status,pos\nfile,fichero,admitted,n\nfile,archivo,preferred,n\n"
            "file,fila,forbidden,n\nfile,carpeta,forbidden,n\nfile,archivar,,v\nrow,fila,,\n"
        )
    )
    assert termbase.glossary().entries == [
        ("file", "archivo", "NOUN"),
        ("file", "archivar", "VERB"),
        ("file", "fichero", "NOUN"),
        ("row", "fila", ""),
    ]
    assert termbase.glossary().forbidden == {"carpeta"}
    assert termbase.glossary() is termbase.glossary()


def test_preferring_a_second_sense_puts_it_first(termbase):
    termbase.import_file(table("id,en,es\n1,bank,banco\n2,bank,orilla\n"))
    termbase.save([("bank", "orilla")])
    assert [entry.translation for entry in termbase.glossary().entries] == ["orilla", "banco"]


@pytest.mark.parametrize("bad", [("", "a"), ("a", " \u200b"), ("?", "a"), ("a", "b" * 251)])
def test_one_bad_entry_saves_none(termbase, bad):
    with pytest.raises(CotransError):
        termbase.save([("coil", "bobina"), bad])
    assert termbase.history() == []


def test_a_stale_write_is_refused_with_both_versions(termbase):
    termbase.save([("coil", "bobina"), ("fan", "abanico")])
    seen, (coil, _) = termbase.revision(), termbase.concepts()
    reopened(termbase).save([("coil", "serpentín")])
    for write, yours in [
        (lambda: termbase.save([("coil", "rollo")], revision=seen), "coil = rollo"),
        (lambda: termbase.remove("coil", revision=seen), "(removed)"),
        (lambda: termbase.put(coil._replace(definition="x")), "coil = bobina [definition: x]"),
        (lambda: termbase.delete([coil]), "(removed)"),
        (lambda: termbase.undo(1), "(removed)"),
    ]:
        with pytest.raises(ConflictError) as refusal:
            write()
        assert (refusal.value.saved, refusal.value.yours) == ("coil = serpentín", yours)
    termbase.save([("fan", "ventilador")], revision=seen)
    assert summaries(termbase) == ["coil = serpentín", "fan = ventilador"]


def test_a_second_entry_for_a_term_must_be_meant(termbase):
    termbase.save([("bank", "banco")])
    other = Concept((Designation("en", "bank"), Designation("es", "orilla")))
    with pytest.raises(ConflictError, match="has this term already"):
        termbase.put(other)
    termbase.put(other, homonym=True)
    assert summaries(termbase) == ["bank = banco", "bank = orilla"]


def test_an_import_keeps_corrections_and_reports_each_row(termbase):
    termbase.save([("coil", "serpentín"), ("fan", "ventilador"), ("duct", "conducto")])
    file = table(
        "en,es,note\ncoil,bobina,\nfan,ventilador,\npump,,\nduct,conducto,air\nvalve,válvula,"
    )
    expected = ["conflict", "unchanged", "skipped", "changed", "added"]
    preview = termbase.import_file(file, dry_run=True)
    assert [(line.place, line.action) for line in preview.lines] == [
        (f"row {number}", action) for number, action in enumerate(expected, 2)
    ]
    assert (preview.change, termbase.revision()) == (None, 1)
    assert termbase.import_file(file).lines == preview.lines
    assert dict(termbase.entries())["coil"] == "serpentín"
    termbase.import_file(file, overwrite=True)
    assert summaries(termbase)[0] == "coil = bobina"
    assert termbase.import_file(file).change is None


def test_undo_goes_back_a_step_at_a_time_and_can_be_redone(termbase):
    termbase.save([("coil", "bobina")])
    termbase.import_file(table("fan,ventilador\nduct,conducto\n"))
    undone = termbase.undo().change
    assert summaries(termbase) == ["coil = bobina"]
    termbase.undo()
    with pytest.raises(CotransError, match="no change to undo"):
        termbase.undo()
    termbase.undo(undone)
    assert summaries(termbase) == ["duct = conducto", "fan = ventilador"]
    assert termbase.history()[0].description == "Redo: Import terms.csv"


def test_undoing_a_removal_does_not_outrank_a_newer_entry(termbase):
    termbase.save([("coil", "bobina")])
    termbase.remove("coil")
    termbase.save([("coil", "serpentín")])
    with pytest.raises(ConflictError, match="coil = serpentín"):
        termbase.undo(2)


@pytest.mark.parametrize("remote", [False, True])
def test_writers_at_once_lose_nothing(tmp_path, monkeypatch, remote):
    monkeypatch.setenv("COTRANS_CACHE", str(tmp_path / "cache"))
    # A catalog's folder is written as an object store is.
    location, size = (
        (f"main.words@{tmp_path}/s", 3) if remote else (tmp_path, CHANGES_PER_SNAPSHOT + 4)
    )

    def save(number):
        cotrans.load(location).glossary().save([(f"term {number}", "término")])

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(save, range(size)))
    assert len(cotrans.load(location).glossary().entries()) == size


def test_a_snapshot_is_only_a_shortcut(termbase):
    for number in range(CHANGES_PER_SNAPSHOT + 1):
        termbase.save([(f"term {number % 7}", f"término {number}")])
    snapshot = termbase.storage.files.root / "glossaries/termbase/snapshot.json"
    for content in (snapshot.read_bytes(), b"{"):
        snapshot.write_bytes(content)
        assert reopened(termbase).concepts() == termbase.concepts()
        assert reopened(termbase).history() == termbase.history()


def test_an_open_termbase_follows_a_restored_backup(termbase, tmp_path):
    folder = termbase.storage.files.root / "glossaries"
    termbase.save([("coil", "bobina")])
    shutil.copytree(folder, tmp_path / "backup")
    termbase.save([("fan", "abanico")])
    shutil.rmtree(folder)
    shutil.copytree(tmp_path / "backup", folder)
    termbase.save([("duct", "conducto")])
    assert summaries(reopened(termbase)) == ["coil = bobina", "duct = conducto"]


@pytest.mark.parametrize(("content", "state"), [(None, "missing"), (b'{"format": 1', "damaged")])
def test_a_lost_change_is_named_and_not_written_over(termbase, content, state):
    termbase.save([("coil", "bobina")])
    termbase.save([("fan", "abanico")])
    path = termbase.storage.files.root / "glossaries/termbase/changes/0000001.json"
    path.unlink() if content is None else path.write_bytes(content)
    with pytest.raises(CotransError, match=f"0000001.json is {state}"):
        reopened(termbase).save([("duct", "conducto")])


def glossaries(ours, theirs):
    return st.dictionaries(st.sampled_from(ours), st.sampled_from(theirs))


@given(glossaries("abcd", "wxyz"), glossaries("wxyz", "abcd"))
def test_released_glossaries_translate_as_they_did(tmp_path_factory, forward, backward):
    termbase = cotrans.load(tmp_path_factory.mktemp("released")).glossary()
    write_released(termbase, en_es=forward, es_en=backward)
    for _ in ("as read", "as migrated"):
        assert forward.items() <= dict(reopened(termbase).entries()).items()
        assert backward.items() <= dict(reopened(termbase, "es", "en").entries()).items()
        termbase.save([("coil", "bobina")])


def test_a_migration_that_was_cut_short_is_not_applied_twice(termbase):
    released = {"en_es": {"bank": "banco"}, "es_en": {"banco": "bench"}}
    write_released(termbase, **released)
    termbase.save([("coil", "bobina")])
    write_released(termbase, **released)
    termbase.save([("fan", "Aspa de aire")])
    termbase.save([("fan", "aspa de aire")])
    assert [change.is_migration for change in termbase.history()] == [False, False, False, True]
    assert summaries(termbase)[-1] == "fan = aspa de aire"


def test_only_a_write_migrates_and_it_shuts_older_releases_out(termbase):
    store = termbase.storage.store
    store.files.write("manifest.json", b'{"format_version": 2, "stages": {}, "models": {}}')
    write_released(termbase, en_es={"coil": "bobina"}, en_fr={"coil": "bobine"})
    assert termbase.entries() == (("coil", "bobina"),)
    assert store.files.names("glossaries") == ["en-es.json", "en-fr.json"]
    termbase.remove("coil")
    assert store.manifest().format_version == FORMAT_VERSION > 2
    assert store.files.names("glossaries") == ["migrated", "termbase"]
    assert reopened(termbase, "fr", "en").entries() == (("bobine", "coil"),)
    # A server of the older release may still be running.
    write_released(termbase, en_es={"fan": "abanico"})
    assert termbase.entries() == (("fan", "abanico"),)
    termbase.undo()
    assert summaries(reopened(termbase)) == ["coil = bobina", "fan = abanico"]


@pytest.mark.parametrize("content", [b"{", b"[]", b'{"a": 1}', b"\xff"])
def test_a_damaged_released_glossary_is_named_and_kept(termbase, content):
    termbase.storage.files.write("glossaries/en-es.json", content)
    with pytest.raises(CotransError, match=r"en-es\.json is not"):
        termbase.save([("coil", "bobina")])
    assert termbase.storage.files.read("glossaries/en-es.json") == content
