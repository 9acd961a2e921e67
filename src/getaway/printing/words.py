"""What the pages say: the web page's own texts, and over them those that paper needs in another form."""

import json
import re
from importlib.resources import files

LANGUAGES = ("de", "en")
_PLACEHOLDER = re.compile(r"\{(\w+)(?:\?([^|}]*)\|([^}]*))?\}")


class Words:
    """A text holds `{name}` for a value, and `{count?die|dice}` for a choice whose first form is for 1 or true."""

    def __init__(self, game: str, language: str) -> None:
        self.texts: dict[str, str] = {}
        for folder in ("web/static", f"web/static/{game}", "printing", f"{game}/presentation/drawing"):
            self.texts |= json.loads(files("getaway").joinpath(f"{folder}/{language}.json").read_bytes())

    def __call__(self, key: str, /, **values: object) -> str:
        def fill(found: re.Match[str]) -> str:
            name, first, second = found.groups()
            if first is None:
                return str(values[name])
            return first if values[name] == 1 else second

        return _PLACEHOLDER.sub(fill, self.texts[key])
