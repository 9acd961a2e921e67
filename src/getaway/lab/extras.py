"""Libraries that only some runs need."""

from importlib import import_module
from typing import Any

from getaway.core.errors import GetawayError


def require(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        advice = f'{error.name} is not installed; in a clone of Getaway, run: pip install ".[{extra}]"'
        raise GetawayError(advice, "missing_extra") from None
