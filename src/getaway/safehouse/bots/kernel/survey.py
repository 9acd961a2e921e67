"""Quick estimates of what a change to one order gains, good for all throws of a turn.

The value network is made linear around the sheet as it is, so that the gains of different orders add up.
"""

import numpy as np

from getaway.core.routines import routine
from getaway.safehouse.bots.kernel.cache import add_order, scatter, score, track_slot
from getaway.safehouse.bots.kernel.features import INPUTS, describe_order, pack_shared, pack_track
from getaway.safehouse.bots.kernel.layout import ALL_DICE, ORDERS, SEATS, Record
from getaway.safehouse.bots.kernel.network import HIDDEN, LEAK
from getaway.safehouse.bots.kernel.rules import empty_fields, open_orders, recall_cost_of

_MEMO = 4096

SURVEY = np.dtype(
    [
        ("hidden", "f4", (SEATS, HIDDEN)),  # without the track's part
        ("slope", "f4", (SEATS, HIDDEN)),
        ("trial", "f4", HIDDEN),
        ("input_worth", "f4", (SEATS, INPUTS)),  # 0 until it is needed
        ("memo_key", "i8", (SEATS, _MEMO)),
        ("memo_worth", "f4", (SEATS, _MEMO)),
        ("worth", "f8", (SEATS, ORDERS)),
        ("finish_gain", "f8", (SEATS, ORDERS)),
        ("chameleon_gain", "f8", SEATS),  # of spending one, so below 0
        ("open", "i8", SEATS),
        ("others_open", "i8", SEATS),
    ],
    align=True,
)


@routine(fastmath=True)
def row_worth(survey: Record, cache: Record, network: Record, board: Record, seat: int, order: int, row: int) -> float:
    key = row << 4 | order
    slot = scatter(key) % _MEMO
    if survey.memo_key[seat, slot] != key:
        total = np.float32(0)
        for index in range(describe_order(board, seat, order, row, cache.inputs, 0)):
            active = cache.inputs[index]
            worth = survey.input_worth[seat, active]
            if worth == 0:
                for unit in range(HIDDEN):
                    worth += survey.slope[seat, unit] * network.value_in[active, unit]
                survey.input_worth[seat, active] = worth
            total += worth
        survey.memo_key[seat, slot], survey.memo_worth[seat, slot] = key, total
    return float(survey.memo_worth[seat, slot])


@routine
def others_open(board: Record, position: Record, seat: int) -> int:
    most = 0
    for other in range(position.players):
        if other != seat:
            most = max(most, recall_cost_of(board, position, other))
    return most


@routine
def survey_sheet(survey: Record, cache: Record, network: Record, board: Record, position: Record, seat: int) -> None:
    """Prepare to search this sheet, with any dice."""
    survey.open[seat], survey.others_open[seat] = open_orders(board, position, seat), others_open(board, position, seat)
    hidden = survey.hidden[seat]
    for unit in range(HIDDEN):
        hidden[unit] = 0
    for order in range(board.orders[seat]):
        add_order(cache, network, board, seat, order, position.rows[seat, order], 1.0, hidden)
    place, chameleons, opened = position.place[seat], position.chameleons[seat], survey.open[seat]
    most = max(opened, survey.others_open[seat])
    pursuer = min(position.pursuer + 1, max(place - 3, 0))
    shared = pack_shared(position.players, pursuer, position.ignores, position.rerolls, ALL_DICE)
    track = pack_track(shared, seat, place, chameleons, opened, most)
    base = score(cache, network, board, hidden, track)
    slot = track_slot(cache, network, board, track)
    for unit in range(HIDDEN):
        survey.slope[seat, unit] = network.value_out[0, unit] * (
            1 if hidden[unit] + cache.part[slot, unit] > 0 else LEAK
        )
    for active in range(INPUTS):
        survey.input_worth[seat, active] = 0
    for slot in range(_MEMO):
        survey.memo_key[seat, slot] = -1
    track = pack_track(shared, seat, place, max(chameleons - 1, 0), opened, most)
    survey.chameleon_gain[seat] = min(score(cache, network, board, hidden, track) - base, 0)
    for order in range(board.orders[seat]):
        row = position.rows[seat, order]
        if empty_fields(board.length[seat, order], row):
            survey.worth[seat, order] = row_worth(survey, cache, network, board, seat, order, row)
            # Finishing is too big a change for the linear estimate.
            for unit in range(HIDDEN):
                survey.trial[unit] = hidden[unit]
            add_order(cache, network, board, seat, order, row, -1.0, survey.trial)
            ahead = min(place + board.steps[seat, order], board.goal)
            closed = opened - (row != board.blank[seat, order])
            track = pack_track(shared, seat, ahead, chameleons, closed, max(closed, survey.others_open[seat]))
            survey.finish_gain[seat, order] = score(cache, network, board, survey.trial, track) - base
