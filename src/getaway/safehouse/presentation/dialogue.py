"""Safehouse at a prompt: what to ask, what an answer means, and what happened, in words."""

import re
from collections.abc import Iterator, Sequence
from textwrap import fill, indent

from rich.text import Text

from getaway.core.errors import BadNotation, shorten
from getaway.core.notation import illegal
from getaway.core.picture import counted, stack
from getaway.core.protocol.presentation import Question
from getaway.safehouse.presentation import TEXTS, terminal
from getaway.safehouse.presentation.events import SafehouseEvent, events
from getaway.safehouse.presentation.scene import chance_of_pursuers
from getaway.safehouse.rules.dice import COLOUR_NAMES, PURSUER
from getaway.safehouse.rules.moves import Done, Ignore, Keep, Recall, Reroll, SafehouseMove, Throw, Write, parse_move
from getaway.safehouse.rules.orders import EMPTY
from getaway.safehouse.rules.state import Phase, SafehouseState, SafehouseView

_HELP = """\
Get everyone to the safehouse before the pursuer catches anyone. You run by
filling orders with dice sums. He steps once a turn, once for each x thrown,
and at a recall once for each open order of the player who has the most.
{house_rules}\

   6 <= B3  G__ (6) Y__ +4

This is order 6. Its numbers never fall (< is: they rise, = is: all the same).
Its blue field 6.1 holds a 3, the green 6.2 is empty, and a 6 is printed in
6.3. When it is full, you run 4 steps.

  rrgw, all        throw these dice: Red, Green, Blue, Yellow, White
  keep, ignore     let the throw stand, with its pursuers or without
  reroll rx b2     throw these dice again
  6.2              write the sum of the field's colour into order 6, field 2
  g+2 6.2          write the green sum plus the white 2 there
  r 6.2 chameleon  write the red sum there, although the field is green
  g, g+2, g 6      list the fields that this number fits
  done             write nothing more this turn
  continue         go on with the dice that are left
  recall           take all dice out of the lid

One letter is enough for keep, ignore, chameleon, done, continue and recall."""

_FINISHES_OFFERED = 6
_SHORT = {"k": "keep", "i": "ignore", "d": "done", "c": "continue"}
_VERBS = ("throw", "keep", "ignore", "reroll", "write", "done", "continue", "recall")
_WRITING = re.compile(
    r"(?:write ?)?(?:(?P<colour>[rgby])(?P<sum>\d{1,2}(?![\d.,]))?(?P<whites>(?: ?\+ ?w?[1-5])*))?"
    r" ?(?:(?P<order>\d{1,2})(?:[.,](?P<field>\d{1,2}))?)? ?(?P<chameleon>c|chameleon)?",
    re.ASCII,
)


def help_text(view: SafehouseView) -> str:
    on = view.state.set.house_rules
    notes = [TEXTS.text("en", f"safehouse.house.{key}.text") for key, value in on.items() if isinstance(value, bool)]
    return _HELP.format(house_rules="".join(f"{fill(note, 78)}\n" for note in notes))


def board(view: SafehouseView, names: Sequence[str], *, whole: bool) -> Text | None:
    return view.picture(names) if whole or view.state.phase is Phase.THROW else None


def question(view: SafehouseView, names: Sequence[str]) -> Question:
    state, moves = view.state, view.legal_moves
    lead = f"The pursuer is {counted(state.lead, 'step')} behind."
    if state.phase is Phase.THROW:
        example = "".join(dict.fromkeys(state.pool))[:3].lower()
        ask = f"{lead} Which dice? Type their letters, such as {example}, or all."
        return Question(ask, aid=Text.assemble("Dice left: ", terminal.coloured(state.pool)))
    if state.phase is Phase.HELP:
        pursuers = tuple(die for die in state.dice if die.face == PURSUER)
        choices = [move for move in moves if not isinstance(move, Reroll) or move.dice == pursuers]
        reroll = f" To reroll any dice, name them: reroll {str(state.dice[0]).lower()}." * bool(state.rerolls)
        thrown = Text.assemble("Thrown: ", terminal.coloured(map(str, state.dice)))
        return Question(f"{lead} Does the throw stand?{reroll}", choices, thrown, None if pursuers else moves[0])
    if state.phase is Phase.RECALL:
        return Question(f"{lead} Recall the dice?", moves)
    return _writing_question(view, names)


