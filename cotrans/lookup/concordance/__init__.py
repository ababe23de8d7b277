"""Concordance lines for a word, a linked pair, a phrase or a CQL query."""

from cotrans.lookup.checks import check_range, choice
from cotrans.lookup.concordance.examples import concordance_of_examples
from cotrans.lookup.concordance.ordering import SORTS, Hits, page
from cotrans.lookup.concordance.request import Request
from cotrans.lookup.concordance.results import Concordance, Line
from cotrans.lookup.concordance.search import Search
from cotrans.lookup.corpus import Corpus
from cotrans.model.index import PositionalIndex
from cotrans.model.index.shard import Shard, unpacked

__all__ = ["Concordance", "Line", "Request", "concordance"]

MOST_LINES, MOST_HITS = 10_000, 10**12


def concordance(corpus: Corpus, index: PositionalIndex | None, request: Request) -> Concordance:
    """Find the occurrences, filter them, sample them, sort them, and return one page."""
    check_range("top", request.top, 1, MOST_LINES)
    check_range("offset", request.offset, 0, MOST_HITS)
    check_range("seed", request.seed, 0, MOST_HITS)
    if request.sample is not None:
        check_range("sample", request.sample, 1, MOST_HITS)
    sort = choice("order", request.sort, SORTS)
    if index is None:
        return concordance_of_examples(corpus, request)

    search = Search(corpus, index)
    found, matches = search.find(request)
    hits = Hits(index.shards, matches)
    for typed, wanted in ((request.containing, True), (request.without, False)):
        if typed:
            hits = hits.beside(search.matches_of(typed), wanted=wanted)
    if request.sample is not None:
        hits = hits.sampled(request.sample, request.seed)
    stop = request.offset + request.top
    shown = page(hits, sort, request.offset, stop, request.seed)
    is_whole = found.kind in ("phrase", "cql")
    found.lines = [_line(*hits.at(row), is_whole=is_whole) for row in shown.tolist()]
    found.total, found.has_more = len(hits), stop < len(hits)
    return found


def _line(shard: Shard, match: int, *, is_whole: bool) -> Line:
    """Mark the whole match, or else its two ends with their particles."""
    first, stop = unpacked(match)
    ends = {first, stop - 1}
    words = ends.union(*map(shard.particles_of, ends))
    marked = [(first, stop - 1)] if is_whole else [(at, at) for at in sorted(words)]
    row = int(shard.sentences_at(first))
    document = shard.sentence_documents[row]
    return Line(*shard.sentence(row, marked), shard.titles[document], shard.document_ids[document])
