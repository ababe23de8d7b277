"""Delete the files that only old versions use. Takes the flags of `cotrans vacuum`."""

import sys

from cotrans.cli.main import main

if __name__ == "__main__":
    main(["vacuum", *sys.argv[1:]])
