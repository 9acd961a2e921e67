"""What a throw or a reroll is worth: the mean, over sampled dice, of the best help and writes."""

from getaway.core.routines import routine
from getaway.safehouse.bots.kernel.chance import below, mix
from getaway.safehouse.bots.kernel.features import pack_shared, pack_track
from getaway.safehouse.bots.kernel.layout import (
    COLOURS,
    DICE,
    IGNORE,
    KEEP,
    KIND_SHIFT,
    PURSUER,
    REROLL,
    ROLLING,
    SEAT_SHIFT,
    THROWING,
    UNTHROWN,
    WHITE,
    WHITES_SHIFT,
    Array,
    Record,
)
from getaway.safehouse.bots.kernel.network import appraise
from getaway.safehouse.bots.kernel.options import PLAN_BITS
from getaway.safehouse.bots.kernel.rules import last_place, play, pursuers_shown
from getaway.safehouse.bots.kernel.survey import others_open, survey_sheet
from getaway.safehouse.bots.kernel.writing import join_plans, search_sheet

# Within a sample, a reroll is tried if a rough estimate of its odds, times this, beats letting the dice stand.
_REROLL_HOPE = 1.1
_REROLL_SAMPLES = 3
_ALL_AGAIN = 1.8
_EACH_COLOUR = sum(1 << PLAN_BITS * colour for colour in range(COLOURS))


@routine
def shuffle_faces(faces: Array, rng: Record) -> None:
    """Six samples of all dice in which each die shows each face once, which takes most of the noise out of a mean."""
    for die in range(DICE):
        for face in range(PURSUER):
            other = below(rng, face + 1)
            faces[face, die] = faces[other, die]
            faces[other, die] = face + 1


@routine
def stand(work: Record, network: Record, board: Record, position: Record) -> tuple[float, float]:
    """The chances to win after keeping the dice, and after ignoring their pursuers (-1 where that is not allowed)."""
    shown = pursuers_shown(position)
    caught = position.pursuer + shown >= last_place(board, position)
    may_ignore = shown > 0 and position.ignores > 0
    kept, ignored = 0.0, -1.0
    if caught and not may_ignore and not position.rerolls:
        return kept, ignored
    steps = 0 if caught or (may_ignore and shown > 1) else shown
    position.pursuer += steps
    for seat in range(position.players):
        search_sheet(work.plans, work.options, work.survey, work.cache, network, board, position, seat)
    position.pursuer -= steps
    if may_ignore:
        position.ignores -= 1
        ignored = join_plans(work.plans, work.cache, network, board, position)
        position.ignores += 1
    if not caught:
        position.pursuer += shown
        kept = join_plans(work.plans, work.cache, network, board, position)
        position.pursuer -= shown
    return kept, ignored


@routine
def _digest(board: Record, position: Record, seat: int) -> int:
    shared = pack_shared(position.players, position.pursuer, position.ignores, position.rerolls, position.left)
    others = others_open(board, position, seat)
    digest = mix(pack_track(shared, seat, position.place[seat], 0, 0, others))
    digest = mix(digest ^ position.spent[seat] ^ position.chameleons[seat] << 8)
    for die in range(DICE):
        digest = mix(digest ^ position.faces[die])
    for order in range(board.orders[seat]):
        digest = mix(digest ^ position.rows[seat, order])
    return digest | 1


@routine
def plan_writes(work: Record, network: Record, board: Record, position: Record) -> float:
    """Put the best rest of a turn's writing into `work.plans`, and give its chance to win.

    A bot is asked again after each write, so only the sheets for which something has changed are searched again.
    """
    for seat in range(position.players):
        digest = _digest(board, position, seat)
        if work.plans.digest[seat] != digest:
            survey_sheet(work.survey, work.cache, network, board, position, seat)
            search_sheet(work.plans, work.options, work.survey, work.cache, network, board, position, seat)
            work.plans.digest[seat] = digest
    return join_plans(work.plans, work.cache, network, board, position)


