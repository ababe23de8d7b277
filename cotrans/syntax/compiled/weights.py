"""Read a spaCy pipeline's weights into the layouts that the kernels use."""

from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import ORTH
from spacy.language import Language
from thinc.api import Model

from cotrans.syntax.arrays import Array, Numbering
from cotrans.syntax.compiled.embedding import FirstWindow, pack_first_window
from cotrans.syntax.compiled.encoder import Window, pack_window
from cotrans.syntax.compiled.products import PANEL, Affine, aligned_copy, pack, pack_several
from cotrans.syntax.compiled.transitions import MOVES, NONE, Scorer, terms_by_state

CLASSIFIERS = ("tagger", "morphologizer", "trainable_lemmatizer")
_ORDER = ("tok2vec", *CLASSIFIERS, "parser", "attribute_ruler", "lemmatizer")
SPELLING_ATTRIBUTES = ("NORM", "PREFIX", "SUFFIX", "SHAPE")


class UncoveredModelError(Exception):
    """The pipeline has a part that only spaCy itself can run."""


class Embedding(NamedTuple):
    """spaCy's tables, each multiplied by its part of the first maxout layer."""

    table: Array  # the hash tables, then the static vectors, then a row of zeros
    hashed: list[tuple[str, int, int, int]]  # attribute, seed, first row, number of rows
    vector_rows: Array  # the table's row for no word, and then for each rank in the word list
    biases: Array  # (2, pieces * width): without and with a following space
    norm: Array  # (2, width), scaled so that its results fill 16 bits
    scale: float  # undoes that
    longest: float  # no embedding is longer


class Labels(NamedTuple):
    names: list[str]
    root: int
    plain: Array  # X for X||Y
    sought: Array  # Y for X||Y, else NONE


def require(condition: object, reason: str) -> None:
    if not condition:
        raise UncoveredModelError(reason)


def components(nlp: Language) -> dict[str, Any]:
    """Return the pipeline's components by factory, if the kernels cover them all."""
    factories = [nlp.get_pipe_meta(name).factory for name in nlp.pipe_names]
    require(set(factories) <= set(_ORDER), f"its components are {', '.join(factories)}")
    require(len(set(factories)) == len(factories), "it has two components of one kind")
    require({"tok2vec", "parser"} <= set(factories), "it has no shared tok2vec layer")
    rules = [factory for factory in _ORDER[-2:] if factory in factories]
    require(factories[len(factories) - len(rules) :] == rules, "its rules run before its network")
    config = nlp.config.interpolate()["components"]
    for name, factory in zip(nlp.pipe_names, factories, strict=True):
        if factory not in rules:
            _check_architecture(factory, config[name]["model"])
    vectors = nlp.vocab.vectors
    require(vectors.mode == "default" and vectors.attr == ORTH, "its vectors are not by spelling")
    return {factory: pipe for factory, (_, pipe) in zip(factories, nlp.pipeline, strict=True)}


def _check_architecture(factory: str, model: dict[str, Any]) -> None:
    def is_a(part: dict[str, Any], name: str) -> bool:
        return part.get("@architectures") == f"spacy.{name}"

    if factory == "tok2vec":
        embed, encode = model.get("embed", {}), model.get("encode", {})
        covered = (
            is_a(embed, "MultiHashEmbed.v2")
            and set(embed["attrs"]) <= {*SPELLING_ATTRIBUTES, "SPACY", "IS_SPACE"}
            and is_a(encode, "MaxoutWindowEncoder.v2")
            and encode["window_size"] == 1
            and encode["depth"] > 1
            and encode["width"] % PANEL == 0
        )
    elif factory == "parser":
        covered = (
            is_a(model, "TransitionBasedParser.v2")
            and model["use_upper"]
            and not model["extra_state_tokens"]
            and model["maxout_pieces"] > 1
            and model["hidden_width"] % PANEL == 0
        )
    else:
        covered = is_a(model, "Tagger.v2")
    listens = factory == "tok2vec" or is_a(model.get("tok2vec", {}), "Tok2VecListener.v1")
    require(covered and listens, f"its {factory} has another architecture")


def _layers(model: Model, name: str) -> list[Model]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def _parameter(layer: Model, name: str) -> Array:
    return np.asarray(layer.get_param(name), np.float64)


def _maxouts(model: Model) -> list[tuple[Array, Array, Array]]:
    """Return each maxout's weights and bias, piece by piece, and the norm that follows it."""
    return [
        (
            np.concatenate(list(_parameter(maxout, "W").transpose(1, 0, 2))),
            _parameter(maxout, "b").T.ravel(),
            np.stack([_parameter(norm, "G"), _parameter(norm, "b")]),
        )
        for maxout, norm in zip(_layers(model, "maxout"), _layers(model, "layernorm"), strict=True)
    ]


