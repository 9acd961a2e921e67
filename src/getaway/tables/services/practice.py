"""A decision of an ended game, tried again as an exercise. Nothing is stored: a request brings the moves of the try."""

from collections.abc import Sequence

from getaway.coach.messages import Attempt
from getaway.core.errors import GetawayError
from getaway.messages import Error, Message, describe
from getaway.tables.domain import seals, views
from getaway.tables.domain.errors import Reason, Refusal
from getaway.tables.domain.messages import View
from getaway.tables.domain.model import FIRST_MEMBER, Grant, Made, Seat, Status, Table, extended, rewound
from getaway.tables.domain.settings import Settings
from getaway.tables.runtime.hall import Hall
from getaway.tables.services import coach_jobs
from getaway.tables.services.coach import CoachService
from getaway.tables.services.exercises import LEARNER

OTHER_MEMBER = FIRST_MEMBER + 1


class Practice(Message):
    error: Error | None
    """Why a move is refused."""
    view: View | None
    """The position after your moves. Nothing is thrown or dealt."""
    attempt: Attempt | None
    """Null unless you asked for it, and while the coach is getting ready; then ask again."""
    compiling: bool
    """The coach is being compiled, which happens only once."""


async def try_again(
    hall: Hall,
    coach: CoachService,
    table: Table,
    at: int,
    seat: int,
    moves: Sequence[str],
    *,
    judge: bool,
    lean: bool = False,
) -> Practice:
    """Play moves after the first `at` of the game, as the person in `seat`."""
    start, mover = await hall.replay(_position, table, at, seat)
    try:
        played = tuple(map(table.kind.parse_move, moves))
        if any(move.seat != mover for move in played):
            raise GetawayError(f"this decision is seat {mover}'s", "not_your_turn")
        after = extended(start, map(Made, played))
    except GetawayError as error:
        return {"error": describe(error), "view": None, "attempt": None, "compiling": False}
    game, state = table.kind.name, start.position
    attempt = None
    if judge and played:
        attempt = await coach.ask(table, (state.view(mover), played), coach_jobs.judge, game, state, played)
    acts_for = (mover,) if mover in after.position.to_move and not judge else ()
    presence = views.Presence(connected=[FIRST_MEMBER, OTHER_MEMBER])
    view = views.position(after, LEARNER, presence, acts_for, [seat], lean)
    return {
        "error": None,
        "view": views.with_history(view, after, [seat]),
        "attempt": attempt,
        "compiling": coach.is_compiling(game),
    }


def _position(table: Table, at: int, seat: int) -> tuple[Table, int]:
    """The table as it was, but with the learner in a seat; and the seat whose move they make."""
    if not table.ended:
        raise Refusal(Reason.NOT_OVER, "a position can be tried again once its game is over")
    seals.require_lifted(table)
    own, past = table.seat(seat), rewound(table, at)
    state = past.position
    if seat not in state.to_move and not state.shared_decision:
        raise Refusal(Reason.INVALID, f"seat {seat} is not to move after {at} moves", seat=seat)
    seats = (Seat(None if old.bot else OTHER_MEMBER, old.bot, old.name) for old in table.seats)
    start = Table(
        id=f"practice-{table.id}",
        kind=table.kind,
        status=Status.PLAYING,
        seats=tuple(seats),
        settings=Settings(difficulty=table.settings.difficulty, rounds=table.settings.rounds, hints=False),
        chosen_set=table.chosen_set,
        set_name=table.set_name,
        grants=frozenset({Grant(LEARNER, FIRST_MEMBER)}),
        created=table.created,
        updated=table.updated,
        log=past.log,
        state=state,
    ).with_seat(seat, Seat(FIRST_MEMBER, name=own.name))
    return start, seat if seat in state.to_move else state.to_move[0]
