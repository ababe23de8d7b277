"""Time a command, and note the proportional set size of its processes every two seconds."""

import sys
import time
from contextlib import suppress

import psutil

KINDS = ("all", "driver", "JVM", "largest worker")


def memory_of(driver):
    own, java, others = driver.memory_full_info().pss, [0], [0]
    for child in driver.children(recursive=True):
        with suppress(psutil.Error):
            (java if child.name() == "java" else others).append(child.memory_full_info().pss)
    return dict(zip(KINDS, [own + sum(java + others), own, max(java), max(others)], strict=True))


def watched(command):
    """Return the command's seconds, and its memory and CPU seconds so far by the time of day."""
    started, process, samples, cpu = time.time(), psutil.Popen(command), {}, {}
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            for each in [process, *process.children(recursive=True)]:
                cpu[each.pid] = sum(each.cpu_times()[:2])
            samples[time.time()] = memory_of(process) | {"CPU": sum(cpu.values())}
        with suppress(psutil.TimeoutExpired):
            process.wait(2)
    if process.wait():
        sys.exit("The command failed.")
    return time.time() - started, samples