def _writing_question(view: SafehouseView, names: Sequence[str]) -> Question:
    state, writes = view.state, [move for move in view.legal_moves if isinstance(move, Write)]
    player = state.team[writes[0].seat - 1]
    plain = [write for write in writes if not (write.whites or write.chameleon)]
    lines = [*terminal.sheet(player, names[player.seat - 1], ruler=True), Text()]
    for colour, total in state.sums.items():
        if colour not in player.written:
            fields = " ".join(f"{write.order}.{write.field}" for write in plain if write.colour == colour)
            fits = indent(fill(fields or "no field as it is", 70), " " * 9).lstrip()
            lines.append(Text.assemble(terminal.coloured([f"{colour}{total:<2}"]), f" fits {fits}"))
    if player.whites:
        whites = " ".join(f"+{face}" for face in player.whites)
        lines.append(Text(f"White dice to add{' to each sum' * state.set.reuse_whites}: {whites}"))
    writes.sort(key=lambda write: (write.chameleon, len(write.whites)))
    finishes = [write for write in writes if player.rows[write.order - 1].count(EMPTY) == 1]
    examples = [*plain[:1], *[write for write in writes if write.whites and not write.chameleon][:1]] or writes[:1]
    ask = f"Write a number, such as {' or '.join(map(_shortest, examples))}, or type done."
    return Question(ask, finishes[:_FINISHES_OFFERED], stack(lines))


def _shortest(write: Write) -> str:
    number = write.colour.lower() + "".join(f"+{face}" for face in write.whites) + " "
    return f"{number * bool(write.whites or write.chameleon)}{write.order}.{write.field}{' c' * write.chameleon}"


def read(view: SafehouseView, typed: str) -> SafehouseMove | list[SafehouseMove]:
    state, typed = view.state, _SHORT.get(typed, typed)
    if state.phase is Phase.RECALL and typed == "r":
        typed = "recall"
    if state.phase is Phase.WRITE and (found := _WRITING.fullmatch(typed)):
        return _read_writing(view, found)
    if typed in ("throw", "reroll") and (moves := [move for move in view.legal_moves if typed in str(move)]):
        return moves
    if state.phase is Phase.THROW and typed in ("all", "throw all"):
        return parse_move(f"{view.seat} throw {state.pool}")
    if state.phase is Phase.THROW and re.fullmatch("[rgbyw ]+", typed):
        typed = f"throw {typed}"
    elif state.phase is Phase.HELP and re.fullmatch("reroll ([rgbyw][1-5x] ?)+", typed):
        typed = " ".join(["reroll", *re.findall("[rgbyw][1-5x]", typed)])
    elif typed.partition(" ")[0] not in _VERBS:
        raise BadNotation(f"{shorten(typed)} is no move here; help says what to type")
    return parse_move(f"{view.seat} {typed}")


def _read_writing(view: SafehouseView, found: re.Match[str]) -> SafehouseMove | list[SafehouseMove]:
    state, seat = view.state, view.seat
    assert seat is not None
    colour, chameleon = (found["colour"] or "").upper(), bool(found["chameleon"])
    whites = tuple(sorted(map(int, re.findall("[1-5]", found["whites"] or ""))))
    if found["sum"] and colour in state.sums and int(found["sum"]) != state.sums[colour]:
        name, total = COLOUR_NAMES[colour], state.sums[colour]
        raise illegal("wrong_sum", f"the {name} sum is {total}; add a white die like this: {colour.lower()}+2")
    if found["field"]:
        order, field = int(found["order"]), int(found["field"])
        fields = {place[:2]: place[2] for place in state.team[seat - 1].empty_fields()}
        # For a field that is not there to be filled, any unused sum lets the rules say why.
        unused = next(own for own in state.sums if own not in state.team[seat - 1].written)
        if chameleon and not colour:
            raise BadNotation(f"say which sum to write, as in {unused.lower()} {order}.{field} chameleon")
        return Write(seat, colour or fields.get((order, field), unused), whites, order, field, chameleon)
    fitting = [
        move
        for move in view.legal_moves
        if isinstance(move, Write)
        and (not colour or (move.colour, move.whites) == (colour, whites))
        and int(found["order"] or move.order) == move.order
    ]
    if not fitting:
        raise illegal("no_field", f"{shorten(found[0])} fits no field; moves lists all that do")
    return [*([move for move in fitting if move.chameleon == chameleon] or fitting)]


