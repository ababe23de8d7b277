"""Parsed corpora and a dictionary to aligned vectors and a lexicon.

Takes the flags of `cotrans build`.
"""

import sys

from cotrans.cli.main import main

if __name__ == "__main__":
    main(["build", "--only", "vectors", *sys.argv[1:]])
