"""Word vectors: train them, align two languages, find neighbours and induce a lexicon.

From a `stream` of ids come `word2vec` and count-based `profiles`. With the `seed` they lead to the
2019 paper's `aligned_space`, and to a `blend`, from which we `induce` a lexicon and `meanings`.
"""
