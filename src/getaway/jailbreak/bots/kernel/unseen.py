"""Card counting: how many of the cards that a seat cannot see would stop or free a figure."""

import numpy as np

from getaway.core.routines import routine
from getaway.jailbreak.bots.kernel.layout import MAX_CARDS, Record, wide

GRADES = 20
UNKNOWN = 255

UNSEEN = np.dtype(
    [
        ("count", np.int64),
        ("cards", np.uint8, MAX_CARDS),
        ("danger", np.uint8, 2),  # the share that stops any figure, entering upright and entering sideways
        ("shares", np.uint8, 2 * 6 * 64),  # stopping and freeing, by entry and exits, each worked out when first asked
    ],
    align=True,
)


@routine(forceinline=True)
def _grade(part: int, whole: int) -> int:
    """A share as a number under GRADES, in finer steps up to three eighths."""
    share = (part * 32 + whole // 2) // max(whole, 1)
    return min(share, 9 + share // 4 + (share > 30))


@routine
def count_cards(pos: Record, viewer: int, unseen: Record) -> None:
    count = pos.deck_size
    for index in range(count):
        unseen.cards[index] = pos.deck[index]
    for role in range(pos.players):
        if role != viewer:
            for slot in range(pos.hand_sizes[role]):
                unseen.cards[count] = pos.hands[role, slot]
                count += 1
    unseen.count = count
    for sideways in range(2):
        stopping = wide(0)
        for index in range(count):
            stopping += pos.traits[unseen.cards[index]] >> sideways & 1
        unseen.danger[sideways] = _grade(stopping, count)
    for index in range(len(unseen.shares)):
        unseen.shares[index] = UNKNOWN


@routine(forceinline=True)
def stopping_share(pos: Record, unseen: Record, entry: int, stopping: int) -> int:
    """The cards that, one way up, lead from `entry` to none but these exits."""
    slot = entry * 64 + stopping
    if unseen.shares[slot] == UNKNOWN:
        found = wide(0)
        for index in range(unseen.count):
            card = unseen.cards[index]
            found += (pos.faces[card, 0, entry] & ~stopping == 0) | (pos.faces[card, 1, entry] & ~stopping == 0)
        unseen.shares[slot] = _grade(found, unseen.count)
    return wide(unseen.shares[slot])


@routine(forceinline=True)
def freeing_share(pos: Record, unseen: Record, entry: int, freeing: int) -> int:
    """The cards that, one way up, lead from `entry` to any of these exits."""
    if freeing == 0:
        return 0
    slot = (6 + entry) * 64 + freeing
    if unseen.shares[slot] == UNKNOWN:
        found = wide(0)
        for index in range(unseen.count):
            card = unseen.cards[index]
            found += (pos.faces[card, 0, entry] | pos.faces[card, 1, entry]) & freeing != 0
        unseen.shares[slot] = _grade(found, unseen.count)
    return wide(unseen.shares[slot])
