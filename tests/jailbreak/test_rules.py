"""One test for each rule and ruling of docs/jailbreak.md. The expected values are worked out from that page."""

from collections import Counter

import pytest

import getaway
from getaway.jailbreak.rules.cards import turned
from getaway.registry import GAMES
from tests.playing import legal, refused

KIND = GAMES["jailbreak"]
DOORS = ["0,-1:4", "1,0:6", "1,0:5", "0,1:1", "-1,0:3", "-1,0:2"]
TURNS = {2: (1, 2), 3: (1, 2, 3, 2), 4: (1, 2, 3, 4)}
STRAIGHT, U_TURNS, FORKS, WALL = "14-26-35", "14-23-56", "126-345", "1-2-3-4-5-6"


def set_of(cards, width=8, length=7):
    counts = Counter(min(card, turned(card)) for card in cards)
    return KIND.read_set({"game": "jailbreak", "name": "test", "width": width, "length": length, "cards": counts})


def after(*moves, players=2, spare=4, **size):
    """The first round after lays ("14-26-35 1,0") and runs ("run 3 2,0:5"). The spare cards are straight roads."""
    deck = [move.split()[0] for move in moves if not move.startswith("run")] + [STRAIGHT] * spare
    game = getaway.new("jailbreak", players, manual=True, set=set_of(deck, **size))
    seats = TURNS[players] * 3
    for move in [*moves, None]:
        if deck and not game.to_move:
            for seat in sorted(set(seats[: len(deck)])):
                game.play(f"deal {seat} {' '.join(card for card, s in zip(deck, seats, strict=False) if s == seat)}")
            deck = deck[len(seats) :]
        if move:
            game.play(f"{game.to_move[0]} {move if move.startswith('run') else f'lay {move}'}")
    return game


def straight(*cells):
    return [f"{STRAIGHT} {cell}" for cell in cells]


def moved(game):
    figures = game.state.summary()["figures"]
    return {number: spot for number, spot in enumerate(figures, 1) if spot != DOORS[number - 1]}


def cells(game):
    return {move.split()[-1] for move in legal(game)}


def one_card_match(*cells, players=2, rounds=None):
    """Each round's only card stops two figures when it is laid on 1,0, and one on 0,1."""
    game = getaway.new("jailbreak", players, seed=1, rounds=rounds, set=set_of([WALL]))
    for cell in cells:
        game.play(f"{game.to_move[0]} lay {WALL} {cell}")
    return game


def test_a_match_starts_with_six_figures_at_the_doors_and_a_deal():
    game = getaway.new("jailbreak", manual=True)
    assert (game.state.summary()["figures"], game.to_move) == (DOORS, ())
    assert (len(game.state.stock), game.state.set.width, game.state.set.length) == (54, 8, 7)
    refused(game, f"1 lay {STRAIGHT} 1,0", "chance_next")


@pytest.mark.parametrize(
    ("face", "spot"),
    [
        ("16-2-3-4-5", "1,-1:4"),
        ("1-26-3-4-5", "2,0:6"),
        ("1-2-36-4-5", "2,0:5"),
        ("1-2-3-46-5", "1,1:1"),
    ],
)
def test_each_end_meets_its_neighbours_end(face, spot):
    assert moved(after(f"{face} 1,0")) == {2: spot, 3: "stopped"}


def test_crossing_roads_bridge_each_other():
    assert moved(after("14-25-36 -1,0")) == {5: "-2,0:2", 6: "-2,0:3"}


def test_a_card_is_laid_either_way_up_and_dealt_by_either_spelling():
    game = getaway.new("jailbreak", manual=True, set=set_of(["12-34-56"] * 2))
    game.play("deal 1 16-23-45")
    game.play("deal 2 12-34-56")
    assert {move.split()[2] for move in legal(game)} == {"12-34-56", "16-23-45"}
    game.play("1 lay 16-23-45 0,1")
    assert moved(game) == {4: "-1,1:2"}


