"""Makes a reason of what a move does and what speaks for it."""

from collections.abc import Iterable

from getaway.texts import Phrase, sentences

_ROOM = 160
"""In letters: three lines on a phone."""


def explain(deed: Phrase, merits: Iterable[Phrase], rivals_merits: Iterable[Phrase]) -> Phrase:
    """The deed, its weightiest merit, and one more that there is room for: if possible, one that the rival lacks."""
    own, shared = list(merits), list(rivals_merits)
    told = [deed, *own[:1]]
    longer = (sentences([*told, merit]) for merit in sorted(own, key=shared.__contains__) if merit not in told)
    return next((reason for reason in longer if max(map(len, reason.values())) <= _ROOM), sentences(told))
