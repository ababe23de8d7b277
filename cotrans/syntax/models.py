"""Find a language's spaCy model, fetching it on first use. Imports no spaCy."""

import asyncio
import hashlib
import importlib.util
import json
import logging
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from filelock import FileLock

from cotrans.cache import cache_folder
from cotrans.errors import CotransError
from cotrans.languages import describe

log = logging.getLogger(__name__)

ENGINES = ("compiled", "spacy")
CHANNEL = "conda-forge"
MODEL_VERSION = "3.8.0"
# Raise this with every change to the code that alters what `annotate` returns.
OUTPUT_VERSION = 4


def locate_model(lang: str, model: str | None = None) -> Path:
    """Return a model's folder: a given path, else an installed package, else the cache."""
    folder = _find(model or describe(lang)["syntax"]["model"], may_be_path=bool(model))
    if (found := _metadata(folder)["lang"]) != lang:
        raise CotransError(
            f"{folder} is a model for {found!r}, not for {lang!r}. "
            f"Leave the model out to use the language's own."
        )
    return folder


def _metadata(folder: Path) -> dict[str, Any]:
    return json.loads((folder / "meta.json").read_text(encoding="utf-8"))


def _find(name: str, *, may_be_path: bool) -> Path:
    if may_be_path and Path(name).expanduser().is_dir():
        return _pipeline_folder(Path(name).expanduser().resolve())
    if not re.fullmatch(r"[a-z]{2,3}_\w+", name):
        raise CotransError(
            f"The model {name!r} is neither a folder nor the name of a spaCy model. "
            f"Give the folder that holds its config.cfg, or a name such as en_core_web_md."
        )
    installed = importlib.util.find_spec(name)
    if installed and installed.origin:
        return _pipeline_folder(Path(installed.origin).parent)
    cached = cache_folder("models") / f"{name}-{MODEL_VERSION}"
    if not cached.exists():
        with FileLock(f"{cached}.lock"):
            if not cached.exists():
                _fetch(name, cached)
    return cached


def parser_signature(lang: str, model: str | None = None, engine: str = "compiled") -> str:
    """Return a string that changes whenever the parser's output would."""
    engine = engine_name(engine)
    # The metadata holds the scores of the training run, so retrained weights change it too.
    meta = _metadata(locate_model(lang, model))
    settings = json.dumps([describe(lang)["syntax"], meta, OUTPUT_VERSION], sort_keys=True)
    digest = hashlib.sha256(settings.encode()).hexdigest()[:12]
    return f"{meta['lang']}_{meta['name']}-{meta['version']}/{engine}/{digest}"


def engine_name(typed: str) -> str:
    name = typed.strip().lower()
    if name not in ENGINES:
        raise CotransError(f"Unknown engine {typed!r}. Use one of: {', '.join(ENGINES)}.")
    return name


def _pipeline_folder(folder: Path) -> Path:
    """A model's Python package keeps the pipeline one folder down."""
    for config in [folder / "config.cfg", *sorted(folder.glob("*/config.cfg"))]:
        if config.exists() and config.with_name("meta.json").exists():
            return config.parent
    raise CotransError(
        f"{folder} holds no spaCy model. Give the folder with its config.cfg and meta.json."
    )


def _fetch(name: str, destination: Path) -> None:
    log.info("Fetching the spaCy model %s from %s", name, CHANNEL)
    with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
        try:
            # A notebook's own thread runs an event loop already.
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, _unpack(f"spacy-model-{name}", Path(scratch))).result()
        # py-rattler's errors share no base class.
        except Exception as error:
            raise CotransError(
                f"Could not fetch the spaCy model {name} from {CHANNEL}: "
                f"{str(error).strip().partition(chr(10))[0]}\n"
                f"Check the name and the network, or install the model with: "
                f"python -m spacy download {name}"
            ) from error
        _pipeline_folder(Path(scratch, "package", "site-packages", name)).rename(destination)


async def _unpack(package: str, scratch: Path) -> None:
    from rattler import Gateway

    found = await Gateway(cache_dir=scratch / "index").query(
        [CHANNEL], ["noarch"], [f"{package}=={MODEL_VERSION}"], recursive=False
    )
    records = [record for source in found for record in source]
    if not records:
        raise LookupError(f"it has no {package} {MODEL_VERSION}")
    newest = max(records, key=lambda record: record.build_number)
    await _download(newest.url, newest.sha256, scratch / "package")


async def _download(url: str, published: bytes | None, folder: Path) -> None:
    from rattler import Client
    from rattler.package_streaming import download_and_extract

    # This returns the archive's checksum, but does not compare it with the one that it is given.
    found, _ = await download_and_extract(Client(), url, folder, published)
    if found != published:
        raise ValueError(f"{url} does not have its published SHA-256 checksum, so it was not kept")
