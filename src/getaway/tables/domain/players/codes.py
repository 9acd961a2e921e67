"""The codes with which a device joins a player. They are read from paper, so case, gaps and look-alikes are ignored."""

import secrets
from datetime import timedelta

from getaway.tables.domain.tokens import Key, key_of

SHORT, LONG = 8, 24
"""Characters of five bits. Nobody guesses a long code; the limits below guard a short one."""
PAIRING_TIME = timedelta(minutes=10)
WRONG_FROM_ONE, WRONG_FROM_ALL = 5, 200
"""Wrong codes within the pairing time, from one address and from all together."""

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_GROUP = 4


def new_code(length: int) -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(_GROUP)) for _ in range(length // _GROUP))


def is_short(code: str) -> bool:
    return len(_plain(code)) <= SHORT


def key_of_code(code: str, secret: str) -> Key:
    return key_of(f"code {secret} {_plain(code)}")


def _plain(code: str) -> str:
    return "".join(filter(str.isalnum, code)).upper().translate(_LOOK_ALIKES)
