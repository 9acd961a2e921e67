"""Tokens and ids. A token goes to its owner alone; the server keeps only its hash, the key."""

import secrets
from base64 import b32encode
from hashlib import sha256
from typing import NewType

Key = NewType("Key", str)
"""Tables know a player by the key of their first device, whichever device asks."""

TABLE_ID_LENGTH = 12


def new_token() -> str:
    return secrets.token_urlsafe(32)


def key_of(token: str) -> Key:
    # A token has 256 random bits, so a slow or salted hash would add nothing.
    return Key(_hash(token).hex())


def digest(*parts: object) -> str:
    """A short, harmless stand-in for values that a client chose."""
    return _hash(repr(parts))[:12].hex()


def table_id(*origin: object) -> str:
    """A random id, or always the same one for the same origin, which must hold a secret."""
    data = _hash(repr(origin)) if origin else secrets.token_bytes()
    return b32encode(data).decode().lower()[:TABLE_ID_LENGTH]


def _hash(text: str) -> bytes:
    return sha256(text.encode(errors="surrogatepass")).digest()
