"""One test for each rule and ruling of docs/safehouse.md. The expected values are worked out from that page."""

import pytest

import getaway
from getaway.registry import GAMES
from tests.playing import legal, refused

KIND = GAMES["safehouse"]


def start(players=1, orders=None, **changes):
    """A game with supplied dice. `orders`, such as ["rising RG 3"], go on every sheet."""
    data = KIND.standard_set().to_data() | changes
    if orders:
        rows = [order.split() for order in [*orders, "equal YYYYYYYYYY 99"]]
        sheet = [{"rule": rule, "fields": fields, "steps": int(steps)} for rule, fields, steps in rows]
        data["sheets"] = dict.fromkeys("SAFE", sheet)
    return getaway.new("safehouse", players, manual=True, set=KIND.read_set(data))


def play(game, *moves):
    for move in moves:
        game.play(move)
    return game


def throw(game, dice):
    return play(game, f"{game.to_move[0]} throw {''.join(die[0] for die in dice.split())}", f"dice {dice}")


def keep(game, dice, *writes):
    return play(throw(game, dice), f"{game.to_move[0]} keep", *writes)


def all_done(game):
    return play(game, *(f"{seat} done" for seat in game.to_move))


def turn(game, dice, *writes, then="continue"):
    all_done(keep(game, dice, *writes))
    return play(game, f"{game.to_move[0]} {then}")


def row(game, order, seat=1):
    return game.state.team[seat - 1].rows[order - 1]


def test_a_new_game_has_the_pursuer_on_1_and_everyone_on_16():
    game = start(4)
    assert (game.state.pursuer, game.state.positions, game.to_move) == (1, (16,) * 4, (1,))
    assert game.state.set.goal == 40


def test_the_seats_get_the_sheets_s_a_f_e():
    assert [player.sheet[0].fields for player in start(4).state.team] == ["RGB", "GRY", "BYR", "YBG"]


