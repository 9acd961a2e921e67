"""An evening's tables, without a server."""

from dataclasses import replace

from getaway.registry import find_game
from getaway.tables.domain.clubs import model as clubs
from getaway.tables.domain.evenings import rounds
from getaway.tables.domain.evenings.model import Evening, Plan
from getaway.tables.domain.people import lobby
from getaway.tables.domain.playing import move_times, play, take_backs
from getaway.tables.domain.tokens import key_of
from tests.clubs.evenings.helpers import TINY

ADA, BEN = key_of("ada"), key_of("ben")
CLUB = clubs.join(clubs.found("club", "Club", ADA, "Ada"), BEN, "Ben")
MOVE_TIME = 60


def begun():
    """Ben plays a bot, since Ada only organises."""
    evening = Evening(CLUB.id, 1, Plan("jailbreak", 2, None, TINY["jailbreak"], 0, MOVE_TIME), 2)
    evening, (table,) = rounds.start(evening, CLUB, CLUB.ids_of({ADA, BEN}), 1, 0)
    return evening, table, table.seats_of(BEN)[0]


def bots_move(table, now=0):
    while due := play.bots_to_move(table):
        moved = play.submit_for_bot(table, min(due), table.position.legal_moves[0], len(table.log), "normal")
        table = move_times.wound(table, moved, now)
    return table


def ben_moves(table, now=0):
    moved = play.submit(table, BEN, [str(table.position.legal_moves[0])], str(len(table.log)))
    return bots_move(move_times.wound(table, moved, now), now)


def time_runs_out(table):
    now = move_times.deadline(table)
    return bots_move(move_times.wound(table, move_times.run_out(table, now), now), now)


def test_a_bot_finishes_for_whoever_misses_two_moves_in_a_row_and_they_are_seated_again_only_if_here():
    evening, table, seat = begun()
    table = time_runs_out(ben_moves(time_runs_out(bots_move(table))))
    assert table.seat(seat).played_by_person
    table = time_runs_out(table)
    assert (table.seat(seat).stand_in, table.ended) == (True, True)

    assert [member.name for member in evening.coming(CLUB, ())] == ["Ben"]
    evening = rounds.end(evening, {table.id: table})
    assert evening.coming(CLUB, ()) == []
    assert [member.name for member in evening.coming(CLUB, CLUB.ids_of({BEN}))] == ["Ben"]
    assert [result.by_bot for result in evening.round(1)[0].results] == [number == seat for number in (1, 2)]


def test_no_take_back_shows_a_card_of_the_bots():
    waiting = lobby.create("table", BEN, find_game("jailbreak"), ["human", "normal"], lobby=True)
    table = ben_moves(lobby.start(replace(waiting, dice_key="key"), BEN))
    assert take_backs.possible(replace(table, dice_key=None), BEN).look
    assert take_backs.possible(table, BEN) is None
