"""A club and its evening, through the API."""

import time
from functools import cached_property
from random import Random

from getaway.registry import find_game
from getaway.tables.domain.evenings.messages import EveningBoard, EveningRound
from tests.clubs.helpers import Person
from tests.web.client import PATIENCE

_JAILBREAK, _SAFEHOUSE = (find_game(game).standard_set().to_data() for game in ("jailbreak", "safehouse"))
_CARDS = ["14-26-35", "126-345", "1-26-35-4", "14s-26-35", "14-26s-35"]
TINY = {
    "jailbreak": _JAILBREAK | {"name": "tiny", "cards": dict.fromkeys(_CARDS, 1)},
    "safehouse": _SAFEHOUSE | {"name": "tiny", "pursuer": 12},
}
"""Sets whose games take a few moves. No two of these cards are alike, so a card tells whose hand is seen."""


class Member(Person):
    """A member of a club that has an evening."""

    evening = 1

    @cached_property
    def id(self):
        return self.member

    def invite(self, player, server=None):
        return Member(server or self.server).enrol(self.page()["club"]["invitation"], player)

    def open_evening(self, game, rounds=1, **options):
        body = {"game": game, "rounds": rounds, "set": TINY.get(game), "pace": 0, "move_time": 3600, **options}
        return self.in_club("POST", "/evenings", body, EveningBoard)

    def at_evening(self, method, path="", body=None, model=EveningBoard):
        return self.in_club(method, f"/evenings/{self.evening}{path}", body, model)

    def board(self):
        return self.at_evening("GET")

    def tables_of_round(self, number):
        return self.at_evening("GET", f"/rounds/{number}", model=EveningRound)["tables"]

    def attend(self, playing=True, **options):
        return self.at_evening("PUT", "/attendance", {"playing": playing, **options})

    def start_round(self, number):
        return self.at_evening("POST", f"/rounds/{number}/start")

    def end_round(self, number):
        self.at_evening("POST", f"/rounds/{number}/end")
        return self.between_rounds()

    def between_rounds(self):
        deadline = time.monotonic() + 2 * PATIENCE
        while (board := self.board())["stage"] == "playing":
            assert time.monotonic() < deadline, f"the round did not end: {board['tables']}"
            time.sleep(0.1)
        return board


def club_evening(server, game, people, rounds=1, **options):
    """An organiser who does not play, and the members who have joined in."""
    organiser = Member(server).found()
    organiser.open_evening(game, rounds, **options)
    members = [organiser.invite(f"Member {number}") for number in range(1, people + 1)]
    for member in members:
        member.attend()
    return organiser, members


def take_seats(board, members):
    """Turns each member to their table, and gives the people of each table in seat order."""
    by_id, parties = {member.id: member for member in members}, []
    for table in board["tables"]:
        parties.append([by_id[one] for one in table["seats"] if one in by_id])
        for member in parties[-1]:
            member.table = table["id"]
    return parties


def play(party, seed=0, moves=None):
    """Random moves by the people of one table, to its end or for so many."""
    rng, deadline = Random(seed), time.monotonic() + 2 * PATIENCE
    while moves != 0:
        views = ((member, member.view()) for member in party)
        member, view = next(((member, view) for member, view in views if view["legal"] or view["over"]), (None, None))
        if view is None:
            assert time.monotonic() < deadline, "nobody came to move"
            time.sleep(0.05)
        elif view["over"]:
            return
        else:
            member.move(rng.choice(view["legal"]))
            moves = moves and moves - 1