def test_standard_orders_have_their_rules_and_printed_sixes():
    for player in start(4).state.team:
        assert [order.rule for order in player.sheet] == ["equal", "strict", *["rising"] * 6]
        assert [row.count(6) for row in player.rows] == [0, 0, 0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize(("players", "chameleons"), [(1, 1), (2, 1), (3, 2), (4, 3)])
def test_help_fields(players, chameleons):
    state = start(players).state
    assert (state.ignores, state.rerolls) == (1, 1)
    assert [player.chameleons for player in state.team] == [chameleons] * players


def test_any_dice_may_be_thrown_if_one_is_coloured():
    game = start()
    assert len(legal(game)) == 3**5 - 3
    refused(game, "1 throw WW", "needs_colour")
    refused(game, "1 throw RRR", "in_lid")


def test_the_dice_that_fall_are_the_dice_thrown():
    game = start()
    refused(game, "dice R1", "not_chance")
    game.play("1 throw RB")
    assert (game.to_move, legal(game)) == ((), set())
    refused(game, "1 keep", "chance_next")
    for dice in ("R1", "R1 G1", "R1 B1 B2"):
        refused(game, f"dice {dice}", "wrong_dice")
    refused(game, "dice R6 B1", "bad_notation")


def test_the_roller_takes_the_shared_decisions_and_the_role_goes_round():
    game = start(3)
    for roller, die in zip((1, 2, 3, 1), ("R1", "G1", "B1", "Y1"), strict=True):
        other = roller % 3 + 1
        refused(game, f"{other} throw {die[0]}", "not_your_turn")
        refused(throw(game, die), f"{other} keep", "not_your_turn")
        refused(all_done(play(game, f"{roller} keep")), f"{other} recall", "not_your_turn")
        game.play(f"{roller} continue")
    assert game.state.pursuer == 5
    refused(game, "4 throw R", "no_such_seat")


def test_the_steps_of_a_turn_come_in_order_and_forced_ones_are_moves():
    game = start(rerolls=0)
    refused(game, "1 keep", "wrong_phase")
    assert legal(throw(game, "R1")) == {"1 keep"}
    refused(game, "1 write R 1.1", "wrong_phase")
    refused(play(game, "1 keep"), "1 recall", "wrong_phase")


def test_keeping_moves_the_pursuer_for_each_one_showing_on_white_dice_too():
    game = throw(start(), "Rx G2 Bx Wx")
    assert game.state.pursuer == 1
    assert play(game, "1 keep").state.pursuer == 4


def test_ignoring_cancels_all_pursuers_once_a_game():
    game = play(throw(start(), "Rx G2 Wx"), "1 ignore")
    assert game.state.pursuer == 1
    play(game, "1 write G 1.2", "1 done", "1 continue")
    refused(throw(game, "Bx"), "1 ignore", "no_ignore")


def test_ignoring_needs_a_pursuer():
    refused(throw(start(), "R1"), "1 ignore", "nothing_to_ignore")


def test_a_reroll_voids_what_the_dice_showed_and_costs_no_step():
    game = play(throw(start(), "Rx R2 B2"), "1 reroll Rx B2")
    refused(game, "dice R1 R2 B5", "wrong_dice")
    game.play("dice R1 B5")
    refused(game, "1 reroll R1", "no_reroll")
    play(game, "1 keep", "1 write R 3.3", "1 write B 4.2")
    assert (game.state.pursuer, row(game, 3), row(game, 4)) == (1, (0, 0, 3), (0, 5, 0, 0))


def test_any_of_this_turns_dice_may_be_rerolled_white_ones_alone_too():
    game = throw(turn(start(), "G1"), "R2 R2 Wx")
    rerolls = {f"1 reroll {dice}" for dice in ("R2", "R2 R2", "Wx", "R2 Wx", "R2 R2 Wx")}
    assert legal(game) == {"1 keep", "1 ignore", *rerolls}
    refused(game, "1 reroll G1", "not_showing")
    refused(game, "1 reroll R3", "not_showing")


def test_after_a_reroll_the_roller_decides_again():
    game = play(throw(start(rerolls=2), "R1"), "1 reroll R1", "dice Rx")
    assert legal(game) == {"1 keep", "1 ignore", "1 reroll Rx"}


def test_all_write_at_once_each_on_their_own_sheet_until_done():
    game = keep(start(3, ["rising RG 1"]), "R3 G4", "3 write R 1.1", "1 write G 1.2", "2 done")
    assert game.to_move == (1, 3)
    refused(game, "2 write R 1.1", "already_done")
    refused(game, "2 done", "already_done")
    game.play("1 write R 1.1")
    assert [row(game, 1, seat) for seat in (1, 2, 3)] == [(3, 4), (0, 0), (3, 0)]


def test_two_dice_of_a_colour_make_one_sum_and_beside_a_pursuer_the_other_counts_alone():
    game = keep(start(1, ["rising RGB 1"]), "R1 R2 G5 Gx Bx", "1 write R 1.1", "1 write G 1.2")
    assert row(game, 1) == (3, 5, 0)
    refused(game, "1 write B 1.3", "no_sum")


def test_each_sum_is_written_once_so_four_numbers_at_most():
    game = keep(start(1, ["rising RGBYR 1"]), "R1 G1 B1 Y1 W1", "1 write R 1.1")
    refused(game, "1 write R+W1 1.5", "sum_used")
    assert legal(play(game, "1 write G 1.2", "1 write B 1.3", "1 write Y 1.4")) == {"1 done"}


def test_a_number_needs_an_empty_field_of_the_sheet():
    game = keep(turn(start(1, ["rising R6R 1"]), "R1", "1 write R 1.1"), "R1")
    refused(game, "1 write R 1.1", "field_filled")
    refused(game, "1 write R 1.2", "field_filled")
    for field in ("1.4", "1.0", "0.1", "3.1"):
        refused(game, f"1 write R {field}", "no_such_field")


def test_each_white_die_counts_once_for_each_player_on_one_sum_or_on_two():
    game = keep(start(2, ["rising RGB 1"]), "R1 G5 W2 W4", "1 write R+W2+W4 1.1", "2 write R+W4 1.1")
    refused(game, "1 write G+W2 1.2", "white_used")
    refused(game, "2 write G+W4 1.2", "white_used")
    game.play("2 write G+W2 1.2")
    assert (row(game, 1, 1), row(game, 1, 2)) == ((7, 0, 0), (5, 7, 0))


def test_equal_white_dice_are_two_dice():
    game = keep(start(1, ["rising RGB 1"]), "R1 G1 B5 W3 W3", "1 write R+W3 1.1", "1 write G+W3 1.2")
    refused(game, "1 write B+W3 1.3", "white_used")


def test_a_white_die_is_never_a_number_by_itself():
    game = keep(start(), "Rx W3")
    assert legal(game) == {"1 done"}
    refused(game, "1 write W3 1.1", "bad_notation")
    refused(game, "1 write R+W3 1.1", "no_sum")


def test_the_highest_number_is_20():
    assert row(keep(start(), "R5 R5 W5 W5", "1 write R+W5+W5 3.3"), 3) == (0, 0, 20)


def test_a_chameleon_takes_a_sum_with_its_white_dice_to_another_colour_and_is_the_players_own():
    game = keep(start(2, ["rising GGR 1"]), "R1 B5 W2")
    refused(game, "1 write R 1.1", "needs_chameleon")
    refused(game, "1 write R 1.3 chameleon", "needless_chameleon")
    game.play("1 write R+W2 1.1 chameleon")
    assert row(game, 1) == (3, 0, 0)
    refused(game, "1 write B 1.2 chameleon", "no_chameleon")
    assert "2 write B 1.2 chameleon" in legal(game)


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [("equal", {3}, {3}), ("strict", {1, 2}, {4, 5}), ("rising", {1, 2, 3}, {3, 4, 5})],
)
def test_a_number_obeys_the_rule_against_numbers_however_far_away(rule, before, after):
    for number in range(1, 6):
        game = keep(start(1, [f"{rule} RYYGYYB 1"]), f"R{number} G3 B{number}", "1 write G 1.4")
        for move, allowed, code in (("1 write R 1.1", before, "too_high"), ("1 write B 1.7", after, "too_low")):
            if number in allowed:
                assert move in legal(game)
            else:
                assert "order 1 must" in str(refused(game, move, "must_equal" if rule == "equal" else code))


