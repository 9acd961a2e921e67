"""The ways to write a throw's sums into one order.

A *plan* is a set of writes in one integer: for each colour `PLAN_BITS` bits hold a write's detail, or 0. Its *cost* is
what it uses up: the bits of its sums and white dice, and `CHAMELEON` if it needs any.
"""

import numpy as np

from getaway.core.routines import routine
from getaway.safehouse.bots.kernel.features import IMPOSSIBLE, SURPRISES, next_gap
from getaway.safehouse.bots.kernel.layout import (
    COLOURS,
    EQUAL,
    FIELD_BITS,
    FIELD_SHIFT,
    FIELDS,
    ORDER_SHIFT,
    SEAT_SHIFT,
    SPENDS,
    STRICT,
    WHITES_SHIFT,
    Record,
)
from getaway.safehouse.bots.kernel.rules import bounds, colour_sum, empty_fields, number_at, unspent_colours, white_sum
from getaway.safehouse.bots.kernel.survey import row_worth

PLAN_BITS = SEAT_SHIFT
CHAMELEON = SPENDS + 1
COSTS = 2 * CHAMELEON
UNSEEN = -1e9
_DRAFTS = 8192
_SPOILT = 1.25  # a quick search skips a write that makes its order this much less likely to fill, in nats
_SAFE_WRITE = 0.1
_DRAFT_WORK = 8
_SUMS = np.array([(cost & 15).bit_count() for cost in range(COSTS)])

OPTIONS = np.dtype(
    [
        ("thorough", "i8"),
        ("may_leave", "i8"),
        ("draft_row", "i8", _DRAFTS),
        ("draft_plan", "i8", _DRAFTS),
        ("draft_cost", "i1", _DRAFTS),
        ("draft_chameleons", "i1", _DRAFTS),
        ("draft_last", "i1", _DRAFTS),  # the rightmost field written
        ("best_draft", "i8", COSTS),
        ("best_gain", "f8", COSTS),
        ("plan", "i8", COSTS),
        ("cost", "i8", COSTS),
        ("chameleons", "i8", COSTS),
        ("opens", "i8", COSTS),
        ("gain", "f8", COSTS),
    ],
    align=True,
)


@routine(forceinline=True)
def slack(options: Record) -> float:
    """How far behind the best an estimate may lie and still be looked at."""
    return 1.0 if options.thorough else 0.3


@routine
def _draft(
    options: Record, board: Record, position: Record, seat: int, order: int, colours: int, chameleons: int
) -> int:
    """List the legal sets of writes that do not spoil the order, field by field. Draft 0 writes nothing.

    One that spends a chameleon passes over at most `options.may_leave` fields.
    """
    rule, length, row = board.rule[seat, order], board.length[seat, order], position.rows[seat, order]
    margin = 1 if rule == STRICT else 0
    spent = position.spent[seat]
    extras = (0, white_sum(position, spent, 1), white_sum(position, spent, 2), white_sum(position, spent, 3))
    if board.used_up != SPENDS and extras[1] == extras[2]:  # like dice that are not used up need no telling apart
        extras = (0, extras[1], -1, extras[3])
    tolerance = _SPOILT
    if options.thorough:
        tolerance = IMPOSSIBLE if empty_fields(length, row) <= _SUMS[colours] else 3 * _SPOILT
    options.draft_row[0], options.draft_last[0] = row, -1
    count, passed = 1, -1
    first, end = next_gap(length, row, 0)
    while first < length:
        gap_low, gap_high = bounds(rule, length, row, first)
        for field in range(first, end):
            own = board.colour[seat, order, field]
            passed += 1
            if not (chameleons or colours >> own & 1):
                continue
            for draft in range(count):
                cost, last, used = options.draft_cost[draft], options.draft_last[draft], options.draft_chameleons[draft]
                tight = passed - _SUMS[cost] <= options.may_leave
                free = colours & ~cost & (15 if (used < chameleons) & tight else 1 << own)
                if not free or (used and not tight) or count > _DRAFTS - 4 * COLOURS:
                    continue
                start, low, high = first, gap_low, gap_high
                if last >= first:
                    start, low = last + 1, number_at(options.draft_row[draft], last) + margin
                    high = low if rule == EQUAL else high
                limit = min(SURPRISES[rule, end - start, low, high] + tolerance, IMPOSSIBLE)
                for colour in range(COLOURS):
                    for whites in range(4 if free >> colour & 1 else 0):
                        number = colour_sum(position, colour) + extras[whites]
                        if (
                            (extras[whites] < 0)
                            | (cost >> WHITES_SHIFT & whites != 0)
                            | (number < low)
                            | (number > high)
                        ):
                            continue
                        before = SURPRISES[rule, field - start, number if rule == EQUAL else low, number - margin]
                        behind = SURPRISES[rule, end - field - 1, number + margin, number if rule == EQUAL else high]
                        if before + behind < limit:
                            spends = whites << WHITES_SHIFT | 1 << colour
                            write = field << FIELD_SHIFT | order << ORDER_SHIFT | spends
                            options.draft_row[count] = options.draft_row[draft] | number << FIELD_BITS * field
                            options.draft_plan[count] = options.draft_plan[draft] | write << PLAN_BITS * colour
                            options.draft_cost[count] = (
                                cost | spends & board.used_up | (CHAMELEON if colour != own else 0)
                            )
                            options.draft_chameleons[count] = used + (colour != own)
                            options.draft_last[count] = field
                            count += 1
        first, end = next_gap(length, row, end)
    return count


