"""Taking back, on tables that no server runs."""

from dataclasses import replace
from datetime import date
from functools import reduce
from itertools import count
from random import Random

import pytest

from getaway.registry import find_game
from getaway.tables.domain import origins, tokens
from getaway.tables.domain.errors import Refusal
from getaway.tables.domain.model import Hint, Settings, Status, first_position
from getaway.tables.domain.people import consent, lobby, seating
from getaway.tables.domain.playing import hints, play, take_backs
from getaway.tables.domain.records import record_of
from getaway.tables.services import daily
from tests.tables.helpers import KEY, new_table
from tests.web.positions import SAFE_SET

GUEST, THIRD = tokens.key_of("guest"), tokens.key_of("third")
IDS = map(str, count())


def send(table, *moves, key=KEY, after=None):
    return play.submit(table, key, moves, next(IDS), after)


def back(table, key=KEY):
    return take_backs.take_back(table, key, len(table.log), next(IDS))


def texts(table):
    return [entry.text for entry in table.log]


def refused(action, *arguments):
    with pytest.raises(Refusal) as caught:
        action(*arguments)
    return caught.value.code


def online(game, *guests, **options):
    table = new_table(game, "human", *["open"] * len(guests), **options)
    for key in guests:
        table = lobby.join(table, key, "Guest")
    return lobby.start(table, KEY)


def real_dice(*seats):
    return new_table("safehouse", *seats, settings=Settings(real_dice=True))


def writing(table):
    """With a red sum to write. The server's dice are thrown anew until there is one."""
    while True:
        thrown = send(table, "1 throw RRG")
        if "R" in thrown.position.sums:
            return send(thrown, "1 keep")


def a_write(table, seat):
    return next(str(move) for move in table.position.legal_moves if str(move).startswith(f"{seat} write"))


def quiet_lay(table):
    """A card that leaves no figure waiting."""
    state = table.position
    return next(move for move in state.legal_moves if not state.play(move).town.waiting)


def agree(table, key, yes=True):
    (request,) = consent.pending(table, ())
    return consent.answer(table, key, request.id, yes, ())


def test_nothing_goes_past_the_servers_throw_or_deal():
    assert refused(back, new_table("jailbreak", "human", "easy")) == "nothing_to_take_back"
    thrown = send(new_table("safehouse", "human"), "1 throw RB")
    assert refused(back, thrown) == "nothing_to_take_back"
    assert texts(back(send(thrown, "1 keep"))) == texts(thrown)


def test_real_dice_go_back_step_by_step_and_no_turn_is_lost():
    steps = [["1 throw R"], ["dice R3"], ["1 keep"], ["1 write R 1.1", "1 done"], ["1 continue"], ["1 throw RGGBBYYWW"]]
    tables = [real_dice("human")]
    for moves in steps:
        tables.append(send(tables[-1], *moves))
    table = tables.pop()
    while tables:
        table, earlier = back(table), tables.pop()
        assert (texts(table), table.position) == (texts(earlier), earlier.position)
    assert take_backs.possible(table, KEY) is None


def test_a_move_that_was_no_choice_is_passed_over():
    table = send(real_dice("human"), "1 throw R")
    table = send(send(send(table, "dice Rx"), "1 keep"), "1 done")
    assert texts(back(table)) == ["1 throw R", "dice Rx"]


def test_only_real_dice_reopen_a_finished_game():
    doomed = {**SAFE_SET, "pursuer": 147}
    lost = send(
        replace(new_table("safehouse", "human", set_data=doomed), settings=Settings(real_dice=True)), "1 throw RR"
    )
    lost = send(send(lost, "dice Rx Rx"), "1 keep")
    assert (lost.status, back(lost).status) == (Status.OVER, Status.PLAYING)
    assert refused(back, replace(lost, rematch="next")) == "game_over"
    assert refused(back, replace(lost, settings=Settings())) == "game_over"


def test_a_seat_reopens_its_writing_and_the_others_keep_theirs():
    table = writing(online("safehouse", GUEST, THIRD))
    before, mine, theirs = texts(table), a_write(table, 2), a_write(table, 1)
    table = send(send(table, mine, "2 done", key=GUEST), theirs, "1 done")
    seen = len(table.log)
    table = back(hints.note(table, table, 3), GUEST)
    assert (texts(table), table.position.to_move) == ([*before, theirs, "1 done"], (2, 3))
    assert table.hints == (Hint(len(table.log), 3),)
    assert send(table, "3 done", key=THIRD, after=seen).position.to_move == (2,)


def test_writing_is_reopened_until_the_turns_end_is_decided():
    table = send(send(writing(online("safehouse", GUEST)), "2 done", key=GUEST), "1 done")
    assert back(table, GUEST).position.to_move == (2,)
    decided = send(table, "1 continue")
    assert refused(back, decided, GUEST) == "nothing_to_take_back"
    asked = back(decided)
    assert texts(asked) == texts(decided)
    assert back(agree(asked, GUEST), GUEST).position.to_move == (2,)


def test_a_decision_for_a_bot_roller_is_the_persons():
    table = send(new_table("safehouse", "easy", "human", set_data=SAFE_SET), "1 throw RRGG")
    thrown = texts(table)
    table = send(table, "1 keep")
    table = play.submit_for_bot(table, 1, table.kind.parse_move("1 done"), len(table.log))
    wanted = take_backs.possible(table, KEY)
    assert (wanted.seat, len(wanted.replies), wanted.look) == (2, 1, False)
    assert texts(back(table)) == thrown


