"""Limits on input, all above what Wikipedia holds. Sizes are in characters."""

# MediaWiki refuses to save a page of more than 2 MiB.
MAX_PAGE = 8_000_000
# A page with its escapes and metadata, or a Cirrus entry with both of its texts.
MAX_RECORD = 4 * MAX_PAGE
MAX_PARAGRAPH = 50_000
MAX_TOKEN = 1_000
# MediaWiki stops expanding templates at a depth of 100. What is nested deeper is left out.
MAX_NESTING = 100
MAX_TABLE_LINE = 100_000
# A table or a termbase is read whole. This is its size in bytes, once unpacked.
MAX_TABLE_BYTES = 200_000_000
# A document is read whole too: its file, the XML that an archive unpacks to, and its text.
MAX_DOCUMENT_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_DOCUMENT_CHARACTERS = 10_000_000


class LimitError(Exception):
    """A page is past a limit."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason
