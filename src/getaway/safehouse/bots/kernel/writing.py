"""The search for a throw's best writes.

For each seat, dynamic programming over its orders combines their options into the plan with the highest estimate for
each cost and number of open orders, and the network scores the promising ones. The seats are tied together only by the
end of the turn: all share the choice between continuing and recalling, and a recall costs what the most open sheet
costs. So each seat keeps a finalist for every ending and number of open orders, and `join_plans` picks among these.
"""

import math

import numpy as np

from getaway.core.routines import routine
from getaway.safehouse.bots.kernel.cache import add_order, score
from getaway.safehouse.bots.kernel.features import pack_shared, pack_track
from getaway.safehouse.bots.kernel.layout import (
    ALL_DICE,
    COLOURED,
    COLOURS,
    DETAIL,
    FIELD_BITS,
    FIELD_SHIFT,
    KIND_SHIFT,
    ORDER_SHIFT,
    ORDERS,
    SEAT_SHIFT,
    SEATS,
    SPENDS,
    WHITES_SHIFT,
    WRITE,
    Record,
)
from getaway.safehouse.bots.kernel.network import HIDDEN
from getaway.safehouse.bots.kernel.options import COSTS, PLAN_BITS, UNSEEN, list_options, slack
from getaway.safehouse.bots.kernel.rules import colour_sum, empty_fields, pays_for_orders, white_sum

_FINALISTS = 2 * (ORDERS + 1)  # twice the open orders, plus 1 for a recall
_STATES = (ORDERS + 1) * COSTS  # the open orders times `COSTS`, plus the cost

PLANS = np.dtype(
    [
        ("hidden", "f4", (SEATS, _FINALISTS, HIDDEN)),
        ("trial", "f4", HIDDEN),
        ("score", "f8", (SEATS, _FINALISTS)),
        ("plan", "i8", (SEATS, _FINALISTS)),
        ("place", "i8", (SEATS, _FINALISTS)),
        ("chameleons", "i8", (SEATS, _FINALISTS)),
        # The states reached, twice: as they are, and as they were before the present order.
        ("state", "i8", _STATES),
        ("state_gain", "f8", (2, _STATES)),
        ("state_plan", "i8", (2, _STATES)),
        ("state_chameleons", "i8", (2, _STATES)),
        ("index_of", "i8", _STATES),
        ("top_gain", "f8", ORDERS + 1),
        # All that the last search of a sheet scored.
        ("auditions", "i8"),
        ("audition_plan", "i8", 2 * _STATES),
        ("audition_recall", "i8", 2 * _STATES),
        ("audition_score", "f8", 2 * _STATES),
        ("digest", "i8", SEATS),  # of all that a seat's finalists depend on; 0 if unknown
        ("pick", "i8", SEATS),
        ("best", "i8", SEATS),  # each seat's part of the team's plan
        ("recall", "i8"),
    ],
    align=True,
)


@routine(forceinline=True)
def write_of(plan: int, seat: int, colour: int) -> int:
    """A plan's move with one colour, or 0."""
    detail = plan >> PLAN_BITS * colour & DETAIL
    return WRITE << KIND_SHIFT | seat << SEAT_SHIFT | detail if detail else 0


@routine
def _next_turn(position: Record, recall: int, most_opened: int) -> int:
    pursuer = position.pursuer + 1 + recall * most_opened
    left = ALL_DICE if recall else position.left
    return pack_shared(position.players, pursuer, position.ignores, position.rerolls, left)


@routine
def _combine(plans: Record, options: Record, count: int, states: int, chameleons: int) -> int:
    """Let each state go on with each of one order's options, and count the states."""
    for index in range(states):
        plans.state_gain[1, index] = plans.state_gain[0, index]
        plans.state_plan[1, index] = plans.state_plan[0, index]
        plans.state_chameleons[1, index] = plans.state_chameleons[0, index]
    known = states
    for option in range(count):
        cost, spare = options.cost[option], chameleons - options.chameleons[option]
        for index in range(known):
            if (plans.state[index] & cost & SPENDS != 0) | (plans.state_chameleons[1, index] > spare):
                continue
            state = (plans.state[index] | cost) + options.opens[option] * COSTS
            gain = plans.state_gain[1, index] + options.gain[option]
            target = plans.index_of[state]
            if target >= states or plans.state[target] != state:  # `index_of` is never cleared
                target = plans.index_of[state] = states
                plans.state[target] = state
                states += 1
            elif gain <= plans.state_gain[0, target]:
                continue
            plans.state_gain[0, target] = gain
            plans.state_plan[0, target] = plans.state_plan[1, index] | options.plan[option]
            plans.state_chameleons[0, target] = plans.state_chameleons[1, index] + options.chameleons[option]
    return states


