"""Name the extra that installs a missing library."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from cotrans.errors import CotransError

# Each module is listed under the smallest extra that installs it.
MODULES = {
    "parse": ("llvmlite", "numba", "preshed", "rattler", "scipy", "spacy", "srsly", "thinc"),
    "documents": ("lxml", "markdown_it", "polib", "pypdfium2"),
    "serve": ("fastapi", "starlette", "uvicorn"),
    "tables": ("deltalake",),
    "build": ("gensim", "psutil", "sklearn"),
    "spark": ("pyspark",),
}


class MissingExtraError(CotransError):
    def __init__(self, module: str, extra: str) -> None:
        super().__init__(
            f"This needs the extra `{extra}`, since {module} is not installed. "
            f"In a checkout of cotrans, run: pip install '.[{extra}]'"
        )


@contextmanager
def naming_extras() -> Iterator[None]:
    """Turn the failed import of an extra's library into an error that names the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        for extra, modules in MODULES.items():
            if (module := (error.name or "").partition(".")[0]) in modules:
                raise MissingExtraError(module, extra) from error
        raise


def require_build() -> None:
    """Check before a build, which imports some libraries only after hours of work."""
    if not find_spec("pyspark"):
        raise MissingExtraError("pyspark", "spark")
    for module in (*MODULES["build"], *MODULES["parse"], *MODULES["tables"]):
        if not find_spec(module):
            raise MissingExtraError(module, "build")


def require_spark(reason: str) -> None:
    if not find_spec("pyspark"):
        raise CotransError(f"{reason} {MissingExtraError('pyspark', 'spark')}")
