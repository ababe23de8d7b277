"""The error that users are meant to read."""

import copyreg


class CotransError(Exception):
    """A mistake that the user can mend. The message says what failed and what to do."""

    def __reduce__(self) -> tuple[object, ...]:
        """Come back from a worker process whole, whatever arguments a subclass takes."""
        return copyreg.__newobj__, (type(self), *self.args), vars(self)  # type: ignore[attr-defined]
