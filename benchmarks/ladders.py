"""Whether the ladders get harder, on fresh seeds and with 95% intervals. Exits 1 if an estimate misses its target."""

import argparse
import secrets
from itertools import pairwise
from random import Random

from benchmarks.reporting import counted, estimate, run_parts, say
from getaway.lab.measuring.statistics import share
from getaway.registry import GAMES

LEAST, MOST = 0.6, 0.7
"""Of the decided matches, for each level against the one below."""


def margin(kind, game_set, names, luck, seed):
    """Seat 1's, in a game whose dice or deals follow from `luck`. It makes the team's decisions, as a person does."""
    bots, rng = [kind.bot(name) for name in names], Random(seed)
    state, moves = kind.start(game_set, len(names), None), []
    while not state.over:
        if state.to_move:
            seat = state.to_move[0]
            move = bots[0 if state.shared_decision else seat - 1].choose(state.view(seat), rng)
        else:
            move = kind.duplicate.draw(state, moves, lambda label: Random(f"{luck} {label}").getrandbits(64))
        state = state.play(move)
        moves.append(move)
    return kind.duplicate.margins(state)[0]


def jailbreak(options):
    """Each deal is played twice, with the seats swapped."""
    kind = GAMES["jailbreak"]
    for weaker, stronger in pairwise(rung.key for rung in kind.ladder):
        if options.rungs and stronger not in options.rungs:
            continue
        pairs = []
        for deal in counted(stronger, (options.expert_matches if stronger == "expert" else options.matches) // 2):
            luck = f"{options.seed} {stronger} {deal}"
            first = margin(kind, kind.standard_set(), (stronger, weaker), luck, f"{luck} first")
            second = margin(kind, kind.standard_set(), (weaker, stronger), luck, f"{luck} second")
            pairs.append((first, -second))
        leads = [lead for pair in pairs for lead in pair]
        won = share(sum(lead > 0 for lead in leads), len(leads) - leads.count(0))
        yield say(f"{stronger} against {weaker}: decided matches won", won.text(".0%"), LEAST <= won.value <= MOST)
        say(f"  tied, of {len(leads):,}", f"{leads.count(0) / len(leads):.0%}")
        say("  more figures stopped a match", estimate(sum(pair) / 2 for pair in pairs).text("+.2f"))


def safehouse(options):
    """A bot takes the person's seat. Every escape meets the same dice."""
    kind, before = GAMES["safehouse"], 1
    for number, rung in enumerate(kind.ladder, 1):
        if options.rungs and rung.key not in options.rungs:
            continue
        game_set = kind.choose_set(None, rung.difficulty, rung.house_rules, rung.preset)
        lucks = (f"{options.seed} {game}" for game in counted(rung.key, options.games))
        margins = [margin(kind, game_set, (options.player, *rung.bots), luck, luck) for luck in lucks]
        won, two, three = (share(sum(each >= least for each in margins), len(margins)) for least in (1, *rung.margins))
        yield say(f"{number}. {rung.key}: won by {options.player}", won.text(".0%"), won.value < before)
        say("  with two stars or more, and with three", f"{two.value:.0%}, {three.value:.0%}")
        before = won.value


PARTS = {part.__name__: part for part in (jailbreak, safehouse)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the games to measure")
    parser.add_argument("--rungs", nargs="+", help="only the levels or escapes with these keys")
    parser.add_argument("--matches", type=int, default=1000, help="Jailbreak matches for each pair of levels")
    parser.add_argument("--expert-matches", type=int, default=160, help="the same for the expert, which is slow")
    parser.add_argument("--games", type=int, default=300, help="Safehouse games for each escape")
    parser.add_argument("--player", choices=GAMES["safehouse"].bots, default="normal", help="in the person's seat")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="a fresh one unless given")
    options = parser.parse_args()
    run_parts(PARTS, options)


if __name__ == "__main__":
    main()
