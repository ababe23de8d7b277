"""The one object behind Python users, the command line and the web page.

Each method imports what it needs, so that a command waits only for its own part.
"""

from cotrans.api.documents import Documents
from cotrans.api.lookups import Lookups
from cotrans.api.open_store import Contents, direction

__all__ = ["Contents", "Cotrans", "direction"]


class Cotrans(Lookups, Documents):
    """A store, open for queries. Threads may share one, and it follows the store's rebuilds."""
