"""Find the user's part in a Spark failure."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from cotrans.errors import CotransError

# Pattern in Spark's message: what to say. Anything else is our fault and keeps its traceback.
KNOWN = {
    r"cotrans\.errors\.CotransError: (.*)": "{}",
    r"No space left on device|Disk quota exceeded": (
        "The disk is full. Free space for the store and for Spark's scratch files "
        "(spark.local.dir), then run the same command again: finished stages are kept."
    ),
    r"native zStandard library not available": (
        "This Spark cannot read .zst files. Use Spark 4.2, or decompress them with: unzstd FILE"
    ),
    r"(?s)FAILED_READ_FILE.*?reading file (\S+?)\.?\s.*Caused by: [\w.$]+: ([^\n]*)": (
        "{} is truncated or corrupt ({}). Download or copy it again."
    ),
    r"OutOfMemoryError": (
        "Spark ran out of memory. Raise spark.driver.memory (on a cluster, "
        "spark.executor.memory), then run the same command again: finished stages are kept."
    ),
}


@contextmanager
def plain_failures() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not type(error).__module__.startswith(("pyspark", "py4j")):
            raise
        for pattern, message in KNOWN.items():
            if found := re.search(pattern, str(error)):
                raise CotransError(message.format(*found.groups())) from error
        raise