@routine
def list_options(
    options: Record,
    survey: Record,
    cache: Record,
    network: Record,
    board: Record,
    position: Record,
    seat: int,
    order: int,
) -> int:
    """Find the best plan within one order for each cost, unless a cheaper one does as well, and count them."""
    row, colours = position.rows[seat, order], unspent_colours(position, seat)
    empty, begun = empty_fields(board.length[seat, order], row), row != board.blank[seat, order]
    safe = position.place[seat] >= board.goal
    if not (empty and colours) or (safe and not (begun and board.safe_orders_count)):
        return 0
    chameleons = position.chameleons[seat]
    options.may_leave = FIELDS if options.thorough else int(begun)
    if not options.thorough:  # chameleons cause most of the work, and seldom pay unless they all but finish an order
        chameleons = min(chameleons, 1 if empty - options.may_leave <= _SUMS[colours] else 0)
    drafts = _draft(options, board, position, seat, order, colours, chameleons)
    cache.work += _DRAFT_WORK * (drafts + empty)
    if drafts == 1:
        return 0
    for cost in range(COSTS):
        options.best_gain[cost] = UNSEEN
    options.best_gain[0] = 0 if begun else UNSEEN
    count = 0
    for draft in range(1, drafts):
        cost = options.draft_cost[draft]
        if cost & CHAMELEON and empty - _SUMS[cost] > options.may_leave:
            continue
        if _SUMS[cost] == empty:
            gain = survey.finish_gain[seat, order]
        elif safe:  # all that a safe player can do for the team is to work off open orders
            gain = _SAFE_WRITE * _SUMS[cost]
        else:
            gain = row_worth(survey, cache, network, board, seat, order, options.draft_row[draft])
            gain -= survey.worth[seat, order]
        gain += options.draft_chameleons[draft] * survey.chameleon_gain[seat]
        if options.best_gain[cost] == UNSEEN:
            options.cost[count] = cost
            count += 1
        if gain > options.best_gain[cost]:
            options.best_gain[cost], options.best_draft[cost] = gain, draft
    kept = 0
    for index in range(count):
        cost = options.cost[index]
        finishes = _SUMS[cost] == empty
        rival = UNSEEN if finishes else 0.0
        for bit in range(WHITES_SHIFT if finishes else 0, WHITES_SHIFT + 3):
            rival = max(rival, options.best_gain[cost & ~(1 << bit)] if cost >> bit & 1 else UNSEEN)
        if options.best_gain[cost] + (slack(options) if options.thorough and not finishes else 0) > rival:
            draft = options.best_draft[cost]
            options.cost[kept], options.gain[kept] = cost, options.best_gain[cost]
            options.plan[kept], options.chameleons[kept] = options.draft_plan[draft], options.draft_chameleons[draft]
            options.opens[kept] = (0 if finishes else 1) - begun
            kept += 1
    return kept