def test_a_card_comes_from_the_hand_and_nobody_may_pass():
    game = after()
    refused(game, f"1 lay {U_TURNS} 1,0", "not_in_hand")
    refused(game, "1 pass", "bad_notation")
    refused(game, "1 run 1 0,-1:4", "must_lay")


def test_a_card_goes_on_an_empty_cell_beside_a_card_and_need_not_touch_a_figure():
    game = after(*straight("1,0"))
    assert cells(game) == {"0,-1", "0,1", "-1,0", "1,-1", "1,1", "2,0"}
    refused(game, f"2 lay {STRAIGHT} 0,0", "cell_taken")
    refused(game, f"2 lay {STRAIGHT} 1,0", "cell_taken")
    refused(game, f"2 lay {STRAIGHT} 2,1", "not_adjacent")


@pytest.mark.parametrize(("cell", "most"), [("{},0", 6), ("-{},0", 6), ("0,{}", 5), ("0,-{}", 5)])
def test_the_limit_floats_and_the_cells_beside_the_jail_count(cell, most):
    game = after(*straight(*(cell.format(n) for n in range(1, most + 1))))
    refused(game, f"{game.to_move[0]} lay {STRAIGHT} {cell.format(most + 1)}", "beyond_limit")
    assert {"1,0", "-1,0", "0,1", "0,-1"} - cells(game) == {cell.format(1)}


def test_a_figure_that_runs_to_a_forbidden_cell_escapes():
    assert moved(after(*straight("1,0"), width=3)) == {2: "escaped", 3: "escaped"}
    assert moved(after(*straight("1,0"), width=4)) == {2: "2,0:6", 3: "2,0:5"}


def test_a_figure_far_from_the_new_card_escapes_when_its_cell_becomes_forbidden():
    game = after(*straight("-1,0", "0,1", "1,1", "2,1"), width=4)
    assert moved(game) == {4: "0,2:1", 5: "escaped", 6: "escaped"}


def test_a_figure_runs_over_old_cards_too():
    game = after(*straight("0,1", "1,1", "2,1", "2,0", "1,0"))
    assert moved(game) == {2: "3,0:6", 3: "3,0:5", 4: "0,2:1"}


def test_a_stop_closes_its_own_road_only_and_it_does_not_matter_who_laid_it():
    game = after("14-26s-35 1,0")
    assert (moved(game), game.scores) == ({2: "stopped", 3: "2,0:5"}, (0, 1))


def test_stops_stay_in_force():
    game = after(*straight("0,1", "1,1", "2,1"), "14-26s-35 2,0", *straight("1,0"))
    assert moved(game)[2] == "stopped"


def test_a_junction_with_a_stop_leaves_no_choice():
    game = after("126s-35-4 1,0")
    assert (moved(game)[2], game.to_move) == ("stopped", (2,))


def test_a_dead_end_stops():
    assert moved(after("1-26-35-4 0,-1")) == {1: "stopped"}


def test_figures_that_meet_head_on_are_both_stopped():
    assert moved(after(f"{U_TURNS} 1,0")) == {2: "stopped", 3: "stopped"}


def test_a_figure_that_runs_into_anothers_back_stops_both_and_one_led_to_the_jail_is_stopped():
    game = after(f"{FORKS} 1,0", "run 2 1,-1:4", "run 3 2,0:5", f"{U_TURNS} 2,0")
    assert legal(game) == {"1 run 3 1,-1:4", "1 run 3 0,0:2"}
    game.play("1 run 3 1,-1:4")
    assert (moved(game), game.scores) == ({2: "stopped", 3: "stopped"}, (0, 2))
    game.undo()
    game.play("1 run 3 0,0:2")
    assert (moved(game), game.scores) == ({2: "1,-1:4", 3: "stopped"}, (0, 1))


def test_runs_without_a_junction_come_first_and_are_no_moves():
    game = after("126-35-4 1,0")
    assert moved(game) == {3: "2,0:5"}
    assert legal(game) == {"1 run 2 1,-1:4", "1 run 2 2,0:6"}
    refused(game, f"1 lay {STRAIGHT} 0,1", "must_run")
    refused(game, "1 run 3 2,0:5", "not_waiting")
    refused(game, "1 run 2 0,0:2", "no_such_run")
    refused(game, "1 run 2 1,0:6", "no_such_run")


