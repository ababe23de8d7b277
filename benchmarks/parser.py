"""Compare the compiled parser with spaCy's pipeline: speed, agreement and accuracy.

    python benchmarks/parser.py --lang en CORPUS... [--treebank FILE]... [--megabytes 30]
    python benchmarks/parser.py --compare en=CORPUS es=CORPUS... [--megabytes 30]

Speed is CPU time on one thread. The two take turns, a megabyte of text at a time, and spaCy reads
every 25th paragraph. Both start with empty caches; loading is timed apart.

`--compare` times only the compiled parser, in several languages. They take turns too, and each
reads as much text as the shortest corpus has, since a short text has more new words.
"""

import argparse
import gc
import gzip
import resource
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import Path

from threadpoolctl import threadpool_limits

from cotrans.corpus.reading import read_source
from cotrans.corpus.records import Article
from cotrans.corpus.sources import find_sources
from cotrans.syntax import parser as parser_module
from cotrans.syntax.conllu import annotate_conllu, read_sentence
from cotrans.syntax.models import locate_model
from cotrans.syntax.parser import Parser, load_parser
from cotrans.syntax.printing import format_conllu
from cotrans.syntax.reference import load_pipeline
from cotrans.syntax.sentences import sentence_batch

BATCH_CHARACTERS = 1_000_000
PEER_SHARE = 25
REPEATS = 3
AGREEMENT_CHARACTERS = 300_000
CONTENT = ("NOUN", "VERB", "ADJ")


def batches(inputs: list[str], lang: str, size: int = BATCH_CHARACTERS) -> Iterator[list[str]]:
    batch, characters = [], 0
    for source in find_sources(inputs):
        for page in read_source(source, lang):
            for paragraph in page.text.split("\n") if isinstance(page, Article) else ():
                batch.append(paragraph)
                characters += len(paragraph)
                if characters >= size:
                    yield batch
                    batch, characters = [], 0
    if batch:
        yield batch


