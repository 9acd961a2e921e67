"""House rules in one line of text, such as "hand=4, margin=3": as commands take them, and as they show them."""

import re

from getaway.core.errors import GetawayError, as_written, shorten
from getaway.core.protocol import GameKind, GameSet, Json

_SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def spelled(rules: Json) -> list[str]:
    return [f"{key}={as_written(value).strip('[]').replace(' ', '')}" for key, value in rules.items()]


def title(game_set: GameSet) -> str:
    """A set's name, with the house rules that are on."""
    rules = spelled(game_set.house_rules)
    return f"{game_set.name} with {', '.join(rules)}" if rules else game_set.name


def parse_rules(kind: GameKind, *texts: str) -> Json:
    """What `kind.choose_set` takes and checks. A colon may stand for the equals sign, and a space for a comma."""
    rules: Json = {}
    text = re.sub(r"\s*[=:]\s*", "=", " ".join(texts).lower())
    for part in filter(None, re.split(r"[\s,;]+(?=[a-z]|$)", text.strip())):
        name, equals, value = part.partition("=")
        key = name.replace("-", "_")
        if key in rules:
            raise GetawayError(f"the house rule {shorten(key)} is given twice")
        rules[key] = parse_value(kind, key, value) if equals else True
    return rules


def parse_value(kind: GameKind, key: str, text: str) -> object:
    """A value of the type that the rule takes, or else the text itself, which the set then refuses."""
    wanted = next((rule.type for rule in kind.house_rules(kind.standard_set()) if rule.key == key), None)
    if wanted == "switch":
        return _SWITCH.get(text.lower(), text)
    words = re.split(r"[\s,]+", text.strip("[] "))
    numbers = [int(word) if re.fullmatch(r"[+-]?[0-9]{1,6}", word) else word for word in words]
    if wanted == "seats":
        return numbers + [0] * (4 - len(numbers))
    return numbers[0] if len(numbers) == 1 else text
