"""A field's own usage wins over the general corpus's."""

from cotrans.check.results import USUAL, CheckedDraft
from cotrans.fields.corpus import FieldCorpus

# A client's texts have slips too, so one or two occurrences prove nothing.
LEAST_COUNT = 3


def accept_field_usage(draft: CheckedDraft, corpus: FieldCorpus) -> None:
    """Call a pair usual if the field's texts have it often. A forbidden term stays forbidden."""
    found = corpus.dependencies
    for pair in draft.pairs:
        if pair.verdict == USUAL or pair.reason == "forbidden" or not pair.dependent:
            continue
        rows = corpus.pair_rows(corpus.find(pair.head), corpus.find(pair.dependent))
        count = sum(found.names[number] == pair.relation for number in found.relations[rows])
        if count >= LEAST_COUNT:
            pair.verdict, pair.reason, pair.count, pair.suggestions = USUAL, "field", count, []
