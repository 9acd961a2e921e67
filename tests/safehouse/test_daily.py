from collections import Counter
from datetime import date, timedelta
from random import Random

import getaway
from getaway.safehouse import KIND
from getaway.safehouse.learning import daily
from getaway.safehouse.rules.dice import ALL_DICE, FACES, sort_dice
from getaway.tables.domain.playing import fixed_luck

DAY = date(2027, 3, 14)
KEYS = [fixed_luck.key_of_day("secret", "safehouse", DAY + timedelta(days=number)) for number in range(300)]


def played(key, *moves, game=None):
    game = game or getaway.new("safehouse", players=1, manual=True)
    for move in moves:
        game.play(move)
        if not game.over and not game.to_move:
            game.play(fixed_luck.draw(KIND, key, game.state, game.moves))
    return game


def dice(key, *moves):
    return played(key, *moves).state.dice


def test_the_dice_of_a_day_never_change():
    """A release that changed them would change the games that are under way."""
    assert str(played(KEYS[0], f"1 throw {ALL_DICE}").moves[-1]) == "dice R1 R3 G3 Gx B2 B4 Y4 Yx W1 W3"


def test_a_die_shows_the_same_whichever_others_are_picked():
    for key in KEYS[:20]:
        singles = sort_dice(dice(key, f"1 throw {colour}")[0] for colour in "RGBY")
        assert dice(key, "1 throw RGBY") == singles
        everything = dice(key, f"1 throw {ALL_DICE}")
        assert Counter(singles) <= Counter(everything)
        assert dice(key, "1 throw GGWW") == tuple(die for die in everything if die.colour in "GW")


def test_a_turn_has_its_dice_whatever_was_thrown_before():
    for key in KEYS[:20]:
        ending = ("1 keep", "1 done", "1 continue", "1 throw RBB")
        assert dice(key, "1 throw G", *ending) == dice(key, "1 throw RYYW", *ending)


def test_a_rerolled_die_shows_the_same_whichever_others_are_rerolled():
    for key in KEYS[:40]:
        first, second, blue = dice(key, "1 throw RRB")
        together = played(key, "1 throw RRB", f"1 reroll {first} {second} {blue}").moves[-1].dice
        alone = [played(key, "1 throw RRB", f"1 reroll {die}").moves[-1].dice[0] for die in (first, second, blue)]
        assert sort_dice(alone) == together if first != second else set(alone) <= set(together)
        assert played(key, "1 throw B", f"1 reroll {blue}").moves[-1].dice == (alone[2],)


def test_twins_rerolls_and_turns_are_fair_and_independent():
    faces, twins, rerolls, turns = Counter(), 0, 0, 0
    for key in KEYS:
        faces.update(die.face for die in dice(key, f"1 throw {ALL_DICE}"))
        twins += len(set(dice(key, "1 throw RR"))) == 1
        (red,) = dice(key, "1 throw R")
        rerolls += dice(key, "1 throw R", f"1 reroll {red}") == (red,)
        turns += dice(key, "1 throw G", "1 keep", "1 done", "1 continue", "1 throw R") == (red,)
    # Each is a sixth, within four standard deviations.
    assert all(418 < faces[face] < 582 for face in FACES), faces
    assert all(24 < same < 76 for same in (twins, rerolls, turns)), (twins, rerolls, turns)


def test_another_server_has_other_dice():
    other = fixed_luck.key_of_day("another secret", "safehouse", DAY)
    assert dice(other, f"1 throw {ALL_DICE}") != dice(KEYS[0], f"1 throw {ALL_DICE}")


def test_the_outcome_ranks_every_win_above_every_loss():
    results = set()
    for key in KEYS[:12]:
        game, bot, rng = played(key), getaway.bot("safehouse", "normal"), Random(0)
        while not game.over:
            played(key, bot.choose(game.view(1), rng), game=game)
        outcome = daily.outcome({"table": "t", "over": game.over}, game.states)
        position, pursuer = outcome["course"][-1]
        assert outcome["course"][0] == (16, 1)
        assert len(outcome["course"]) == outcome["turns"] + 1
        assert outcome["margin"] == (40 - pursuer if outcome["won"] else position - 40)
        results.add((outcome["won"], outcome["margin"] > 0))
    assert results == {(True, True), (False, False)}
