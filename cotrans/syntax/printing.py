"""Write trees as CoNLL-U."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cotrans.syntax import lexicon as lex
from cotrans.syntax.arrays import Array, names_of
from cotrans.syntax.lexicon import Trees, WordTable


def format_conllu(trees: Trees, lexicon: WordTable, first_line: int = 1) -> str:
    """A sentence's id is its paragraph's line and its place in that, as in 12-3."""
    places = np.arange(len(trees.paragraphs)) - np.searchsorted(trees.paragraphs, trees.paragraphs)
    forms = trees.words * lex.STRINGS + lex.FORM
    sentences = pc.binary_join_element_wise(
        names_of(["# newpar\n# sent_id = ", "# sent_id = "], np.minimum(places, 1)),
        _digits(trees.paragraphs + first_line),
        "-",
        _digits(places + 1),
        "\n# text = ",
        lexicon.strings.join(forms, trees.spaces, trees.starts),
        "\n",
        pc.binary_join(pa.ListArray.from_arrays(trees.starts, _lines(trees, lexicon)), "\n"),
        "\n\n",
        "",
    )
    return "".join(sentences.to_pylist())


def _lines(trees: Trees, lexicon: WordTable) -> pa.StringArray:
    tokens, strings = np.arange(len(trees.words)), trees.words * lex.STRINGS
    before = np.repeat(trees.starts[:-1] - 1, np.diff(trees.starts))
    columns = lexicon.columns.values.take(trees.words, axis=0)
    spaces = trees.spaces.copy()
    spaces[trees.starts[1:][np.diff(trees.paragraphs, append=-1) != 0] - 1] = True
    return pc.binary_join_element_wise(
        _digits(tokens - before),
        lexicon.strings.take(strings + lex.FORM),
        lexicon.strings.take(strings + lex.LEMMA),
        names_of([name or "_" for name in lexicon.pos_names], columns[:, lex.POS]),
        "_",
        names_of([name or "_" for name in lexicon.feature_names], columns[:, lex.FEATURES]),
        _digits(np.where(trees.heads == tokens, 0, trees.heads - before)),
        names_of(trees.label_names, trees.labels),
        names_of(["_\tSpaceAfter=No", "_\t_"], spaces.view(np.int8)),
        "\t",
    )


def _digits(numbers: Array) -> pa.StringArray:
    return pa.array(numbers).cast(pa.string())
