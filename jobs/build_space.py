"""Triples to the bilingual space, and the lexicon to a table.

Takes the flags of `cotrans build`.
"""

import sys

from cotrans.cli.main import main

if __name__ == "__main__":
    main(["build", "--only", "space", *sys.argv[1:]])
