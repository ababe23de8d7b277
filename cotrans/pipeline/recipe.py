"""A build's settings: a TOML file, with the command line's flags over it."""

import difflib
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from cotrans.errors import CotransError
from cotrans.languages import language_code
from cotrans.pipeline.export import ExportSettings
from cotrans.pipeline.extract import ExtractSettings
from cotrans.pipeline.space import CitiusSettings
from cotrans.store import DEFAULT_STORE, IN_CATALOG
from cotrans.vectors.settings import VectorSettings

Paths = Annotated[list[str], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]
# Where a recipe holds paths; "*" stands for any key.
PATH_KEYS = (
    "store",
    "dictionary",
    "corpus.*",
    "extract.models.*",
    "vectors.pretrained.*",
    "vectors.exclude_gold",
)


class Recipe(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    store: str = DEFAULT_STORE
    corpus: dict[str, Paths] = {}
    dictionary: Paths = []
    extract: ExtractSettings = ExtractSettings()
    vectors: VectorSettings = VectorSettings()
    citius: CitiusSettings = CitiusSettings()
    phrasebook: ExportSettings = ExportSettings()
    spark: dict[str, str] = {}


def load_recipe(path: Path | None, flags: Mapping[str, Any]) -> Recipe:
    """`flags` maps dotted keys, such as "extract.top", to values; None leaves a key alone."""
    settings = read_toml(path) if path else {}
    try:
        Recipe.model_validate(settings)
    except ValidationError as error:
        raise CotransError(f"{path}: {explain(error)}") from error
    for key, value in flags.items():
        if value is not None:
            *sections, name = key.split(".")
            section = settings
            for step in sections:
                section = section.setdefault(step, {})
            section[name] = value
    try:
        return Recipe.model_validate(settings)
    except ValidationError as error:
        raise CotransError(explain(error)) from error


def read_toml(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise CotransError(f"The recipe {path} does not exist. Check the path after --conf.")
    try:
        saved = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise CotransError(f"{path} is not UTF-8. Save it as UTF-8.") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise CotransError(f"{path} is not valid TOML: {error}") from error
    settings = lower_keys(saved)
    if isinstance(settings.get("spark"), dict):
        spark = next(value for key, value in saved.items() if key.lower() == "spark")
        settings["spark"] = spark_properties(spark)
    if isinstance(corpus := settings.get("corpus"), dict):
        settings["corpus"] = {language_code(lang): paths for lang, paths in corpus.items()}
    for key in PATH_KEYS:
        anchor_paths(settings, key.split("."), path.resolve().parent)
    return settings


def lower_keys(table: dict[str, Any]) -> dict[str, Any]:
    """Also accept a key as its flag spells it."""
    tidy = {
        key.lower().replace("-", "_"): lower_keys(value) if isinstance(value, dict) else value
        for key, value in table.items()
    }
    if len(tidy) < len(table):
        raise CotransError(f"A recipe sets one key twice, among: {', '.join(table)}.")
    return tidy


def spark_properties(table: dict[str, Any], prefix: str = "") -> dict[str, str]:
    """TOML reads an unquoted property name as nested tables."""
    flat: dict[str, str] = {}
    for key, value in table.items():
        if isinstance(value, dict):
            flat |= spark_properties(value, f"{prefix}{key}.")
        else:
            name = f"spark.{(prefix + key).removeprefix('spark.')}"
            flat[name] = str(value).lower() if isinstance(value, bool) else str(value)
    return flat


def anchor_paths(table: object, steps: list[str], folder: Path) -> None:
    """Make the paths under a key start at the recipe's folder."""

    def anchored(value: object) -> object:
        if isinstance(value, list):
            return [anchored(item) for item in value]
        if not isinstance(value, str) or not value or "://" in value:
            return value
        if steps == ["store"] and (found := IN_CATALOG.fullmatch(value)):
            return f"{found['schema']}@{anchored(found['folder'])}" if found["folder"] else value
        path = folder / Path(value).expanduser()
        is_model_name = steps == ["*"] and "_core_" in value and not path.exists()
        return value if is_model_name else str(path)

    if isinstance(table, dict):
        for key in [key for key in table if steps[0] in ("*", key)]:
            if steps[1:]:
                anchor_paths(table[key], steps[1:], folder)
            else:
                table[key] = anchored(table[key])


def explain(error: ValidationError) -> str:
    return "\n".join(map(explain_one, error.errors()))


def explain_one(fault: ErrorDetails) -> str:
    key = ".".join(map(str, fault["loc"]))
    if fault["type"] != "extra_forbidden":
        return f"{key} = {fault['input']!r}: {fault['msg'].lower()}."
    known = known_keys(Recipe)
    last = str(fault["loc"][-1])
    elsewhere = [name for name in known if name.endswith(f".{last}") or name == last]
    near = elsewhere or difflib.get_close_matches(key, known, n=1)
    return f"unknown key {key!r}. " + (
        f"Did you mean {near[0]!r}?" if near else f"The keys are: {', '.join(known)}."
    )


def known_keys(model: type[BaseModel], prefix: str = "") -> list[str]:
    keys = []
    for name, field in model.model_fields.items():
        keys.append(prefix + name)
        if isinstance(field.default, BaseModel):
            keys += known_keys(type(field.default), f"{prefix}{name}.")
    return keys
