"""Time a whole `cotrans build` by stage, note its memory, and time it again with nothing changed.

    python benchmarks/build.py --store NEW_FOLDER [the flags of cotrans build]

Memory is the proportional set size of the command and all its children, read every two seconds.
"""

import argparse
import subprocess
import sys

from watching import watched

from cotrans.store import Store


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--store", required=True)
    options, flags = parser.parse_known_args()
    cotrans = [sys.executable, "-m", "cotrans"]
    build = [*cotrans, "build", "--store", options.store, *flags]
    seconds, memory = watched(build)
    samples = {when: sizes["all"] for when, sizes in memory.items()}
    stages = Store(options.store).manifest().stages
    for name, run in sorted(stages.items(), key=lambda item: item[1].started):
        during = [size for when, size in samples.items() if run.started - 2 <= when <= run.finished]
        peak = max(during, default=0) / 1e9
        print(f"{name:22}{run.finished - run.started:6.0f} s {peak:5.1f} GB")
    print(f"{'the build':22}{seconds:6.0f} s {max(samples.values()) / 1e9:5.1f} GB")
    print(f"{'again':22}{watched(build)[0]:6.1f} s", flush=True)
    subprocess.run([*cotrans, "translate", "hard drugs", "--store", options.store], check=True)


if __name__ == "__main__":
    main()
