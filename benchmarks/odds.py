"""Whether the coach's odds come true: someone plays a game's beginning, the coach speaks, and the expert plays on.

Seeds are fresh and intervals are 95%. Exits 1 if a figure misses its target.
"""

import argparse
import secrets
import sys
from itertools import cycle, islice, pairwise
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.reporting import counted, estimate, say
from benchmarks.strength import SAFEHOUSE_TARGETS
from getaway.jailbreak.bots import expert as jailbreak_expert
from getaway.registry import GAMES
from getaway.safehouse.bots import weights
from getaway.safehouse.bots.trials import play_out
from getaway.safehouse.rules.state import Phase

CHANCE_TARGET = 0.03
FIGURES_TARGET = 0.1
BANDS = (0, 0.2, 0.4, 0.6, 0.8, 1.01)
WEAK_TURNS = (2, 6)
WEAK_LAYS = (4, 20)

# For each kind of play: the bots that take the seats in turn, in any order, and the share of moves made at random.
KINDS = {
    "weak": ([["easy"], ["normal"]], 0),
    "noisy": ([["normal"], ["expert"]], 0.1),
    "mixed": ([["easy", "expert"], ["normal", "expert"], ["easy", "normal", "expert"]], 0),
}


def beginning(game, kind, state, rng):
    """The positions of a game by such players. Where they are more than the seats, they take turns at them."""
    teams, slips = KINDS[kind]
    team = rng.choice(teams)
    bots = [GAMES[game].bot(name) for name in rng.sample(team, len(team))]
    while not state.over:
        yield state
        if state.to_move:
            seat = state.to_move[0]
            view, shift = state.view(seat), state.turn if len(bots) > state.players and game == "safehouse" else 0
            slipped = rng.random() < slips
            move = rng.choice(view.legal_moves) if slipped else bots[(seat + shift) % len(bots)].choose(view, rng)
        else:
            move = state.draw(rng)
        state = state.play(move)


def new_game(game, players, difficulty=None):
    return GAMES[game].start(GAMES[game].choose_set(None, difficulty), players, None)


def compared(games):
    """The means of what was stated and what came true, and their gap. A game is a list of such pairs.

    One game's statements share its result, so the interval is that of a ratio of sums over games.
    """
    stated, true = np.concatenate(games).mean(axis=0)
    size = np.mean([len(game) for game in games])
    misses = (sum(came - said - (true - stated) for said, came in game) for game in games)
    return stated, true, estimate(true - stated + miss / size for miss in misses)


def gap(label, games, target, style):
    stated, true, found = compared(games)
    text = f"stated {stated:{style}}, true {true:{style}}, gap {found.text(f'+{style}')}"
    return say(f"{label}, {len(games):,} games", text, abs(found.value) <= target)


def in_bands(games):
    for low, high in pairwise(BANDS):
        band = [inside for game in games if (inside := [pair for pair in game if low <= pair[0] < high])]
        if len(band) > 1:
            yield f"  stated {low:.0%} to {min(high, 1):.0%}", band


