"""Whether the experts stay ahead of `normal` under each house rule, without training, and how far off the odds are.

Seeds are fresh and intervals are 95%. Exits 1 if an estimate misses its target.
"""

import argparse
import secrets
from collections import Counter
from itertools import islice
from random import Random

from benchmarks.odds import beginning
from benchmarks.reporting import counted, estimate, run_parts, say
from benchmarks.strength import run
from getaway.core.rule_words import parse_rules
from getaway.jailbreak.bots import weights as jailbreak_weights
from getaway.jailbreak.bots.search import Playouts
from getaway.lab.measuring.statistics import mean, share
from getaway.registry import GAMES
from getaway.safehouse.bots import weights as safehouse_weights
from getaway.safehouse.bots.trials import play_out

SAFEHOUSE, JAILBREAK = GAMES["safehouse"], GAMES["jailbreak"]
RULES = {
    "safehouse": ["", "reuse_whites", "safe_orders_count=false", "head_starts=6"],
    "jailbreak": ["", "hand=1", "hand=2", "hand=6", "margin=0", "margin=3", "hand=4 margin=3"],
}
LEAD_TARGET = 1
LAYS_BEFORE_ODDS = (1, 16)
PLAYOUT_WORK = 100_000


def cases(options, kind, difficulty=None):
    """Each set to measure, with its label. The first has no house rule, to compare with."""
    for rules in options.rules or RULES[kind.name]:
        yield rules or "no house rule", kind.choose_set(None, difficulty, parse_rules(kind, rules), options.preset)


def safehouse(options):
    """The odds are asked at the start of one turn in three, and compared with the result less the later dice's luck."""
    coach = SAFEHOUSE.coach(options.effort)
    for label, game_set in cases(options, SAFEHOUSE, options.difficulty):
        first, network = (
            SAFEHOUSE.start(game_set, options.players, None),
            safehouse_weights.weights_for(game_set).network,
        )
        wins, gaps = 0, []
        for number in counted(label, options.games):
            rng = Random(f"{options.seed} {label} {number}")
            trial = play_out(network, first, rng)
            wins += trial.won
            # The choice must not depend on the game's length, which tells of its result.
            gaps += [result - coach.odds(state.view(None)) for state, result in trial.turns[number % 3 :][:1]]
        expert = share(wins, options.games)
        normal = run(options, "safehouse", ("normal",) * options.players, options.games, game_set=game_set).win_rate()
        say(f"Safehouse, {label}: normal wins", normal.text(".0%"))
        yield say("  the expert wins", expert.text(".0%"), expert.value > normal.value)
        say("  true less stated odds, in the first three turns", estimate(gaps).text("+.1%"))


def jailbreak(options):
    """The expert has each seat in half of the matches."""
    for label, game_set in cases(options, JAILBREAK):
        if game_set.house_rules or options.rules:
            leads = Counter()
            for seat, bots in ((1, ("expert", "normal")), (2, ("normal", "expert"))):
                results = run(options, "jailbreak", bots, options.matches // 2, offset=seat, game_set=game_set)
                leads.update(results.differences(seat))
            lead = mean(leads)
            yield say(f"Jailbreak, {label}: the expert's lead", lead.text("+.2f"), lead.value >= LEAD_TARGET)


def jailbreak_odds(options):
    """After weak play, against whole rounds that the network plays on without search, which is far cheaper."""
    coach = JAILBREAK.coach(1)
    for label, game_set in cases(options, JAILBREAK):
        net, gaps = jailbreak_weights.weights_for(game_set).nets.careful, []
        for number in counted(label, options.positions):
            rng = Random(f"{options.seed} {label} {number}")
            view = _after_weak_play(JAILBREAK.start(game_set, options.players, None), rng)
            true = Playouts(net, view, len(game_set.deck), False, rng).play([None], PLAYOUT_WORK).mean()
            gaps.append(true - coach.odds(view))
        yield say(f"Jailbreak, {label}: true less stated figures", estimate(gaps).text("+.2f"))


def _after_weak_play(first, rng):
    while True:
        decisions = (state for state in beginning("jailbreak", "weak", first, rng) if state.to_move)
        state = next(islice(decisions, rng.randint(*LAYS_BEFORE_ODDS), None), None)
        if state and not state.earlier:
            return state.view(state.to_move[0])


PARTS = {part.__name__.replace("_", "-"): part for part in (safehouse, jailbreak, jailbreak_odds)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--rules", nargs="+", metavar="RULES", help='other cases, such as "hand=5 margin=2"')
    parser.add_argument("--preset", help="the preset to lay them on")
    parser.add_argument("--games", type=int, default=200, help="of Safehouse, for each rule and bot")
    parser.add_argument("--matches", type=int, default=100, help="of Jailbreak for two, for each rule")
    parser.add_argument("--positions", type=int, default=200, help="for Jailbreak's odds, for each rule")
    parser.add_argument("--players", type=int, choices=range(2, 5), default=2, help="in Safehouse, and for the odds")
    parser.add_argument("--difficulty", choices=SAFEHOUSE.difficulties, default="master")
    parser.add_argument("--effort", type=float, default=1, help="scales the samples of Safehouse's coach")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one unless given")
    parser.add_argument("--workers", type=int, help="one a core unless given")
    options = parser.parse_args()
    if min(options.games, options.matches, options.positions) < 4:
        parser.error("an interval needs at least four games")
    if options.rules and len({name.partition("-")[0] for name in options.only}) > 1:
        parser.error("--rules are for one game; choose its parts with --only")
    run_parts(PARTS, options)


if __name__ == "__main__":
    main()
