"""Who sits where: people at the keyboard, and bots."""

from collections.abc import Sequence

from getaway.core.errors import GetawayError, shorten
from getaway.core.game import Game
from getaway.core.protocol import GameKind
from getaway.texts import Translate

HUMAN = "human"
USUAL_BOT = "normal"
USUAL_PLAYERS = 2

Lineup = list[str | None]
"""Each seat's bot, or None for a person."""


def listed(option: str | None) -> list[str]:
    return [item.strip() for item in (option or "").split(",") if item.strip()]


def line_up(kind: GameKind, players: int | None, people: int, bots: Sequence[str]) -> Lineup:
    """From the options. `people` is the number of names given."""
    wanted = [_plain(kind, bot) for bot in bots]
    if wanted == [None]:
        count = max(people, USUAL_PLAYERS) if players is None else players
    elif None in wanted:
        count = len(wanted) if players is None else players
    else:
        people = max(people, 1)
        count = max(people + len(wanted), USUAL_PLAYERS) if players is None else players
    kind.check_players(count)
    if wanted == [None]:
        lineup = wanted * count
    elif None in wanted:
        lineup = wanted
    elif len(wanted) > 1 or (wanted and people == count):
        lineup = [None] * people + wanted
    else:
        lineup = [None] * people + (wanted or [USUAL_BOT]) * (count - people)
    if len(lineup) != count:
        raise GetawayError(f"the people and bots named need {len(lineup)} seats, but the game has {count}")
    if people > lineup.count(None):
        raise GetawayError(f"--names has {people} names, but --bots has '{HUMAN}' for {lineup.count(None)}")
    return lineup


def names_for(kind: GameKind, lineup: Lineup, people: Sequence[str], text: Translate) -> list[str]:
    unseated, names = list(people), []
    for seat, bot in enumerate(lineup, 1):
        if bot is None:
            names.append(unseated.pop(0) if unseated else text("player", seat=seat))
        else:
            name = text("terminal.bot", level=bot.capitalize()) if bot in kind.bots else bot.rpartition(":")[2]
            names.append(f"{name} {seat}" if lineup.count(bot) > 1 else name)
    return names


def noted_lineup(game: Game) -> Lineup:
    """From a record. A note that is wrong is refused: a bot's seat must not fall to a person, hand and all."""
    noted, seats = game.extra.get("bots"), len(game.players)
    if noted is None:
        return [None] * seats
    advice = f"say who plays, as in --bots {HUMAN}{f',{USUAL_BOT}' * (seats - 1)}"
    if not isinstance(noted, list) or len(noted) != seats:
        raise GetawayError(f"'bots' must list a bot or null for each seat, not {shorten(noted)}; {advice}")
    lineup = [_plain(game.kind, bot) if isinstance(bot, str) else bot for bot in noted]
    for seat, bot in enumerate(lineup, 1):
        # A file must not get to run code, so a bot of the user's own has to be named again.
        if bot not in (None, *game.kind.bots):
            raise GetawayError(f"seat {seat} is noted as {shorten(bot)}, which is none of Getaway's bots; {advice}")
    if None not in lineup:
        raise GetawayError(f"bots hold all the seats; {advice}")
    return lineup


def _plain(kind: GameKind, bot: str) -> str | None:
    word = bot.strip().lower()
    return None if word == HUMAN else word if word in kind.bots else bot
