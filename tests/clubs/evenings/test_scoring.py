from getaway.tables.domain.evenings import scoring
from getaway.tables.domain.evenings.model import Evening, Plan, Result, Sitting

PLAN = Plan("jailbreak", 2, None, None, 0, 60)


def duel(party, margin, by_bot=False):
    return Sitting("table", tuple(party), (Result(margin, by_bot), Result(-margin, False)))


def test_a_seat_is_compared_with_the_same_seat_so_a_loss_on_poor_cards_can_earn_the_most():
    tables = [duel("ab", -1), duel("cd", -3), duel("ef", -3), duel("gh", -5)]
    assert scoring.points_of_round(tables) == [[100, 0], [50, 50], [50, 50], [0, 100]]


def test_points_are_whole_and_a_table_that_is_gone_is_left_out():
    tables = [duel("ab", 3), duel("cd", 2), Sitting("gone", ("x", "y")), duel("ef", 1), duel("gh", 0)]
    assert scoring.points_of_round(tables) == [[100, 0], [67, 33], [], [33, 67], [0, 100]]


def test_a_single_table_goes_by_its_own_result():
    assert [scoring.points_of_round([duel("ab", margin)]) for margin in (2, 0)] == [[[100, 0]], [[50, 50]]]


def test_a_game_that_a_bot_played_for_someone_earns_them_no_more_than_the_average():
    tables = [duel("ab", 4, by_bot=True), duel("cd", 1), duel("ef", 0, by_bot=True)]
    assert scoring.points_of_round(tables) == [[50, 0], [50, 50], [0, 100]]


def test_the_ranking_adds_the_rounds_up_and_shares_equal_ranks():
    first = (duel("ab", 1), duel(("c", None), 0))
    second = (duel("ca", 1), duel(("late", "b"), 2))
    running = (Sitting("table", ("a", "later")),)
    evening = Evening("club", 1, PLAN, 3, rounds=(first, second, running), playing=True)
    assert scoring.standings(evening) == [
        ("a", 1, 200, [100, 100, None]),
        ("late", 2, 100, [None, 100, None]),
        ("b", 3, 0, [0, 0, None]),
        ("c", 3, 0, [0, 0, None]),
        ("later", 3, 0, [None, None, None]),
    ]