def test_a_printed_six_is_a_filled_field():
    game = keep(start(1, ["rising R6G 2"]), "R3 R4 G5 W1")
    refused(game, "1 write R 1.1", "too_high")
    refused(game, "1 write G 1.3", "too_low")
    game = keep(start(1, ["rising R6G 2"]), "R3 R3 G5 W1", "1 write R 1.1", "1 write G+W1 1.3")
    assert game.state.positions == (18,)


def test_a_number_is_legal_even_if_the_order_can_then_never_be_finished():
    assert row(keep(start(), "B1", "1 write B 2.4"), 2) == (0, 0, 0, 1)


def test_a_full_order_moves_its_player_at_once():
    game = keep(start(2), "R2 G2 B2", "1 write R 1.1", "1 write B 1.3")
    assert game.state.positions == (16, 16)
    assert play(game, "1 write G 1.2").state.positions == (19, 16)


def test_thrown_dice_go_into_the_lid_used_or_not_until_a_recall():
    game = turn(start(), "R1 R2 G1 W1")
    refused(game, "1 throw R", "in_lid")
    refused(game, "1 throw GG", "in_lid")
    assert "1 throw GBBYYW" in legal(game)
    assert "1 throw RRGGBBYYWW" in legal(turn(game, "B1", then="recall"))


def test_white_dice_are_good_for_their_own_turn_only():
    refused(keep(turn(start(), "R1 W2"), "G1"), "1 write G+W2 1.2", "white_used")


