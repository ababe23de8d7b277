"""The error that users are meant to read."""


class CotransError(Exception):
    """A mistake that the user can mend. The message says what failed and what to do."""