def read_embedding(tok2vec: Any) -> Embedding:
    model = tok2vec.model.get_ref("embed")
    [(weights, bias, norm)] = _maxouts(model)
    width = norm.shape[1]
    parts = np.split(weights.T, weights.shape[1] // width)
    attributes = _layers(model, "extract_features")[0].attrs["columns"]
    tables: list[Array] = []
    hashed, biases = [], np.stack([bias, bias])
    for attribute, layer, part in zip(attributes, _layers(model, "hashembed"), parts, strict=False):
        table, seed = _parameter(layer, "E") @ part, layer.attrs["seed"]
        if attribute in SPELLING_ATTRIBUTES:
            hashed.append((attribute, seed, sum(map(len, tables)), len(table)))
            tables.append(table.astype(np.float32))
        else:
            values = np.array([0, attribute == "SPACY"], np.uint64)
            biases += table[model.ops.hash(values, seed) % len(table)].sum(axis=1)
    vectors, first_vector = tok2vec.vocab.vectors, sum(map(len, tables))
    rows = np.full(len(vectors.key2row) + 1, first_vector, np.int32)
    for layer in _layers(model, "static_vectors"):
        projection = _parameter(layer, "W").T @ parts[-1]
        tables += [
            (some @ projection).astype(np.float32) for some in np.array_split(vectors.data, 32)
        ]
        rows[1:] += np.fromiter(vectors.key2row.values(), np.int32)
        rows[0] += len(vectors.data)
    table = aligned_copy(np.concatenate([*tables, np.zeros((1, len(bias)), np.float32)]))
    # No value of a standardised vector exceeds the root of its width.
    scale = float((np.abs(norm[0]) * width**0.5 + np.abs(norm[1])).max()) / np.iinfo(np.int16).max
    longest = float(np.abs(norm[0]).max() * width**0.5 + np.linalg.norm(norm[1]))
    return Embedding(
        table, hashed, rows, aligned_copy(biases), aligned_copy(norm / scale), scale, longest
    )


def read_windows(tok2vec: Any, embedding: Embedding) -> tuple[FirstWindow, list[Window]]:
    first, *later = _maxouts(tok2vec.model.get_ref("encode"))
    return pack_first_window(*first, embedding.scale, embedding.longest), [
        pack_window(*layer) for layer in later
    ]


def read_classifier(component: Any) -> Affine:
    return _affine(component.model.get_ref("softmax"))


def _affine(layer: Model) -> Affine:
    return pack(_parameter(layer, "W"), _parameter(layer, "b"))


def read_parser(parser: Any) -> tuple[Affine, Scorer, Labels]:
    """Return the projection of the encoder's output, the scorer of moves, and the labels."""
    model = parser.model
    names = [parser.moves.get_class_name(number) for number in range(parser.moves.n_moves)]
    require(not any(name.endswith("subtok") for name in names), "its parser merges tokens")
    require(not model.attrs["unseen_classes"], "its parser has untrained moves")
    labels = Numbering()
    move_labels = np.array([labels[name[2:] or "ROOT"] for name in names], np.int32)
    moves = np.array([MOVES.index(name[0]) for name in names], np.int32)
    lower, output = model.get_ref("lower"), _affine(model.get_ref("upper"))
    weights = _parameter(lower, "W").transpose(0, 2, 1, 3)
    # Every state has a first feature, present or absent, so that one carries the bias.
    bias = np.zeros((len(weights), weights[0, ..., 0].size))
    bias[0] = _parameter(lower, "b").T.ravel()
    absent = _parameter(lower, "pad")[0].transpose(0, 2, 1).reshape(bias.shape) + bias
    scorer = Scorer(
        *pack_several(zip(weights.reshape(*bias.shape, -1), bias, strict=True)),
        absent=absent,
        output_pairs=output.pairs,
        output_terms=aligned_copy(terms_by_state(output.terms, moves)),
        moves=moves,
        labels=move_labels,
    )
    return _affine(_layers(model.get_ref("tok2vec"), "linear")[-1]), scorer, _split_labels(labels)


def _split_labels(labels: Numbering) -> Labels:
    halves = [name.partition("||") for name in labels.keys_in_order]
    plain = np.array([labels[first] for first, _, _ in halves], np.int32)
    sought = np.array([labels[second] if second else NONE for _, _, second in halves], np.int32)
    return Labels(labels.keys_in_order, labels["ROOT"], plain, sought)
