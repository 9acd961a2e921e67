"""The rules, compiled. Moves change a position in place and are taken to be legal."""

from getaway.core.jit import jit
from getaway.core.routines import LEAN, routine
from getaway.safehouse.bots.kernel.chance import below
from getaway.safehouse.bots.kernel.layout import (
    ALL_DICE,
    CHANCE,
    COLOURED,
    COLOURS,
    CONTINUE,
    DETAIL,
    DICE,
    DIGITS,
    DONE,
    ENDING,
    EQUAL,
    FIELD_BITS,
    FIELD_SHIFT,
    FINISHED,
    HELPING,
    HIGHEST,
    IGNORE,
    KEEP,
    KIND_SHIFT,
    LOST,
    ORDER_SHIFT,
    POWERS,
    PURSUER,
    RECALL,
    REROLL,
    ROLLING,
    SEAT_SHIFT,
    STRICT,
    THROW,
    THROWING,
    UNTHROWN,
    WHITE,
    WHITES_SHIFT,
    WON,
    WRITE,
    WRITING,
    Array,
    Record,
)

OUT_OF_REACH = 1000
_FIRST_COLOUR = tuple((colours & -colours).bit_length() - 1 for colours in range(1 << COLOURS))


@routine(forceinline=True)
def number_at(row: int, field: int) -> int:
    return row >> (FIELD_BITS * field) & (1 << FIELD_BITS) - 1


@routine
def bounds(rule: int, length: int, row: int, field: int) -> tuple[int, int]:
    """The lowest and the highest number that the row allows in an empty field."""
    low, high = 1, HIGHEST
    margin = 1 if rule == STRICT else 0
    for other in range(length):
        number = number_at(row, other)
        if number:
            if rule == EQUAL:
                return number, number
            if other > field:
                return low, number - margin
            low = number + margin
    return low, high


@routine
def empty_fields(length: int, row: int) -> int:
    count = 0
    for field in range(length):
        count += number_at(row, field) == 0
    return count


@routine
def open_orders(board: Record, position: Record, seat: int) -> int:
    count = 0
    for order in range(board.orders[seat]):
        row = position.rows[seat, order]
        count += row != board.blank[seat, order] and empty_fields(board.length[seat, order], row) > 0
    return count


@routine(forceinline=True)
def pays_for_orders(board: Record, place: int) -> bool:
    """Whether the open orders of a seat on this field count for a recall."""
    return bool(board.safe_orders_count or place < board.goal)


@routine
def recall_cost_of(board: Record, position: Record, seat: int) -> int:
    return open_orders(board, position, seat) if pays_for_orders(board, position.place[seat]) else 0


@routine
def recall_cost(board: Record, position: Record) -> int:
    cost = 0
    for seat in range(position.players):
        cost = max(cost, recall_cost_of(board, position, seat))
    return cost


@routine
def last_place(board: Record, position: Record) -> int:
    """Where the pursuer would catch someone."""
    place = OUT_OF_REACH
    for seat in range(position.players):
        if position.place[seat] < board.goal:
            place = min(place, position.place[seat])
    return place


@routine
def pursuers_shown(position: Record) -> int:
    count = 0
    for die in range(DICE):
        count += position.faces[die] == PURSUER
    return count


@routine
def colour_sum(position: Record, colour: int) -> int:
    """The sum that a colour's dice show; 0 if no number."""
    total: int = position.faces[2 * colour] % PURSUER + position.faces[2 * colour + 1] % PURSUER
    return total


@routine
def unspent_colours(position: Record, seat: int) -> int:
    """A bit for each sum that a seat may still write."""
    colours = 0
    for colour in range(COLOURS):
        if colour_sum(position, colour) and not position.spent[seat] & (1 << colour | FINISHED):
            colours |= 1 << colour
    return colours


@routine
def white_sum(position: Record, spent: int, whites: int) -> int:
    """What these white dice add, or -1 if they are not to be had."""
    first, second = position.faces[2 * WHITE] % PURSUER, position.faces[2 * WHITE + 1] % PURSUER
    if spent >> WHITES_SHIFT & 1:
        first = 0
    if spent >> WHITES_SHIFT & 2:
        second = 0
    if (whites & 1 and not first) or (whites & 2 and not second):
        return -1
    total: int = (whites & 1) * first + (whites >> 1) * second
    return total


@jit(**LEAN)
def start(board: Record, position: Record, players: int) -> None:
    position.players = players
    position.phase = THROWING
    position.roller = 0
    position.pursuer = board.pursuer + 1
    position.ignores = board.ignores
    position.rerolls = board.rerolls
    position.left = ALL_DICE
    for die in range(DICE):
        position.faces[die] = UNTHROWN
    for seat in range(players):
        position.place[seat] = board.start + board.head_starts[seat]
        position.chameleons[seat] = board.chameleons[players - 1]
        position.spent[seat] = 0
        for order in range(board.orders[seat]):
            position.rows[seat, order] = board.blank[seat, order]


@jit(**LEAN)
def list_throws(position: Record, moves: Array) -> int:
    count = 1
    moves[0] = THROW << KIND_SHIFT | position.roller << SEAT_SHIFT
    for colour in range(COLOURS + 1):
        if colour == WHITE:  # white dice never go alone, so the empty throw goes before they join
            count -= 1
            moves[0] = moves[count]
        without = count
        for dice in range(1, DIGITS[position.left, colour] + 1):
            for index in range(without):
                moves[count] = moves[index] + dice * POWERS[colour]
                count += 1
    return count


