"""Play by the network alone, one card ahead, and the playouts that are made of it."""

from getaway.core.jit import jit
from getaway.core.routines import LEAN, routine
from getaway.jailbreak.bots.kernel.layout import CELLS, EMPTY, FIGURES, SIDE, STEP, Array, Record, wide
from getaway.jailbreak.bots.kernel.network import value
from getaway.jailbreak.bots.kernel.roads import (
    FAR,
    beyond,
    count_stopped,
    count_waiting,
    find_ends,
    is_waiting,
    peril,
    place,
    run,
    safest_end,
)
from getaway.jailbreak.bots.kernel.turns import (
    below,
    deal_if_due,
    is_over,
    list_moves,
    play,
    redeal_hidden,
    return_card,
    role_of,
    take_card,
)
from getaway.jailbreak.bots.kernel.unseen import count_cards

NOBODY, CONVICTS, POLICE = -1, 0, 1
HASTY_LAYS_A_UNIT = 3
MANY_ENDS = 12
"""Of more ends of a run than this, a search asks the network about none, and takes the safest."""
LEAST_WORK = 4000
"""What a playout may always take, which is several usual ones."""


@routine(forceinline=True)
def _is_spent(workspace: Record) -> bool:
    return bool((workspace.limit > 0) & (workspace.work > workspace.limit))


@routine(forceinline=True)
def _copy_figures(source: Array, target: Array) -> None:
    for figure in range(FIGURES):
        target[figure] = source[figure]


@routine
def _run_safest(pos: Record) -> None:
    runner, end, least = wide(0), wide(0), 2 * FAR
    for figure in range(FIGURES):
        if is_waiting(pos, figure):
            spot = safest_end(pos, figure, wide(pos.figures[figure]))
            risk = peril(pos, figure, spot)
            if risk < least:
                runner, end, least = figure, spot, risk
    run(pos, runner, end)


@routine
def settle(net: Record, workspace: Record, pos: Record) -> float:
    """Make the convicts' runs, the last by the network and any before it by the heuristic, and give the value."""
    while count_waiting(pos) > 1:
        _run_safest(pos)
    for figure in range(FIGURES):
        if is_waiting(pos, figure):
            count = find_ends(pos, figure, wide(pos.figures[figure]))
            if count > MANY_ENDS and workspace.limit > 0 and not workspace.hasty:
                _run_safest(pos)
                break
            for index in range(count):
                workspace.ends[index] = pos.ends[index]
            _copy_figures(pos.figures, workspace.before_run)
            best, least = 0, FIGURES + 1.0
            for index in range(count):
                run(pos, figure, wide(workspace.ends[index]))
                worth = value(net, workspace, pos)
                _copy_figures(workspace.before_run, pos.figures)
                if worth < least:
                    best, least = index, worth
            run(pos, figure, wide(workspace.ends[best]))
            return least
    return value(net, workspace, pos)


@routine
def _try_lay(net: Record, workspace: Record, pos: Record, move: int) -> float:
    card, way, cell = move // (2 * CELLS), move // CELLS & 1, move % CELLS
    extent = pos.left, pos.right, pos.top, pos.bottom
    _copy_figures(pos.figures, workspace.before_lay)
    take_card(pos, card)
    place(pos, card, way, cell)
    worth = settle(net, workspace, pos)
    return_card(pos)
    for end in range(6):
        pos.exits[cell * 8 + end] = EMPTY
    _copy_figures(workspace.before_lay, pos.figures)
    pos.left, pos.right, pos.top, pos.bottom = extent
    return worth


@routine
def _watch(workspace: Record, pos: Record) -> None:
    """Mark the open cells where a card's roads bear on some figure's next two steps."""
    for index in range(pos.open_count):
        workspace.watched[pos.open_cells[index]] = False
    for figure in range(FIGURES):
        if pos.figures[figure] >= 0:
            workspace.watched[pos.figures[figure] >> 3] = True
            for end in range(6):
                if end != pos.figures[figure] & 7:
                    cell = safest_end(pos, figure, beyond(pos.figures[figure] >> 3, end)) >> 3
                    if pos.exits[cell * 8] == EMPTY:
                        workspace.watched[cell] = True
                        for side in range(6):
                            workspace.watched[cell + STEP[side]] = True


@routine
def weigh_lays(net: Record, workspace: Record, pos: Record) -> int:
    """Fill `workspace.moves` and `workspace.values` with the lays worth telling apart, and count them.

    Far from all figures only the card spent and the way the layout grows matter, so one lay stands for its like.
    Once the work is spent, the rest are left out.
    """
    count_cards(pos, role_of(pos, pos.laid), workspace.unseen)
    _watch(workspace, pos)
    count, card, tried = 0, -1, 0
    for index in range(list_moves(pos, workspace.moves)):
        move = wide(workspace.moves[index])
        if move // (2 * CELLS) != card:
            card, tried = move // (2 * CELLS), 0
        if not workspace.watched[move % CELLS]:
            x, y = move % SIDE, move % CELLS // SIDE
            growth = 1 << (x < pos.left) + 2 * (x > pos.right) + 3 * (y < pos.top) + 4 * (y > pos.bottom)
            if tried & growth:
                continue
            tried |= growth
        workspace.moves[count] = move
        workspace.values[count] = _try_lay(net, workspace, pos, move)
        count += 1
        if _is_spent(workspace):
            break
    return count


