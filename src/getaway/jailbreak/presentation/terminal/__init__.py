"""Jailbreak in a terminal: the picture of a position, and the dialogue at the prompt."""

from pathlib import Path

from getaway.texts import Catalogue, Translate

TEXTS = Catalogue(Path(__file__).parent)


def voice(language: str) -> Translate:
    return TEXTS.translator(language, "jailbreak.terminal.")
