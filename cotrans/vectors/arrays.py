"""The arrays that the vector stages hand to each other. Queries do not read them."""

from cotrans.model.arrays import Arrays, Mapped


class StreamArrays(Arrays):
    words = Mapped()
    borders = Mapped()
    core = Mapped()  # (1,)


class SeedArrays(Arrays):
    pairs = Mapped()  # (n, 2) word ids of the dictionaries' entries, sorted and distinct


class VectorArrays(Arrays):
    vectors = Mapped()  # (rows, dim)


class PpmiArrays(Arrays):
    """Rows are a language's first word ids, and then its terms."""

    extent = Mapped()  # the number of core words, and of all words that have a row
    terms = Mapped()  # sorted `term_key`s
    counts = Mapped()  # by row
    window = Mapped()  # (rows, dim)
    syntax = Mapped()  # (words, dim)
