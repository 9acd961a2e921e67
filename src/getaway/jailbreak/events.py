"""What a move did, for the page's log and animations."""

from getaway.core.protocol import Json
from getaway.jailbreak.moves import Deal, JailbreakMove, Lay
from getaway.jailbreak.rules import JailbreakState
from getaway.jailbreak.scene import route_data, town_data


def events(before: JailbreakState, move: JailbreakMove, after: JailbreakState) -> list[Json]:
    if isinstance(move, Deal):
        return [{"type": "deal", "seat": move.to, "count": len(move.cards)}]
    happened: list[Json] = []
    if isinstance(move, Lay):
        town, routes = before.town.lay(move.face, move.cell)
        happened.append({"type": "lay", "seat": move.seat, "face": move.face, "cell": move.cell})
    else:
        routes = [before.town.route_to(move.figure, move.to)]
        town = before.town.run(routes[0])
    happened += [{"type": "run", **route_data(route)} for route in routes]
    if after.over or after.seating != before.seating:
        # The next position is a bare jail, so this is the only picture of how the round ended.
        result = {"round": before.seating.round, "police": before.seating.police, "stopped": town.stopped}
        happened.append({"type": "round", **result, "town": town_data(town)})
    return happened