@routine
def _odds(chance: float) -> float:
    return chance / (1 - chance + 1e-12)


@routine
def likely_reroll(work: Record, network: Record, board: Record, position: Record) -> tuple[int, float]:
    """After `stand`: the dice most worth throwing again, and a rough chance to win after that.

    They are the pursuers and the dice that most of the team has no use for, or all if the throw was poor.
    """
    position.rerolls -= 1
    cleared = join_plans(work.plans, work.cache, network, board, position)
    position.rerolls += 1
    thrown = unwanted = 0
    for die in range(DICE):
        if position.faces[die] != UNTHROWN:
            bit = die // 2 if die < 2 * WHITE else WHITES_SHIFT + die % 2
            votes = 0
            for seat in range(position.players):
                if position.place[seat] < board.goal:
                    votes += 1 if work.plans.best[seat] & _EACH_COLOUR << bit else -1
            thrown |= 1 << die
            if votes < 0 or position.faces[die] == PURSUER:
                unwanted |= 1 << die
    some = unwanted and _odds(work.afresh) < _ALL_AGAIN * _odds(cleared)
    return unwanted if some else thrown, max(cleared, work.afresh)


@routine
def _land(position: Record, faces: Array) -> None:
    for die in range(DICE):
        if position.faces[die] == ROLLING:
            position.faces[die] = faces[die]


@routine
def choose_help(work: Record, network: Record, board: Record, stages: Array, rng: Record) -> tuple[int, float]:
    """A quick choice of help for the dice in `stages[1]`, and its chance to win. Uses `stages[2]`."""
    position = stages[1]
    kept, ignored = stand(work, network, board, position)
    move, best = (IGNORE if ignored > kept else KEEP) << KIND_SHIFT, max(kept, ignored)
    again, hope = likely_reroll(work, network, board, position) if position.rerolls else (0, 0.0)
    if _odds(hope) * _REROLL_HOPE > _odds(best):
        shuffle_faces(work.faces[1], rng)
        mean = 0.0
        for sample in range(_REROLL_SAMPLES):
            stages[2] = position
            play(board, stages[2], REROLL << KIND_SHIFT | again)
            _land(stages[2], work.faces[1, sample])
            kept, ignored = stand(work, network, board, stages[2])
            mean += max(kept, ignored) / _REROLL_SAMPLES
        if mean > best:
            move, best = REROLL << KIND_SHIFT | again, mean
    return move | position.roller << SEAT_SHIFT, best


@routine
def sample_moves(
    work: Record,
    network: Record,
    board: Record,
    stages: Array,
    rng: Record,
    moves: Array,
    samples: int,
    most_work: int,
    means: Array,
) -> int:
    """The mean chance to win of each throw or reroll from `stages[0]`, all of them with the same dice.

    It stops short of `samples` once it has done `most_work`, and gives the number that it took.
    """
    began = work.cache.work
    for seat in range(stages[0].players):
        survey_sheet(work.survey, work.cache, network, board, stages[0], seat)
    work.afresh = 0
    if stages[0].phase == THROWING and stages[0].rerolls:
        stages[1] = stages[0]
        stages[1].rerolls -= 1
        work.afresh = appraise(work.glance, network, board, stages[1])
    for index in range(len(moves)):
        means[index] = 0
    for sample in range(samples):
        if sample and work.cache.work - began > most_work:
            for index in range(len(moves)):
                means[index] *= samples / sample
            return sample
        if sample % PURSUER == 0:
            shuffle_faces(work.faces[0], rng)
        state = rng.state
        for index in range(len(moves)):
            rng.state = state
            stages[1] = stages[0]
            play(board, stages[1], moves[index])
            _land(stages[1], work.faces[0, sample % PURSUER])
            means[index] += choose_help(work, network, board, stages, rng)[1] / samples
    return samples
