"""Python's one way into the search. Each further way would compile all of the search once more."""

from getaway.core.jit import jit
from getaway.core.routines import LEAN
from getaway.safehouse.bots.kernel.layout import Array, Record
from getaway.safehouse.bots.kernel.survey import survey_sheet
from getaway.safehouse.bots.kernel.throwing import likely_reroll, plan_writes, sample_moves, stand

STAND, LIKELY_REROLL, PLAN_WRITES, SAMPLE_MOVES = range(4)


@jit(**LEAN)
def run_task(
    task: int,
    work: Record,
    network: Record,
    board: Record,
    stages: Array,
    rng: Record,
    moves: Array,
    samples: int,
    most_work: int,
    answers: Array,
) -> None:
    """Apply the function that the task is named after to `stages[0]`, and put what it gives into `answers`."""
    position = stages[0]
    if task == STAND:
        for seat in range(position.players):
            survey_sheet(work.survey, work.cache, network, board, position, seat)
        answers[0], answers[1] = stand(work, network, board, position)
    elif task == LIKELY_REROLL:
        answers[0], answers[1] = likely_reroll(work, network, board, position)
    elif task == PLAN_WRITES:
        answers[0] = plan_writes(work, network, board, position)
    else:
        answers[len(moves)] = sample_moves(work, network, board, stages, rng, moves, samples, most_work, answers)