def test_a_bots_reply_goes_too_and_the_look_at_its_card_is_noted():
    dealt = new_table("jailbreak", "human", "easy")
    laid = send(dealt, str(quiet_lay(dealt)))
    assert back(laid).hints == ()
    undone = back(play.submit_for_bot(laid, 2, quiet_lay(laid), len(laid.log)))
    assert (undone.position, undone.hints) == (dealt.position, (Hint(2, 1),))


def test_going_back_past_a_card_that_was_taken_back_is_a_look_too():
    table = new_table("jailbreak", "human", "human")
    for _ in range(2):
        table = send(table, str(quiet_lay(table)))
    assert (back(table).hints, back(back(table)).hints) == ((), (Hint(2, 1),))


def test_a_hint_stays_noted():
    table = writing(new_table("safehouse", "human"))
    assert back(hints.note(table, table, 1)).hints == (Hint(2, 1),)
    assert hints.note(back(table), table, 1).hints == (Hint(2, 1),)


def test_todays_game_takes_back_without_other_dice():
    table = send(daily.new_table("today", KEY, find_game("safehouse"), date(2027, 1, 1), "secret"), "1 throw RGB")
    undone = back(send(table, "1 keep"))
    assert (texts(undone), undone.hints) == (texts(table), ())
    assert refused(back, undone) == "nothing_to_take_back"


def test_every_other_person_must_agree_in_a_match():
    dealt = online("jailbreak", GUEST, THIRD)
    laid = send(dealt, str(quiet_lay(dealt)))
    asked = back(laid)
    assert refused(agree, asked, KEY) == "not_your_seat"
    half = agree(asked, GUEST)
    assert (texts(half), consent.pending(half, ())[0].waiting_for) == (texts(laid), (3,))
    assert agree(half, THIRD).position == dealt.position
    declined = agree(half, THIRD, yes=False)
    assert (texts(declined), consent.pending(declined, ())) == (texts(laid), [])


def test_a_request_lapses_with_the_next_decision_and_can_be_withdrawn():
    table = online("jailbreak", GUEST)
    asked = back(send(table, str(quiet_lay(table))))
    (request,) = consent.pending(asked, ())
    assert consent.withdraw(asked, GUEST, request.id) == asked
    assert consent.pending(consent.withdraw(asked, KEY, request.id), ()) == []
    table = send(asked, str(quiet_lay(asked)), key=GUEST)
    table = send(table, str(quiet_lay(table)))
    assert refused(consent.answer, table, GUEST, request.id, True, ()) == "stale"


def test_a_repeat_and_a_second_tap_take_back_once():
    table = send(real_dice("human"), "1 throw R")
    table = play.submit(table, KEY, ["dice R3"], "slip")
    once = take_backs.take_back(table, KEY, 2, "tap")
    assert take_backs.take_back(once, KEY, 2, "tap") == play.submit(once, KEY, ["dice R3"], "slip") == once
    assert refused(take_backs.take_back, once, KEY, 2, "second tap") == "stale"
    assert refused(take_backs.take_back, table, KEY, 1, "old tab") == "stale"


def test_a_second_try_keeps_the_moves_that_it_began_with():
    table = replace(writing(new_table("safehouse", "human")), status=Status.ABANDONED)
    again = origins.retry(table, "again", KEY, 3, None)
    assert take_backs.possible(again, KEY) is None
    assert texts(back(send(again, "1 done"))) == texts(again)


@pytest.mark.parametrize("seats", [("human",) * 3, ("easy", "human"), ("human", "easy", "human", "easy")])
@pytest.mark.parametrize("game", ["safehouse", "jailbreak"])
def test_no_take_back_changes_what_chance_brought(game, seats):
    table, rng = new_table(game, *seats), Random(0)
    while table.status is Status.PLAYING and table.corrections < 15:
        chance = [entry.text for entry in table.log if entry.move.seat is None]
        move = rng.choice(table.position.legal_moves)
        if take_backs.possible(table, KEY) and rng.random() < 0.3:
            table = back(table)
            assert [entry.text for entry in table.log if entry.move.seat is None] == chance
            assert table.position == reduce(
                lambda state, entry: state.play(entry.move), table.log, first_position(table)
            )
            assert play.acts_for(table, KEY)
        elif move.seat in play.acts_for(table, KEY):
            table = send(table, str(move))
        else:
            table = play.submit_for_bot(table, move.seat, move, len(table.log))


def test_the_record_says_who_made_each_move_and_an_upload_keeps_that():
    table = send(new_table("safehouse", "easy", "human", settings=Settings(real_dice=True)), "1 throw R")
    table = send(send(table, "dice R3"), "1 keep")
    table = play.submit_for_bot(table, 1, table.kind.parse_move("1 done"), 3)
    table = seating.hand_over(table, KEY, 2, "normal", ())
    table = seating.reclaim(play.submit_for_bot(table, 2, table.kind.parse_move("2 done"), 4), KEY, 2)
    record = record_of(table, KEY)
    assert record.extra["made_by"] == {"1": 2, "3": 2, "5": "normal"}
    uploaded = origins.upload("copy", KEY, record.to_json().encode())
    assert [entry.maker for entry in uploaded.log] == [2, None, 2, "easy", "normal"]