@routine
def best_lay(workspace: Record, pos: Record, count: int) -> int:
    """The index of the weighed lay that is best for the side to move."""
    sign = 1.0 if pos.laid & 1 else -1.0
    best = 0
    for index in range(count):
        if sign * workspace.values[index] > sign * workspace.values[best]:
            best = index
    return best


@routine
def hasty_lay(net: Record, workspace: Record, pos: Record, rng: Array) -> int:
    """The lay of a player who goes by the heuristic, as the normal bot does."""
    workspace.hasty = True
    count = weigh_lays(net, workspace, pos)
    workspace.hasty = False
    workspace.work += count // HASTY_LAYS_A_UNIT
    ties = below(rng, wide(2**20))  # one draw for any number of lays, so that later deals stay the same for all moves
    for index in range(count):
        workspace.values[index] += 1e-12 * ((workspace.moves[index] + ties) ** 2 * 40503 >> 8 & 0xFFFF)
    return wide(workspace.moves[best_lay(workspace, pos, count)])


@routine
def make_runs(net: Record, workspace: Record, pos: Record, hasty_side: int) -> None:
    if count_waiting(pos) > 0:
        workspace.hasty = hasty_side == CONVICTS
        settle(net, workspace, pos)
        workspace.hasty = False


@routine
def play_out(
    net: Record, workspace: Record, pos: Record, viewer: int, horizon: int, hasty_side: int, rng: Array
) -> float:
    """Play on until `viewer` has laid `horizon` more cards, and give the value then. A viewer of -1 is anyone.

    Every seat chooses by its own hand alone, so nobody profits from cards that were dealt only for this playout.
    If the work runs out, the last value that was found stands.
    """
    count_cards(pos, role_of(pos, pos.laid - 1), workspace.unseen)
    make_runs(net, workspace, pos, hasty_side)
    worth = value(net, workspace, pos)
    while not is_over(pos):
        deal_if_due(pos, rng)
        if pos.laid & 1 == hasty_side:
            move, found = hasty_lay(net, workspace, pos, rng), worth
        else:
            best = best_lay(workspace, pos, weigh_lays(net, workspace, pos))
            move, found = wide(workspace.moves[best]), workspace.values[best]
            horizon -= viewer < 0 or role_of(pos, pos.laid) == viewer
        if _is_spent(workspace):
            return worth
        worth = found
        if horizon == 0:
            return worth
        play(pos, move)
        make_runs(net, workspace, pos, hasty_side)
    workspace.work += 1
    return float(count_stopped(pos))


@jit(**LEAN)
def sample(
    net: Record,
    workspace: Record,
    worlds: Array,
    viewer: int,
    holder: int,
    hands: Array,
    moves: Array,
    horizon: int,
    hasty_side: int,
    budget: int,
    rng: Array,
    outcomes: Array,
) -> int:
    """Guess the hidden cards of `worlds[0]` until the budget is spent or `outcomes` is full, and count the guesses.

    Each guess gives `holder` its row of `hands`, which may have no columns. All moves meet the same guess and the same
    deals, and share the work that is left. A move of -1 is none.
    """
    end = workspace.work + budget
    for guess in range(len(outcomes)):
        worlds[1] = worlds[0]
        redeal_hidden(worlds[1], viewer, holder, hands[guess], rng)
        deals = below(rng, wide(2**31))
        guessing = rng[0]
        share = max((end - workspace.work) // len(moves), LEAST_WORK)
        for index in range(len(moves)):
            worlds[2] = worlds[1]
            rng[0] = deals
            workspace.limit = workspace.work + share
            if moves[index] >= 0:
                play(worlds[2], moves[index])
            outcomes[guess, index] = play_out(net, workspace, worlds[2], viewer, horizon, hasty_side, rng)
        rng[0] = guessing
        if workspace.work >= end:
            return guess + 1
    return len(outcomes)


@jit(**LEAN)
def weigh_moves(net: Record, workspace: Record, worlds: Array, viewer: int, count: int, budget: int) -> int:
    """Like `weigh_lays` for `worlds[0]`, but also where the moves are runs, and within a budget.

    With a `count` above 0, the moves are the first so many that are in `workspace.moves` already.
    """
    workspace.limit = workspace.work + budget
    if count == 0:
        if count_waiting(worlds[0]) == 0:
            return weigh_lays(net, workspace, worlds[0])
        count = list_moves(worlds[0], workspace.moves)
    count_cards(worlds[0], viewer, workspace.unseen)
    for index in range(count):
        worlds[1] = worlds[0]
        play(worlds[1], wide(workspace.moves[index]))
        workspace.values[index] = settle(net, workspace, worlds[1])
        if _is_spent(workspace):
            return index + 1
    return count