def describe(view: SafehouseView, move: SafehouseMove) -> str:
    state = view.state
    match move:
        case Throw():
            risk = chance_of_pursuers(len(move.colours), state.lead)
            return f"{risk:.0%} risk of enough pursuers to catch you" if risk >= 0.005 else ""
        case Keep():
            return _chased(state, state.pursuers_showing)
        case Ignore():
            return f"the pursuer stays; spends an ignore of {state.ignores}"
        case Reroll():
            return f"spends a reroll of {state.rerolls}"
        case Write():
            return _written(state, move)
        case Done():
            return "write nothing more"
        case Recall():
            return f"all ten dice; {_chased(state, state.recall_cost + 1)}, with the new turn's step"
    return f"with {' '.join(state.pool)}; {_chased(state, 1)}"


def _chased(state: SafehouseState, steps: int) -> str:
    if steps >= state.lead:
        return "CAUGHT"
    return f"the pursuer steps {steps}" if steps else "the pursuer stays"


def _written(state: SafehouseState, write: Write) -> str:
    player, number = state.team[write.seat - 1], write.number(state.sums)
    order, row = player.sheet[write.order - 1], player.rows[write.order - 1]
    after = player.row_after(write, state.sums)
    if EMPTY not in after:
        return f"{number}, finishes the order: {counted(order.steps, 'step')}"
    if not order.can_be_finished(after):
        return f"{number}, but then the order cannot be finished"
    return f"{number}, leaves {after.count(EMPTY)} to fill" if order.is_open(row) else f"{number}, opens the order"


def forced(state: SafehouseState, seat: int) -> SafehouseMove | None:
    moves = state.moves_of(seat)
    return moves[0] if len(moves) == 1 else None


def tell(before: SafehouseState, move: SafehouseMove, after: SafehouseState, names: Sequence[str]) -> Iterator[str]:
    for event in events(before, move, after):
        yield from _sentences(event, after, names)


def _sentences(event: SafehouseEvent, after: SafehouseState, names: Sequence[str]) -> Iterator[str]:
    name = names[seat - 1] if isinstance(seat := event.get("seat"), int) else ""
    match event["type"]:
        case "throw":
            yield f"{name} throws {' '.join(event['colours'])}."
        case "dice":
            yield f"The dice show {' '.join(event['dice'])}."
        case "reroll":
            yield f"{name} rerolls {' '.join(event['dice'])}."
        case "ignore":
            yield f"{name} ignores {counted(event['pursuers'], 'pursuer')}."
        case "pursuer":
            cause = {"dice": "by the dice", "recall": "for open orders", "turn": "for the new turn"}[event["cause"]]
            yield f"The pursuer steps {event['steps']} {cause}, to {event['to']}."
        case "write":
            number = f"{COLOUR_NAMES[event['colour']]} {event['value']}"
            how = ", with a chameleon" * event["chameleon"]
            yield f"{name} writes {number} into {event['order']}.{event['field']}{how}."
            player, index = after.team[event["seat"] - 1], event["order"] - 1
            if not player.sheet[index].can_be_finished(player.rows[index]):
                yield f"That leaves order {event['order']} impossible to finish."
        case "order":
            yield f"{name} finishes order {event['order']} and runs to {event['to']}."
        case "safe":
            yield f"{name} is in the safehouse!"
        case "pass":
            yield f"{name} writes nothing."
        case "continue":
            yield "The used dice stay in the lid."
        case "recall":
            yield "All dice are recalled."
        case "won":
            yield "Everyone is safe. You have won!"
        case "lost":
            caught = [names[seat - 1] for seat in after.caught]
            yield f"The pursuer catches {' and '.join(caught)}. The game is lost."
