"""What a program sees of the library, as JSON. A release records it, and the tests ask for it again."""

import hashlib
import inspect
import json
from pkgutil import resolve_name
from random import Random

import getaway

SHARED = "over to_move scores winners"
STATE = {
    "safehouse": f"{SHARED} players phase result turn roller pursuer positions ignores rerolls pool sums recall_cost",
    "jailbreak": f"{SHARED} players rounds stopped hands",
}
JAILBREAK_VIEW = "rounds stopped to_move over hand hand_sizes stock_size is_police"
MOVE = {
    "throw": "colours",
    "write": "colour whites order field chameleon",
    "lay": "face cell",
    "run": "figure",
    "deal": "to cards",
}


def plain(value):
    return json.loads(json.dumps(value))


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def members(thing, names):
    return {name: getattr(thing, name) for name in names.split()}


def notation(moves):
    """Sorted, since the order of legal moves is not promised."""
    return sorted(map(str, moves))


def kind_of(move):
    return str(move).split()[move.seat is not None]


def describe_dice(dice):
    return [members(die, "colour face") for die in dice]


def describe_spot(spot):
    return spot if spot in ("stopped", "escaped") else members(spot, "x y end")


def describe_move(move):
    kind = kind_of(move)
    facts = {"text": str(move), "seat": move.seat} | members(move, MOVE.get(kind, ""))
    if kind in ("dice", "reroll"):
        facts["dice"] = describe_dice(move.dice)
    if kind == "run":
        facts["to"] = describe_spot(move.to)
    return plain(facts)


def describe_set(game_set):
    return plain({"name": game_set.name, "data": game_set.to_data()})


def describe_town(town):
    return {
        "faces": sorted(town.faces.items()),
        "free_cells": sorted(town.free_cells),
        "figures": [describe_spot(spot) for spot in town.figures],
        "waiting": list(town.waiting),
    }


def describe_player(player):
    sheet = [members(order, "rule fields steps") for order in player.sheet]
    return members(player, "seat position chameleons open_orders rows") | {"sheet": sheet}


def describe_state(state):
    game = state.set.to_data()["game"]
    facts = members(state, STATE[game]) | {"summary": state.summary(), "legal_moves": notation(state.legal_moves)}
    if game == "safehouse":
        facts |= {"dice": describe_dice(state.dice), "team": [describe_player(player) for player in state.team]}
    else:
        facts |= {"stock": sorted(state.stock), "town": describe_town(state.town)}
    return plain(facts)


def describe_view(view):
    facts = {"seat": view.seat, "legal_moves": notation(view.legal_moves)}
    if hasattr(view, "state"):
        return facts | {"state": describe_state(view.state)}
    facts |= {"set": view.set.name, "unseen": sorted(view.unseen), "town": describe_town(view.town)}
    return plain(facts | members(view, JAILBREAK_VIEW))


def describe_game(game):
    facts = {"moves": list(map(str, game.moves)), "states": len(game.states), "state": describe_state(game.state)}
    return plain(facts | members(game, f"{SHARED} players extra") | {"record": json.loads(game.dumps())})


def play_on(game, decisions, rng):
    """Plays moves that depend on nothing but the rules and `rng`."""
    for _ in range(decisions):
        if not game.over:
            game.play(rng.choice(notation(game.legal_moves)))
    return game


def bots_game(game, level, players, seed, **options):
    match, rng = getaway.new(game, players, seed=seed, **options), Random(seed)
    bots = [getaway.bot(game, level) for _ in range(players)]
    while not match.over:
        seat = match.to_move[0]
        match.play(bots[seat - 1].choose(match.view(seat), rng))
    return match


def fingerprint(match):
    return {"length": len(match.moves), "moves": digest(list(map(str, match.moves))), "scores": list(match.scores)}


def refusal(state, move):
    """The class and code of the error that a move meets, or None if it is legal."""
    try:
        state.play(move)
    except getaway.GetawayError as error:
        return [type(error).__name__, error.code]
    return None


def signature(name):
    """Each parameter of `module:attribute` with its kind and, unless it is required, its default."""
    return [
        {"name": each.name, "kind": each.kind.name}
        | ({} if each.default is each.empty else {"default": repr(each.default)})
        for each in inspect.signature(resolve_name(name)).parameters.values()
    ]
