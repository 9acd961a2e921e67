"""`state.play` for moves that are known to be legal, several times as fast. Tests hold the two equal."""

from functools import cache
from operator import attrgetter
from random import Random

from getaway.safehouse.rules.dice import ALL_DICE, FACES, PURSUER, WHITE, Die, sort_colours, without
from getaway.safehouse.rules.moves import Done, Ignore, Keep, Recall, Reroll, Roll, SafehouseMove, Throw, Write
from getaway.safehouse.rules.orders import EMPTY, Order, Row, Rule, filled
from getaway.safehouse.rules.player import Player
from getaway.safehouse.rules.state import Phase, SafehouseState

_THROW, _ROLL, _HELP, _WRITE, _RECALL = Phase.THROW, Phase.ROLL, Phase.HELP, Phase.WRITE, Phase.RECALL
_RANK = {Die(colour, face): (ALL_DICE.index(colour), FACES.index(face)) for colour in ALL_DICE for face in FACES}
_DICE = {colour: [Die(colour, face) for face in FACES] for colour in ALL_DICE}
_DONE, _POSITION = attrgetter("done"), attrgetter("position")
_sorted, _without = cache(sort_colours), cache(without)


def draw(state: SafehouseState, rng: Random) -> Roll:
    """As `state.draw`, but with the dice in the order thrown."""
    return Roll(tuple([_DICE[colour][int(rng.random() * len(FACES))] for colour in state.rolling]))


def play(state: SafehouseState, move: SafehouseMove) -> SafehouseState:
    """Moves that may end the game are left to the rules."""
    team, pursuer, turn, pool, rolling, dice = state.team, state.pursuer, state.turn, state.pool, "", state.dice
    ignores, rerolls = state.ignores, state.rerolls
    if type(move) is Write:
        player = _write(state, move)
        if player.position == state.set.goal:
            return state.play(move)
        team, phase = (*team[: move.seat - 1], player, *team[move.seat :]), _WRITE
    elif type(move) is Done:
        old = team[move.seat - 1]
        player = Player(old.seat, old.sheet, old.rows, old.position, old.chameleons, old.written, old.whites, True)
        team = (*team[: move.seat - 1], player, *team[move.seat :])
        phase = _RECALL if all(map(_DONE, team)) else _WRITE
    elif type(move) is Throw:
        pool, rolling, phase = _left(pool, move.colours), move.colours, _ROLL
    elif type(move) is Roll:
        dice, phase = tuple(sorted(dice + move.dice, key=_RANK.__getitem__)), _HELP
    elif type(move) is Reroll:
        kept = list(dice)
        for die in move.dice:
            kept.remove(die)
        dice, rolling, rerolls, phase = tuple(kept), "".join([die[0] for die in move.dice]), rerolls - 1, _ROLL
    elif type(move) is Keep or type(move) is Ignore:
        whites = tuple([face for colour, face in dice if colour == WHITE and face != PURSUER])
        team, phase = _afresh(team, whites) if whites else team, _WRITE
        if type(move) is Keep:
            pursuer += [face for _, face in dice].count(PURSUER)
        else:
            ignores -= 1
    else:
        if type(move) is Recall:
            pursuer, pool = pursuer + max(map(_open_orders, team)), ALL_DICE
        team, pursuer, turn, dice, phase = _afresh(team, ()), pursuer + 1, turn + 1, (), _THROW
    if pursuer != state.pursuer and pursuer >= min(map(_POSITION, team)):
        return state.play(move)
    return SafehouseState(state.set, team, pursuer, ignores, rerolls, phase, turn, pool, rolling, dice)


def _open_orders(player: Player) -> int:
    count = 0
    for order, row in zip(player.sheet, player.rows, strict=True):
        if any(row) and EMPTY in row and row != _blank_row(order.fields):
            count += 1
    return count


@cache
def _blank_row(fields: str) -> Row:
    return Order(Rule.RISING, fields, 1).blank_row


def _write(state: SafehouseState, move: Write) -> Player:
    player, index = state.team[move.seat - 1], move.order - 1
    number = sum([face for colour, face in state.dice if colour == move.colour], sum(move.whites))
    row = filled(player.rows[index], move.field - 1, number)
    return Player(
        player.seat,
        player.sheet,
        (*player.rows[:index], row, *player.rows[index + 1 :]),
        player.position if EMPTY in row else min(state.set.goal, player.position + player.sheet[index].steps),
        player.chameleons - move.chameleon,
        _sorted(player.written + move.colour),
        _without(player.whites, move.whites),
    )


def _afresh(team: tuple[Player, ...], whites: tuple[int, ...]) -> tuple[Player, ...]:
    return tuple([Player(old.seat, old.sheet, old.rows, old.position, old.chameleons, "", whites) for old in team])


@cache
def _left(pool: str, thrown: str) -> str:
    return "".join(without(pool, thrown))
