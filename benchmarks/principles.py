"""What a plain player gains who adds one principle, and how often the expert breaks each.

Seeds are fresh and intervals are 95%. Exits 1 unless every principle gains for sure, and the expert keeps it.
"""

import argparse
import secrets
import sys
from random import Random

import getaway
from benchmarks.reporting import counted, estimate, say
from getaway.lab.measuring.statistics import share
from getaway.registry import GAMES

OPPONENT = "easy"
WATCHED = 100
"""The games in which the plain player's breaches are counted."""
KEPT = 0.9
"""The least share of its decisions in which the expert must keep a principle."""


def table(kind):
    """The fewest players, on the easiest set: there a plain player has something to win."""
    return kind.players[0], next(iter(kind.difficulties), None)


def plain_game(kind, principle, number, seed):
    """The plain player's win or lead, and its decisions. Each step has its own seed, so that chance is paired."""
    (players, difficulty), strategy, opponent = table(kind), kind.strategy(), kind.bot(OPPONENT)
    state, seat, steps = kind.start(kind.choose_set(None, difficulty), players, None), number % players + 1, 0
    made = []
    while not state.over:
        steps += 1
        rng = Random(f"{seed} {number} {steps}")
        if not state.to_move:
            decision = (state.draw(rng),)
        elif seat in state.to_move:
            view = state.view(seat)
            decision = strategy.plain_player(view, keeping(principle, view), rng)
            made.append((view, decision))
        else:
            decision = (opponent.choose(state.view(state.to_move[0]), rng),)
        for move in decision:
            state = state.play(move)
    return state.scores[seat - 1] - sum(score for other, score in enumerate(state.scores, 1) if other != seat), made


def keeping(principle, view):
    return lambda decision: not (principle and principle(view, decision))


def expert_game(kind, players, seed, difficulty):
    return played_on(getaway.new(kind.name, players, seed=seed, difficulty=difficulty), Random(f"expert {seed}"))


def played_on(game, rng):
    """The game, played to its end by the expert."""
    expert = game.kind.expert()
    while not game.over:
        game.play(expert.choose(game.view(game.to_move[0]), rng))
    return game


def decisions(game):
    """Each decision of a game, with the view from which it was made."""
    states, moves = game.states, game.moves
    for group in game.kind.coach(1).decisions(moves):
        if seat := moves[group[0]].seat:
            yield states[group[0]].view(seat), tuple(moves[index] for index in group)


def measure(kind, games, expert_games, seed, wanted):
    (players, difficulty), strategy = table(kind), kind.strategy()
    style = ".3f" if kind.cooperative else ".2f"
    plain = [plain_game(kind, None, number, seed)[0] for number in counted(f"{kind.name} plain", games)]
    say(f"{kind.name.capitalize()}, the plain player's result in {games:,} games", estimate(plain).text(style))
    seeds = (f"{seed} {number}" for number in counted(f"{kind.name} expert", expert_games))
    made = [found for own in seeds for found in decisions(expert_game(kind, players, own, difficulty))]
    casual = [found for number in range(WATCHED) for found in plain_game(kind, None, number, seed)[1]]
    for key, principle in strategy.principles.items():
        if wanted and key not in wanted:
            continue
        gain = estimate(plain_game(kind, principle, number, seed)[0] - plain[number] for number in counted(key, games))
        yield say(f"  {key}: gains", gain.text(f"+{style}"), gain.low > 0)
        broken = share(sum(principle(*found) for found in made), len(made))
        by_plain = sum(principle(*found) for found in casual) / len(casual)
        label = f"    broken in {by_plain:.1%} of its decisions, and of the expert's {len(made):,}"
        yield say(label, broken.text(".1%"), broken.value <= 1 - KEPT and broken.value < by_plain)


def main():
    names = [name for name, kind in GAMES.items() if kind.strategy]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="the games")
    keys = [key for name in names for key in GAMES[name].strategy().principles]
    parser.add_argument("--principles", nargs="+", choices=keys, help="all unless given")
    parser.add_argument("--games", type=int, default=1000, help="for each principle")
    parser.add_argument("--expert-games", type=int, default=20, help="in which the expert is watched")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one unless given")
    options = parser.parse_args()
    if options.games < 2 or options.expert_games < 1:
        parser.error("an interval needs at least two games, and the expert one")
    print(f"Seed {options.seed}", flush=True)
    sizes = options.games, options.expert_games
    verdicts = [met for name in options.only for met in measure(GAMES[name], *sizes, options.seed, options.principles)]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