@routine
def _audition(
    plans: Record,
    survey: Record,
    cache: Record,
    network: Record,
    board: Record,
    position: Record,
    seat: int,
    index: int,
) -> None:
    """Score a state's plan with both endings, and keep it where it is the best so far."""
    plan, opened = plans.state_plan[0, index], plans.state[index] // COSTS
    place, chameleons = position.place[seat], position.chameleons[seat] - plans.state_chameleons[0, index]
    for unit in range(HIDDEN):
        plans.trial[unit] = survey.hidden[seat, unit]
    rest = plan
    while rest:
        order, row = -1, 0
        for colour in range(COLOURS):
            write = write_of(rest, seat, colour)
            if write and (order < 0 or order == write >> ORDER_SHIFT & 15):
                order = write >> ORDER_SHIFT & 15
                number = colour_sum(position, colour) + white_sum(
                    position, position.spent[seat], write >> WHITES_SHIFT & 3
                )
                row |= number << FIELD_BITS * (write >> FIELD_SHIFT & 15)
                rest &= ~(DETAIL << PLAN_BITS * colour)
        row |= position.rows[seat, order]
        add_order(cache, network, board, seat, order, position.rows[seat, order], -1.0, plans.trial)
        if empty_fields(board.length[seat, order], row):
            add_order(cache, network, board, seat, order, row, 1.0, plans.trial)
        else:
            place = min(place + board.steps[seat, order], board.goal)
    if not pays_for_orders(board, place):
        opened = 0
    most = max(opened, survey.others_open[seat])
    for recall in range(0 if position.left % COLOURED else 1, 2):
        track = pack_track(_next_turn(position, recall, most), seat, place, chameleons, opened, most)
        # The estimate settles ties, as between the plans of a player who is safe, or caught whatever they write.
        value = score(cache, network, board, plans.trial, track) + 1e-6 * plans.state_gain[0, index]
        plans.audition_plan[plans.auditions], plans.audition_recall[plans.auditions] = plan, recall
        plans.audition_score[plans.auditions] = value
        plans.auditions += 1
        finalist = 2 * opened + recall
        if value > plans.score[seat, finalist]:
            plans.score[seat, finalist], plans.plan[seat, finalist] = value, plan
            plans.place[seat, finalist], plans.chameleons[seat, finalist] = place, chameleons
            for unit in range(HIDDEN):
                plans.hidden[seat, finalist, unit] = plans.trial[unit]


@routine
def search_sheet(
    plans: Record,
    options: Record,
    survey: Record,
    cache: Record,
    network: Record,
    board: Record,
    position: Record,
    seat: int,
) -> None:
    """After `survey_sheet`: find a seat's finalists."""
    plans.digest[seat] = plans.auditions = 0
    states = 1
    plans.state[0] = survey.open[seat] * COSTS
    plans.index_of[plans.state[0]] = 0
    plans.state_gain[0, 0], plans.state_plan[0, 0], plans.state_chameleons[0, 0] = 0, 0, 0
    for order in range(board.orders[seat]):
        count = list_options(options, survey, cache, network, board, position, seat, order)
        if count:
            cache.work += count * states // 2
            states = _combine(plans, options, count, states, position.chameleons[seat])
    for opened in range(ORDERS + 1):
        plans.top_gain[opened] = plans.score[seat, 2 * opened] = plans.score[seat, 2 * opened + 1] = UNSEEN
    for index in range(states):
        opened = plans.state[index] // COSTS
        plans.top_gain[opened] = max(plans.top_gain[opened], plans.state_gain[0, index])
    for opened in range(ORDERS):
        plans.top_gain[opened + 1] = max(plans.top_gain[opened + 1], plans.top_gain[opened])
    for index in range(states):
        if plans.state_gain[0, index] + slack(options) >= plans.top_gain[plans.state[index] // COSTS]:
            _audition(plans, survey, cache, network, board, position, seat, index)


@routine
def join_plans(plans: Record, cache: Record, network: Record, board: Record, position: Record) -> float:
    """Pick the team's plan from all seats' finalists, and give its chance to win.

    The pursuer and the help fields need not be as they were in the search, so other choices of help share its work.
    """
    least = most = 0
    for seat in range(position.players):
        fewest = ORDERS
        for opened in range(ORDERS + 1):
            if plans.score[seat, 2 * opened + 1] > UNSEEN:
                fewest, most = min(fewest, opened), max(most, opened)
        least = max(least, fewest)
    lowest = math.inf
    for recall in range(0 if position.left % COLOURED else 1, 2):
        for limit in range(least, most + 1):
            shared = _next_turn(position, recall, limit)
            odds = 0.0
            reached = False
            for seat in range(position.players):
                best = UNSEEN
                for finalist in range(recall, 2 * limit + 2, 2):
                    if plans.score[seat, finalist] > UNSEEN:
                        place, chameleons = plans.place[seat, finalist], plans.chameleons[seat, finalist]
                        track = pack_track(shared, seat, place, chameleons, finalist // 2, limit)
                        value = score(cache, network, board, plans.hidden[seat, finalist], track)
                        if value > best:
                            best, plans.pick[seat] = value, finalist
                odds += math.exp(-best)
                reached |= plans.pick[seat] // 2 == limit
                if odds >= lowest:
                    break
            if reached and odds < lowest:
                lowest, plans.recall = odds, recall
                for seat in range(position.players):
                    plans.best[seat] = plans.plan[seat, plans.pick[seat]]
    return 1 / (1 + lowest)