def test_the_convicts_choose_the_figure_too_and_figures_run_one_at_a_time():
    game = after("123456 1,0")
    exits = ("1,-1:4", "2,0:6", "2,0:5", "1,1:1")
    assert legal(game) == {f"1 run {n} {spot}" for n in (2, 3) for spot in exits} | {"1 run 2 0,0:3", "1 run 3 0,0:2"}
    game.play("1 run 3 2,0:6")
    game.play("1 run 2 0,0:3")
    assert moved(game) == {2: "stopped", 3: "2,0:6"}


def test_a_loop_may_lead_back_and_the_only_run_is_still_a_move():
    game = after(*straight("1,0"), f"{U_TURNS} 1,-1", "1-234-5-6 0,-1")
    assert legal(game) == {"1 run 1 0,0:1"}


@pytest.mark.parametrize(("players", "choosers"), [(2, (1, 1, 1, 1)), (3, (1, 3, 3, 1)), (4, (1, 3, 3, 1))])
def test_the_convict_who_laid_the_card_chooses_or_else_the_next_in_turn(players, choosers):
    for laid, chooser in enumerate(choosers):
        game = after(*straight(*(f"0,{y + 1}" for y in range(laid))), f"{FORKS} 1,0", players=players)
        assert game.to_move == (chooser,)


def test_a_convict_without_cards_chooses_and_the_round_waits_for_the_last_runs():
    game = after(*straight("0,1"), "126-35-4 1,0", spare=0)
    assert (game.to_move, game.view(1).hand, game.state.stopped) == ((1,), (), (0,))
    game.play("1 run 2 2,0:6")
    assert (game.state.stopped, moved(game)) == ((0, 0), {})


@pytest.mark.parametrize(
    ("players", "rounds"),
    [
        (2, [((1, 2), (3, 3)), ((2, 1), (3, 3))]),
        (3, [((1, 2, 3, 2), (3, 6, 3)), ((2, 3, 1, 3), (3, 3, 6)), ((3, 1, 2, 1), (6, 3, 3))]),
        (4, [((1, 2, 3, 4), (3, 3, 3, 3)), ((2, 3, 4, 1), (3, 3, 3, 3))]),
    ],
)
def test_turns_deals_and_roles_move_on_by_one_seat_each_round(players, rounds):
    game = getaway.new("jailbreak", players, seed=1, set=set_of([STRAIGHT] * 12))
    for turns, hands in rounds:
        assert (game.view(None).hand_sizes, moved(game)) == (hands, {})
        assert {seat for seat in turns if game.view(seat).is_police} == set(turns[1::2])
        for seat, cell in zip(turns * 6, [f"{x},{y}" for x in range(4) for y in (1, 2, 3)], strict=False):
            refused(game, f"{seat % players + 1} lay {STRAIGHT} {cell}", "not_your_turn")
            game.play(f"{seat} lay {STRAIGHT} {cell}")
    assert game.over
    refused(game, f"1 lay {STRAIGHT} 1,0", "game_over")


def test_nobody_draws_until_all_hands_are_empty():
    row = [f"{x},1" for x in range(6)]
    game = after(*straight(*row[:5]), spare=9)
    assert game.view(None).hand_sizes == (0, 1)
    refused(game, f"deal 1 {STRAIGHT}", "not_chance")
    assert after(*straight(*row), spare=9).view(None).hand_sizes == (3, 3)


@pytest.mark.parametrize(
    ("players", "left", "hands"),
    [(2, 1, (1, 0)), (2, 5, (3, 2)), (3, 2, (1, 1, 0)), (3, 6, (2, 3, 1)), (4, 6, (2, 2, 1, 1))],
)
def test_the_last_cards_go_one_to_each_coming_turn(players, left, hands):
    game = getaway.new("jailbreak", players, seed=1, set=set_of([STRAIGHT] * (12 + left)))
    for cell in (f"{x},{y}" for x in range(4) for y in (1, 2, 3)):
        game.play(f"{game.to_move[0]} lay {STRAIGHT} {cell}")
    assert game.view(None).hand_sizes == hands


