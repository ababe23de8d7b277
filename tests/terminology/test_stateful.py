"""Two writers save, import, remove and undo, against a plain dictionary as the model."""

from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import cotrans
from cotrans.formats.lines import UserFile
from cotrans.terminology.termbase import ConflictError

writers = st.sampled_from([0, 1])
terms = st.sampled_from(["MW", "mW", "C++", "C#"])
translations = st.sampled_from(["uno", "Uno", "dos"])


class TwoWriters(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.termbases = [cotrans.load(self.folder.name).glossary() for _ in range(2)]
        self.saved, self.earlier = {}, []
        self.revision, self.written, self.seen = 0, {}, [0, 0]

    def teardown(self):
        self.folder.cleanup()

    def become(self, entries, *, undoable=True):
        if entries != self.saved:
            self.revision += 1
            self.written |= {
                term: self.revision for term, _ in entries.items() ^ self.saved.items()
            }
            self.earlier += [self.saved] * undoable
            self.saved = entries

    def is_stale(self, writer, term):
        return term in self.saved and self.written[term] > self.seen[writer]

    @rule(writer=writers)
    def read(self, writer):
        self.seen[writer] = self.termbases[writer].revision()

    @rule(writer=writers, term=terms, translation=translations)
    def save(self, writer, term, translation):
        termbase, pair = self.termbases[writer], [(term, translation)]
        if self.is_stale(writer, term) and self.saved[term] != translation:
            with pytest.raises(ConflictError) as refusal:
                termbase.save(pair, revision=self.seen[writer])
            assert refusal.value.saved == f"{term} = {self.saved[term]}"
            assert refusal.value.yours == f"{term} = {translation}"
        else:
            termbase.save(pair, revision=self.seen[writer])
            self.become(self.saved | {term: translation})

    @rule(writer=writers, term=terms)
    def remove(self, writer, term):
        termbase, seen = self.termbases[writer], self.seen[writer]
        if self.is_stale(writer, term):
            with pytest.raises(ConflictError):
                termbase.remove(term, revision=seen)
        else:
            assert termbase.remove(term, revision=seen) == (term in self.saved)
            self.become({other: text for other, text in self.saved.items() if other != term})

    @rule(
        writer=writers,
        rows=st.dictionaries(terms, translations, min_size=1),
        overwrite=st.booleans(),
        dry_run=st.booleans(),
    )
    def import_file(self, writer, rows, overwrite, dry_run):
        text = "".join(f"{term},{text}\n" for term, text in [("en", "es"), *rows.items()])
        file = UserFile("terms.csv", text.encode())
        report = self.termbases[writer].import_file(file, overwrite=overwrite, dry_run=dry_run)
        differs = "changed" if overwrite else "conflict"
        assert [line.action for line in report.lines] == [
            "added"
            if term not in self.saved
            else "unchanged"
            if self.saved[term] == text
            else differs
            for term, text in rows.items()
        ]
        if not dry_run:
            self.become(self.saved | rows if overwrite else rows | self.saved)

    @precondition(lambda self: self.earlier)
    @rule(writer=writers, redo=st.booleans())
    def undo(self, writer, redo):
        later, change = self.saved, self.termbases[writer].undo().change
        self.become(self.earlier.pop(), undoable=False)
        if redo:
            self.termbases[1 - writer].undo(change)
            self.become(later)

    @invariant()
    def everyone_sees_the_model(self):
        for termbase in (*self.termbases, cotrans.load(self.folder.name).glossary()):
            assert dict(termbase.entries()) == self.saved
            assert (len(termbase.concepts()), termbase.revision()) == (
                len(self.saved),
                self.revision,
            )


TestTwoWriters = TwoWriters.TestCase
TestTwoWriters.settings = settings(max_examples=40, stateful_step_count=30)


sources, targets = st.sampled_from("abc"), st.sampled_from("xyz")
statuses = st.sampled_from(["preferred", "admitted", "forbidden"])
cells = st.tuples(st.lists(sources, min_size=1, max_size=2), targets, statuses, st.integers(1, 2))


@settings(max_examples=150)
@given(
    st.lists(
        st.lists(cells, min_size=1, max_size=3) | st.tuples(sources, targets, statuses), max_size=6
    )
)
def test_with_synonyms_and_senses_each_edit_holds_and_can_be_undone(edits):
    with TemporaryDirectory() as folder:
        termbase, earlier = cotrans.load(folder).glossary(), []
        for edit in edits:
            before, revision = termbase.concepts(), termbase.revision()
            if isinstance(edit, list):
                rows = [
                    f"{'|'.join(terms)},{text},{status},{id}" for terms, text, status, id in edit
                ]
                file = UserFile("terms.csv", "\n".join(["en,es,status,id", *rows]).encode())
                preferred = dict(termbase.entries())
                termbase.import_file(file)
                assert preferred.items() <= dict(termbase.entries()).items()
                assert not termbase.import_file(file, dry_run=True).counts()["added"]
            else:
                term, text, status = edit
                termbase.save([(term, text)], status=status)
                offered = [each[1] for each in termbase.glossary().entries if each.term == term]
                assert (text in offered) == (status != "forbidden")
                assert status != "preferred" or offered[0] == text
            earlier += [before] * (termbase.revision() > revision)
        for before in reversed(earlier):
            termbase.undo()
            assert [each[:3] for each in termbase.concepts()] == [each[:3] for each in before]
