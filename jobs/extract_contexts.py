"""A corpus to `contexts`. Takes the flags of `cotrans extract`."""

import sys

from cotrans.cli.main import main

if __name__ == "__main__":
    main(["extract", *sys.argv[1:]])