def test_a_deal_goes_to_the_lowest_seat_first_and_comes_from_the_deck():
    game = getaway.new("jailbreak", manual=True)
    three = " ".join([STRAIGHT] * 3)
    refused(game, f"deal 2 {three}", "wrong_deal")
    refused(game, f"deal 1 {STRAIGHT}", "wrong_deal")
    refused(game, f"deal 1 {STRAIGHT} {STRAIGHT} {WALL}", "not_in_stock")
    game.play(f"deal 1 {three}")
    refused(game, f"deal 2 {three}", "not_in_stock")
    second_round = getaway.new("jailbreak", seed=1, set=set_of([WALL] * 6))
    for cell in ("1,0", "-1,0", "0,1", "0,-1"):
        second_round.play(f"{second_round.to_move[0]} lay {WALL} {cell}")
    assert [str(move)[:6] for move in second_round.moves[-2:]] == ["deal 1", "deal 2"]


def test_hands_are_hidden_from_partners_too():
    game = getaway.new("jailbreak", 4, seed=1)
    view = game.view(1)
    assert (len(view.hand), len(view.unseen), game.view(None).hand) == (3, 51, ())
    assert KIND.mask(game.moves[2], [1]) == "deal 3 ? ? ?"
    assert KIND.mask(game.moves[0], [1]) == str(game.moves[0])


def test_a_round_ends_when_no_figure_is_left_and_the_next_has_the_whole_deck():
    game = after(*(f"{WALL} {cell}" for cell in ("1,0", "-1,0", "0,1", "0,-1")), spare=2)
    assert (game.state.stopped, moved(game), game.to_move, len(game.state.stock)) == ((6, 0), {}, (), 6)


def test_figures_left_after_the_last_card_are_not_stopped_and_the_highest_score_wins():
    assert one_card_match("1,0").winners == ()
    game = one_card_match("1,0", "0,1")
    assert (game.over, game.state.stopped, game.scores, game.winners) == (True, (2, 1), (1, 2), (2,))


def test_equal_scores_share_the_win():
    assert one_card_match("1,0", "1,0").winners == (1, 2)
    assert one_card_match("1,0", "0,1", "1,0", players=3).winners == (1, 2)


def test_partners_share_their_score():
    game = one_card_match("1,0", "0,1", players=4)
    assert (game.scores, game.winners, game.state.teams) == ((1, 2, 1, 2), (2, 4), ((1, 3), (2, 4)))


def test_a_longer_match_has_a_multiple_of_the_usual_rounds():
    game = one_card_match("1,0", "0,1", "0,1", "0,1", rounds=4)
    assert (game.over, game.scores) == (True, (2, 3))
    for players, rounds in ((2, 3), (3, 4), (4, 1), (2, 0), (2, -2), (2, 2.0)):
        with pytest.raises(getaway.GetawayError, match="positive multiple"):
            getaway.new("jailbreak", players, rounds=rounds)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (" 1  LAY 54-32-61  -1,0 ", "1 lay 16-23-45 -1,0"),
        ("Deal 2 53-62-41S 543-621", "deal 2 14s-26-35 126-345"),
        ("1 RUN 3 2,0:5", "1 run 3 2,0:5"),
    ],
)
def test_notation_is_read_loosely_and_written_one_way(typed, written):
    assert str(KIND.parse_move(typed)) == written


@pytest.mark.parametrize(
    "text", ["deal 1", "deal 1 ? ? ?", "1 lay 14-26 1,0", "1 lay 14-26-355 1,0", "1 lay 14-26-35", "1 run 3 2,0:7"]
)
def test_bad_notation(text):
    refused(after(), text, "bad_notation")