def test_continuing_needs_a_coloured_die():
    game = all_done(keep(start(), "R1 R1 G1 G1 B1 B1 Y1 Y1"))
    assert legal(game) == {"1 recall"}
    refused(game, "1 continue", "no_colour_left")


def test_a_recall_is_allowed_after_any_turn_and_printed_sixes_open_nothing():
    assert turn(start(), "R1", then="recall").state.pursuer == 2


def test_a_recall_costs_the_open_orders_of_the_player_who_has_most():
    game = start(2, ["rising RR 1", "rising G6G 1", "rising B 1"])
    turn(game, "R1 G1 B1", "1 write R 1.1", "2 write R 1.1", "2 write G 2.1", "2 write B 3.1", then="recall")
    assert game.state.pursuer == 1 + 2 + 1


def test_a_player_who_has_not_moved_is_caught_on_16_as_a_turn_begins():
    game = turn(start(pursuer=13), "R1")
    assert (game.state.pursuer, game.over) == (15, False)
    turn(game, "R1")
    assert (game.state.pursuer, game.state.result, game.winners, game.to_move) == (16, "lost", (), ())
    refused(game, "1 throw G", "game_over")


def test_the_dice_catch_a_player_before_anyone_writes_and_the_pursuer_stops_there():
    game = keep(start(1, ["rising R 24"], pursuer=13), "R1 Gx Gx Bx Wx")
    assert (game.state.pursuer, game.state.result, legal(game)) == (16, "lost", set())


def test_a_recall_can_lose_and_one_caught_player_loses_for_all():
    game = start(2, ["rising RR 1", "rising GG 1", "rising B 9"], pursuer=13)
    turn(game, "R1 G1 B1", "1 write R 1.1", "1 write G 2.1", "1 write B 3.1", then="recall")
    assert (game.state.pursuer, game.state.positions, game.state.result) == (16, (25, 16), "lost")


def test_the_game_is_won_the_moment_the_last_player_arrives_and_spare_steps_are_lost():
    game = keep(start(2, ["rising R 30"]), "R1", "1 write R 1.1")
    assert (game.state.positions, game.over) == ((40, 16), False)
    game.play("2 write R 1.1")
    assert (game.state.result, game.winners, game.scores, game.to_move) == ("won", (1, 2), (1, 1), ())


def test_a_safe_player_still_rolls_and_writes_and_their_open_orders_count():
    game = turn(start(2, ["rising R 24", "rising GG 1"]), "R1", "2 write R 1.1")
    assert game.to_move == (2,)
    turn(game, "G1", "2 write G 2.1", then="recall")
    assert (game.state.pursuer, game.state.positions) == (2 + 1 + 1, (16, 40))


@pytest.mark.parametrize(
    ("level", "change"),
    [("relaxed", {"start": 19}), ("standard", {}), ("hard", {"pursuer": 5}), ("master", {"pursuer": 9})],
)
def test_a_difficulty_is_the_standard_set_with_a_name_and_one_change(level, change):
    chosen = getaway.new("safehouse", difficulty=level).state.set
    assert chosen.to_data() == KIND.standard_set().to_data() | change | {"name": level}


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("  1   THROW wbrr ", "1 throw RRBW"),
        ("Dice w4 b2 RX r3", "dice R3 Rx B2 W4"),
        ("1 reroll b2\trx", "1 reroll Rx B2"),
        ("2 write r+w4+w2 8.6", "2 write R+W2+W4 8.6"),
        ("2 Write R 1.2 CHAMELEON", "2 write R 1.2 chameleon"),
    ],
)
def test_notation_is_read_loosely_and_written_one_way(typed, written):
    assert str(KIND.parse_move(typed)) == written


@pytest.mark.parametrize(
    "text", ["", "1", "keep", "1 throw", "1 throw P", "dice", "1 keep it", "1 write R+G 1.1", "1 write R+Wx 1.1"]
)
def test_bad_notation(text):
    refused(start(), text, "bad_notation")
