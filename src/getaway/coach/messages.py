"""What the coach says: the options of a hint, and a review."""

from collections.abc import Mapping, Sequence
from typing import NotRequired

from getaway.messages import Event, Message


class Option(Message):
    moves: list[str]
    events: Sequence[Event]
    """What everyone would see happen, up to the next throw or deal."""
    value: float
    reason: Mapping[str, str]
    """What it does and why that is good, by language."""
    drawback: NotRequired[Mapping[str, str]]
    """What speaks against it, for a mistake or a weaker option."""


class Suggestion(Option):
    """An option of a hint."""

    as_good: bool
    """Whether it is the best, or as good as the best."""
    gap: Mapping[str, str] | None
    """How far it is behind the best, in a word or two, where the values are too close to show that."""
    remark: Mapping[str, str] | None
    """How it compares with the others, with its drawback, and whether the choice matters."""


class Step(Message):
    """A decision, a throw or a deal in a review."""

    first: int
    last: int
    """The numbers of its first and last move, from 1."""
    seat: int | None
    """Null for a throw or a deal."""
    round: int
    before: float
    """The best decision's value, or the average over what chance could have brought."""
    value: float
    luck: float | None
    cost: float | None
    mistake: bool
    """The cost is more than noise."""
    hinted: bool
    played: Option | None
    better: Option | None
    """Only for a mistake."""
    maker: int | str | None
    """Who decided: the seat of a person, or the name of a bot. A person may decide for a bot roller."""
    principle: str | None
    """The one that a mistake broke and the better move keeps, if there is any."""
    favours: list[int]
    """The seats for which a higher value is better."""


class SeatTotals(Message):
    seat: int
    luck: float
    """In this seat's favour."""
    error: float
    """The sum of its decisions' costs."""


class PrincipleCost(Message):
    principle: str
    mistakes: int
    cost: float


class Ledger(Message):
    """A seat's result, as the sum of the other four. Higher is better for that seat."""

    start: float
    luck: float
    decisions: float
    """What its side's decisions cost, and what the others' gave it."""
    rest: float
    """The coach revising its own estimates."""
    result: float


class Summary(Message):
    """How the game went for one seat's player, judged by the decisions that they made."""

    seat: int
    verdict: Mapping[str, str]
    """One sentence, by language."""
    accuracy: float | None
    """From 0 to 1; null if there was nothing to decide without a hint."""
    luck: Mapping[str, str]
    """In words, by language."""
    advice: Mapping[str, str]
    """The one thing to do differently, by language."""
    principle: str | None
    """The one that the advice names."""
    mistakes: list[int]
    """Indices into `steps`, costliest first."""
    ledger: Ledger


class Findings(Message):
    """What a review has while it is being made, too."""

    range: Sequence[int]
    """The lowest and highest value."""
    seats: list[SeatTotals]
    steps: list[Step]
    key: list[int]
    """Indices into `steps` of the mistakes that mattered most."""


class Report(Findings):
    """A whole review. The totals are seat 1's: `result = start + luck - error`."""

    start: float
    luck: float
    error: float
    result: float
    drift: float
    """The part of `error` that is no decision's cost, but the coach revising its own estimates."""
    summaries: list[Summary]
    """One for each seat."""


class Attempt(Message):
    """The verdict on another try at a decision."""

    played: Option
    cost: float
    mistake: bool
    principle: str | None
