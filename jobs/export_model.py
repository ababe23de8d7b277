"""Export what queries need, and publish the model.

Takes the flags of `cotrans build`.
"""

import sys

from cotrans.cli.main import main

if __name__ == "__main__":
    main(["build", "--only", "export", *sys.argv[1:]])