def own(options, drawn):
    """The expert's own games, which also show how often it wins."""
    coach, everything = GAMES["safehouse"].coach(options.effort), []
    for players in options.players:
        for difficulty, count in (("master", options.games), ("standard", max(2, options.games // 4))):
            first, games, results = new_game("safehouse", players, difficulty), [], []
            for number in counted(f"{difficulty} for {players}", count):
                rng = Random(f"{options.seed} own {difficulty} {players} {number}")
                trial = play_out(weights.weights_for(first.set).network, first, rng)
                results.append((trial.turns[0][1], trial.won))
                # The choice must not depend on the game's length, which tells of its result.
                asked = trial.turns[rng.randrange(options.every) :: options.every]
                if asked:
                    games.append([(coach.odds(state.view(None)), result) for state, result in asked])
            wins, target = estimate(result for result, _ in results), SAFEHOUSE_TARGETS[difficulty][players - 1]
            label = f"Safehouse {difficulty} for {players}: {sum(won for _, won in results)} of {count} won; less luck"
            yield say(label, wins.text(".1%"), wins.value >= target)
            if games:
                yield gap("  its odds", games, CHANCE_TARGET, ".1%")
            everything += games
    drawn["the expert's own games"] = everything
    for label, band in in_bands(everything):
        yield gap(label, band, CHANCE_TARGET, ".1%")


def takeover(coach, kind, players, difficulty, rng):
    """What the coach states after such a beginning, and what comes of it. Games that end sooner are dealt again."""
    while True:
        turn = 1 + rng.randint(*WEAK_TURNS)
        for state in beginning("safehouse", kind, new_game("safehouse", players, difficulty), rng):
            if state.turn == turn and state.phase is Phase.THROW:
                trial = play_out(weights.weights_for(state.set).network, state, rng)
                return [(coach.odds(state.view(None)), trial.turns[0][1])]


def people(options, drawn):
    """Safehouse after weak, noisy and mixed play, at all difficulties."""
    coach, games = GAMES["safehouse"].coach(options.effort), {}
    for players in options.players:
        for kind in KINDS:
            numbers = zip(counted(f"{kind} for {players}", options.takeovers), cycle(GAMES["safehouse"].difficulties))
            games[kind, players] = [
                takeover(coach, kind, players, difficulty, Random(f"{options.seed} {kind} {players} {number}"))
                for number, difficulty in numbers
            ]
        pooled = [game for kind in KINDS for game in games[kind, players]]
        yield gap(f"Safehouse for {players} after others' play", pooled, CHANCE_TARGET, ".1%")
    for kind in KINDS:
        pooled = [game for players in options.players for game in games[kind, players]]
        yield gap(f"  after {kind} play", pooled, CHANCE_TARGET, ".1%")
    drawn["after weak, noisy and mixed play"] = everything = [game for cell in games.values() for game in cell]
    for label, band in in_bands(everything):
        yield gap(label, band, CHANCE_TARGET, ".1%")


def jailbreak_round(coach, expert, kind, players, rng):
    """The odds that the seat to move is given after such a beginning, and the figures stopped in the end."""
    while True:
        first = new_game("jailbreak", players)
        decisions = (state for state in beginning("jailbreak", kind, first, rng) if state.to_move)
        state = next(islice(decisions, rng.randint(*WEAK_LAYS), None), None)
        if state and not state.earlier:
            break
    stated = coach.odds(state.view(state.to_move[0]))
    while not state.earlier:
        state = state.play(expert.choose(state.view(state.to_move[0]), rng) if state.to_move else state.draw(rng))
    return [(stated, state.earlier[0])]


def jailbreak(options, drawn):
    coach = GAMES["jailbreak"].coach(options.effort)
    expert = jailbreak_expert.Expert(round(jailbreak_expert.BUDGET * options.search))
    tables = zip(counted("jailbreak", options.rounds), cycle((2, 2, 3, 4)))
    rounds = sorted(
        jailbreak_round(coach, expert, "weak", players, Random(f"{options.seed} jailbreak {number}"))
        for number, players in tables
    )
    yield gap("Jailbreak after weak play", rounds, FIGURES_TARGET, ".2f")
    half = len(rounds) // 2
    yield gap("  the lower half of the statements", rounds[:half], FIGURES_TARGET, ".2f")
    yield gap("  the upper half", rounds[half:], FIGURES_TARGET, ".2f")


def plot(path, drawn):
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.6, 4.6), layout="constrained")
    axes = figure.subplots()
    ends, margin = np.array([0, 100]), 100 * CHANCE_TARGET
    axes.fill_between(ends, ends - margin, ends + margin, color="0.88", linewidth=0, label=f"within {margin:g} points")
    for (label, games), marker in zip(drawn.items(), "os", strict=False):
        bands = (compared(band) for _, band in in_bands(games))
        stated, won, spans = 100 * np.array([(said, came, found.high - found.value) for said, came, found in bands]).T
        axes.errorbar(stated, won, spans, fmt=marker, markersize=4, label=label)
    axes.set(xlim=ends, ylim=ends, xlabel="Stated chance to win (%)", ylabel="The expert then wins (%)", aspect=1)
    axes.set_title("Safehouse for 1 to 4, with 95% intervals", fontsize="medium")
    axes.legend(loc="upper left", frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "coach"}):
        figure.savefig(path, metadata={"Date": None} if path.endswith(".svg") else None)


PARTS = {part.__name__: part for part in (own, people, jailbreak)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--games", type=int, default=200, help="the expert's own on master, for each number of players")
    parser.add_argument("--every", type=int, default=10, help="in those, the odds are asked in one turn of so many")
    parser.add_argument("--takeovers", type=int, default=80, help="for each kind of play and number of players")
    parser.add_argument("--rounds", type=int, default=400, help="of Jailbreak")
    parser.add_argument("--players", nargs="+", type=int, choices=range(1, 5), default=[1, 2, 3, 4])
    parser.add_argument("--effort", type=float, default=1, help="scales the coach's samples")
    parser.add_argument("--search", type=float, default=1, help="scales the work of Jailbreak's expert")
    parser.add_argument("--weights", type=Path, metavar="FILE", help="for Safehouse, such as an earlier release's")
    parser.add_argument("--plot", metavar="FILE", help="where to save the plot of Safehouse's odds")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one unless given")
    options = parser.parse_args()
    if min(options.games, options.takeovers, options.rounds) < 4:
        parser.error("an interval needs at least four games")
    if not min(options.effort, options.search, options.every) > 0:
        parser.error("--effort, --search and --every must be above 0")
    weights.STANDARD = options.weights or weights.STANDARD
    print(f"Seed {options.seed}", flush=True)
    drawn = {}
    verdicts = [met for name in options.only for met in PARTS[name](options, drawn)]
    if options.plot:
        plot(options.plot, drawn)
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