def timed(seconds: Counter, name: str, function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    seconds[name] += time.process_time() - start
    return result


def speed(inputs: list[str], lang: str, megabytes: int) -> None:
    seconds, tokens = Counter(), Counter()
    parser = timed(seconds, "load", load_parser, lang)
    timed(seconds, "load", parser.annotate, ["Warm."])
    nlp = timed(seconds, "load spaCy", load_pipeline, locate_model(lang))
    for batch in islice(batches(inputs, lang), megabytes):
        parsed = timed(seconds, "parse", parser.parse, batch)
        timed(seconds, "arrays", sentence_batch, *parsed)
        tokens["compiled"] += len(parsed[0].words)
        docs = timed(seconds, "spaCy", list, nlp.pipe(batch[::PEER_SHARE]))
        tokens["spaCy"] += sum(map(len, docs))
    peer = tokens["spaCy"] / seconds["spaCy"]
    print(f"loading: {seconds['load']:.2f} s; spaCy {seconds['load spaCy']:.2f} s")
    print(f"{'spaCy':28}{peer:>9,.0f} tokens/s on {tokens['spaCy']:,}")
    for name, spent in [
        (f"{parser.engine.name}: trees, lemmas", seconds["parse"]),
        ("  with triples, as Arrow", seconds["parse"] + seconds["arrays"]),
    ]:
        rate = tokens["compiled"] / spent
        print(f"{name:28}{rate:>9,.0f} tokens/s on {tokens['compiled']:,}: {rate / peer:.1f}x")


def compare(corpora: dict[str, str], megabytes: int) -> None:
    # The parsers of a process share this limit. Here each is to have all of it.
    parser_module.MOST_REMEMBERED *= len(corpora)
    parsers = {lang: load_parser(lang) for lang in corpora}
    for parser in parsers.values():
        parser.annotate(["Warm."])
    # Else one language would pay for collecting what all the loading left.
    gc.collect()
    gc.freeze()
    seconds, tokens, known = Counter(), Counter(), Counter()
    readers = [batches([corpus], lang) for lang, corpus in corpora.items()]
    for turn in islice(zip(*readers, strict=False), megabytes):
        size = min(sum(map(len, batch)) for batch in turn)
        texts = {lang: beginning(batch, size) for lang, batch in zip(parsers, turn, strict=True)}
        for lang, parser in parsers.items():
            tokens[lang] += token_count(timed(seconds, lang, parser.annotate, texts[lang]))
    for _ in range(REPEATS):
        for lang, parser in parsers.items():
            again = Counter()
            count = token_count(timed(again, lang, parser.annotate, texts[lang]))
            known[lang] = max(known[lang], count / again[lang])
    first = next(iter(parsers))
    print(f"| | tokens | tokens/s | of {first} | with every word known | of {first} |")
    print("|---" * 6 + "|")
    for lang in parsers:
        rate, peer = (tokens[one] / seconds[one] for one in (lang, first))
        print(
            f"| {lang} | {tokens[lang]:,} | {rate:,.0f} | {rate / peer:.0%} "
            f"| {known[lang]:,.0f} | {known[lang] / known[first]:.0%} |"
        )


def beginning(paragraphs: list[str], characters: int) -> list[str]:
    return paragraphs[: bisect_left(list(accumulate(map(len, paragraphs))), characters) + 1]


def token_count(sentences) -> int:
    return len(sentences["forms"].values)


def memory(inputs: list[str], lang: str, megabytes: int) -> None:
    parser = load_parser(lang)
    sentences = sum(map(len, map(parser.annotate, islice(batches(inputs, lang), megabytes))))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory after {sentences:,} sentences: {peak / 1024:.0f} MB")


def by_span(conllu: str) -> dict[tuple[int, int], dict]:
    """Key each token by where it stands in the text, spaces left out."""
    tokens, end = {}, 0
    for block in conllu.strip().split("\n\n"):
        sentence, spans = read_sentence(block), []
        for token in sentence:
            start, end = end, end + len(token.form.replace(" ", ""))
            spans.append((start, end))
        for span, token in zip(spans, sentence, strict=True):
            tokens[span] = token._asdict() | {"head": spans[token.head]}
    return tokens


def parsed_by_span(parser: Parser, paragraphs: list[str]) -> dict[tuple[int, int], dict]:
    return by_span(format_conllu(*parser.parse(paragraphs)))


def agreement(inputs: list[str], lang: str) -> None:
    paragraphs = next(batches(inputs, lang, AGREEMENT_CHARACTERS))
    ours, theirs = (
        parsed_by_span(load_parser(lang, engine=engine, repairs=False), paragraphs)
        for engine in ("compiled", "spacy")
    )
    print(f"equal to spaCy's, of {len(theirs):,} tokens:")
    for fields in (["form"], ["head", "label"], ["pos", "features"], ["lemma"]):
        equal = sum(
            span in ours and all(ours[span][field] == token[field] for field in fields)
            for span, token in theirs.items()
        )
        print(f"  {' and '.join(fields):18}{equal / len(theirs):8.3%}")


def triples(batch) -> Counter:
    return Counter(
        (row["paragraph"], one["relation"], lemmas[one["head"]], lemmas[one["dependent"]])
        for row in batch.to_pylist()
        for lemmas in [row["lemmas"]]
        for one in row["triples"]
    )


def treebank(path: Path, lang: str) -> None:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    gold = annotate_conllu(blocks, lang)
    texts, wanted = gold["text"].to_pylist(), triples(gold)
    print(f"{path.name}: {len(texts):,} of {len(blocks):,} sentences, {wanted.total():,} triples")
    for engine in ("compiled", "spacy"):
        found = triples(load_parser(lang, engine=engine).annotate(texts))
        f1 = 2 * (found & wanted).total() / (found.total() + wanted.total())
        print(f"  F1 of triples, {engine:12}{100 * f1:6.2f}")
    words = {span: t for span, t in by_span("\n\n".join(blocks)).items() if t["pos"] in CONTENT}
    for name, repairs in (("before", False), ("after", True)):
        ours = parsed_by_span(load_parser(lang, repairs=repairs), texts)
        right = [
            ours[span]["lemma"].lower() == word["lemma"].lower()
            for span, word in words.items()
            if span in ours
        ]
        print(
            f"  lemmas {name:6} repairs      {100 * sum(right) / len(right):6.2f} of {len(right):,}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("inputs", nargs="*", metavar="CORPUS")
    languages = parser.add_mutually_exclusive_group(required=True)
    languages.add_argument("--lang")
    languages.add_argument("--compare", nargs="+", metavar="LANG=CORPUS")
    parser.add_argument("--megabytes", type=int, default=30, help="how much of the corpus to read")
    parser.add_argument("--treebank", type=Path, action="append", default=[])
    parser.add_argument("--memory", action="store_true", help="only measure peak memory")
    options = parser.parse_args()
    threadpool_limits(1)
    if options.compare:
        compare(dict(pair.split("=", 1) for pair in options.compare), options.megabytes)
    elif options.memory:
        memory(options.inputs, options.lang, options.megabytes)
    elif options.inputs:
        speed(options.inputs, options.lang, options.megabytes)
        agreement(options.inputs, options.lang)
    for path in options.treebank:
        treebank(path, options.lang)


if __name__ == "__main__":
    main()
