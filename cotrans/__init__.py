"""Learn how words combine from monolingual corpora, and translate expressions with that."""

from typing import TYPE_CHECKING

from cotrans.errors import CotransError

if TYPE_CHECKING:
    from pathlib import Path

    from cotrans.api import Cotrans

__all__ = ["CotransError", "load"]


def load(store: "str | Path | None" = None) -> "Cotrans":
    """Open a store for queries; the default is ./cotrans-store. This starts no JVM."""
    # Imported here, since every Spark worker imports this package.
    from cotrans.api import Cotrans

    return Cotrans() if store is None else Cotrans(store)