@routine
def list_help(position: Record, moves: Array) -> int:
    roller = position.roller << SEAT_SHIFT
    count = 1
    moves[0] = REROLL << KIND_SHIFT | roller
    for die in range(DICE if position.rerolls else 0):
        if position.faces[die] != UNTHROWN:
            twin = 1 << (die - 1) if die % 2 and position.faces[die] == position.faces[die - 1] else 0
            for index in range(count):
                if moves[index] & twin == twin:
                    moves[count] = moves[index] | 1 << die
                    count += 1
    moves[0] = KEEP << KIND_SHIFT | roller
    if position.ignores and pursuers_shown(position):
        moves[count] = IGNORE << KIND_SHIFT | roller
        count += 1
    return count


@routine
def list_writes(board: Record, position: Record, seat: int, moves: Array, count: int) -> int:
    """Add a seat's writes behind the first `count` moves."""
    spent = position.spent[seat]
    usable = unspent_colours(position, seat)
    sums = (colour_sum(position, 0), colour_sum(position, 1), colour_sum(position, 2), colour_sum(position, 3))
    first, second = white_sum(position, spent, 1), white_sum(position, spent, 2)
    extras = (0, first, -1 if second == first else second, white_sum(position, spent, 3))
    for order in range(board.orders[seat] if usable else 0):
        row, length = position.rows[seat, order], board.length[seat, order]
        low = high = 0  # They hold from one filled field to the next, and 0 says that they are not yet known.
        for field in range(length):
            colours = usable if position.chameleons[seat] else usable & 1 << board.colour[seat, order, field]
            if number_at(row, field):
                low = 0
                continue
            if colours and not low:
                low, high = bounds(board.rule[seat, order], length, row, field)
            write = WRITE << KIND_SHIFT | seat << SEAT_SHIFT | field << FIELD_SHIFT | order << ORDER_SHIFT
            while colours:
                colour = _FIRST_COLOUR[colours]
                colours &= colours - 1
                total = sums[colour]
                for whites in range(4):
                    # Written in any case and kept by counting it, since a branch here could not be predicted.
                    moves[count] = write | whites << WHITES_SHIFT | 1 << colour
                    count += (extras[whites] >= 0) & (low <= total + extras[whites]) & (total + extras[whites] <= high)
    return count


@routine
def list_writing(board: Record, position: Record, seat: int, moves: Array, count: int) -> int:
    """Add all that a seat may do while the sums are written."""
    if position.spent[seat] & FINISHED:
        return count
    count = list_writes(board, position, seat, moves, count)
    moves[count] = DONE << KIND_SHIFT | seat << SEAT_SHIFT
    return count + 1


@routine
def list_moves(board: Record, position: Record, moves: Array) -> int:
    """Fill `moves` with the moves of all seats, and count them."""
    if position.phase == THROWING:
        return list_throws(position, moves)
    if position.phase == HELPING:
        return list_help(position, moves)
    count = 0
    if position.phase == WRITING:
        for seat in range(position.players):
            count = list_writing(board, position, seat, moves, count)
    elif position.phase == ENDING:
        moves[0] = RECALL << KIND_SHIFT | position.roller << SEAT_SHIFT
        moves[1] = CONTINUE << KIND_SHIFT | position.roller << SEAT_SHIFT
        count = 2 if position.left % COLOURED else 1
    return count


@routine
def chase(board: Record, position: Record, steps: int) -> None:
    catch = last_place(board, position)
    position.pursuer = min(position.pursuer + steps, catch)
    if position.pursuer == catch:
        position.phase = LOST


@routine
def write(board: Record, position: Record, move: int) -> None:
    seat, order, field = move >> SEAT_SHIFT & 3, move >> ORDER_SHIFT & 15, move >> FIELD_SHIFT & 15
    number = white_sum(position, position.spent[seat], move >> WHITES_SHIFT & 3)
    for colour in range(COLOURS):
        if move >> colour & 1:
            number += colour_sum(position, colour)
            position.chameleons[seat] -= colour != board.colour[seat, order, field]
    position.spent[seat] |= move & board.used_up
    position.rows[seat, order] |= number << (FIELD_BITS * field)
    if not empty_fields(board.length[seat, order], position.rows[seat, order]):
        position.place[seat] = min(position.place[seat] + board.steps[seat, order], board.goal)
        if last_place(board, position) == OUT_OF_REACH:
            position.phase = WON


@jit(**LEAN)
def play(board: Record, position: Record, move: int) -> None:
    kind, detail = move >> KIND_SHIFT, move & DETAIL
    if kind == WRITE:
        write(board, position, move)
    elif kind == DONE:
        position.spent[move >> SEAT_SHIFT & 3] |= FINISHED
        position.phase = ENDING
        for seat in range(position.players):
            if not position.spent[seat] & FINISHED:
                position.phase = WRITING
    elif kind == THROW:
        position.phase = CHANCE
        position.left -= detail
        for die in range(DICE):
            position.faces[die] = ROLLING if die % 2 < DIGITS[detail, die // 2] else UNTHROWN
    elif kind == REROLL:
        position.phase = CHANCE
        position.rerolls -= 1
        for die in range(DICE):
            if detail >> die & 1:
                position.faces[die] = ROLLING
    elif kind == IGNORE:
        position.phase = WRITING
        position.ignores -= 1
    elif kind == KEEP:
        position.phase = WRITING
        chase(board, position, pursuers_shown(position))
    else:
        position.phase = THROWING
        if kind == RECALL:
            position.left = ALL_DICE
        chase(board, position, 1 + (recall_cost(board, position) if kind == RECALL else 0))
        position.roller = (position.roller + 1) % position.players
        for seat in range(position.players):
            position.spent[seat] = 0
        for die in range(DICE):
            position.faces[die] = UNTHROWN


@routine
def roll(position: Record, rng: Record) -> None:
    position.phase = HELPING
    for die in range(DICE):
        if position.faces[die] == ROLLING:
            position.faces[die] = 1 + below(rng, PURSUER)
