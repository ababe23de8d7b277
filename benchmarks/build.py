"""Time a whole `cotrans build` by stage, note its memory, and time it again with nothing changed.

    python benchmarks/build.py --store NEW_FOLDER [the flags of cotrans build]

Memory is the proportional set size of the command and all its children, read every two seconds.
Two stages may run at a time, and then each is given the CPU time and the memory of both.
"""

import argparse
import subprocess
import sys

from watching import KINDS, watched

from cotrans.store import Store


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--store", required=True)
    options, flags = parser.parse_known_args()
    cotrans = [sys.executable, "-m", "cotrans"]
    build = [*cotrans, "build", "--store", options.store, *flags]
    seconds, memory = watched(build)
    spans = {
        name: (run.started, run.finished)
        for name, run in Store(options.store).manifest().stages.items()
    }
    spans = dict(sorted(spans.items(), key=lambda item: item[1]))
    print(f"{'':22}{'s':>6}{'CPU s':>7}" + "".join(f"{kind + ' GB':>18}" for kind in KINDS))
    for name, (start, stop) in (
        spans | {"the build": (max(memory) - seconds, max(memory))}
    ).items():
        if during := [sample for when, sample in memory.items() if start - 2 <= when <= stop]:
            peaks = "".join(f"{max(each[kind] for each in during) / 1e9:18.2f}" for kind in KINDS)
            print(f"{name:22}{stop - start:6.0f}{during[-1]['CPU'] - during[0]['CPU']:7.0f}{peaks}")
    print(f"{'again':22}{watched(build)[0]:6.1f} s", flush=True)
    subprocess.run([*cotrans, "translate", "hard drugs", "--store", options.store], check=True)


if __name__ == "__main__":
    main()
