"""No route shows a running round's luck. The routes come from the API's description, so a new one is tried too."""

import json
import re

import pytest

from getaway.web.responses import Claimed
from tests.clubs.evenings.helpers import Member, club_evening, play, take_seats
from tests.web.client import HTTP, PATIENCE, new_id, open_socket, refusal

LAST = ("leave", "rest", "stand-in")
"""Routes by which the caller gives something up, like all that delete. They are tried after the others."""
MADE_UP = {"integer": 1, "number": 1, "boolean": True, "array": [], "object": {}, "string": "x"}


@pytest.fixture(scope="module")
def description(alone):
    return HTTP.get(f"{alone.url}/openapi.json").json()


def requests(description, known):
    """Each route with the `known` values wherever it has a place of that name, and made-up ones where it needs them."""
    routes = [(method.upper(), path, op) for path, ops in description["paths"].items() for method, op in ops.items()]
    routes.sort(key=lambda route: (route[0] == "DELETE", route[1].endswith(LAST), -len(route[1])))
    for method, path, operation in routes:
        if (method, path) == ("POST", "/api/clubs/{club_id}/evenings/{evening}/rounds/{round_number}/end"):
            continue  # It would lift the seals.
        url = re.sub(r"\{(\w+)\}", lambda place: str(known.get(place[1], 1)), path)
        body = None
        if schema := operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema"):
            name = schema.get("anyOf", [schema])[0]["$ref"].rsplit("/", 1)[1]
            fields = description["components"]["schemas"][name]
            needed = {
                key: MADE_UP.get(fields["properties"][key].get("type"), "x") for key in fields.get("required", ())
            }
            body = needed | {key: known[key] for key in fields["properties"].keys() & known.keys()}
            body |= {"id": new_id()} if "id" in fields["properties"] else {}
        yield f"{method} {path}", method, url, body
        for query in (one["name"] for one in operation.get("parameters", ()) if one["in"] == "query"):
            yield f"{method} {path}?{query}", method, f"{url}?{query}={known.get(query, 1)}", body


def walk(description, caller, table, **known):
    """Every route's answer, when this caller aims it at that table."""
    known |= {"table_id": table, "club_id": caller.club, "game": "jailbreak", "at": 2, "playing": True}
    headers = {"Authorization": f"Bearer {caller.token}"} if caller.token else {}
    for name, method, url, body in requests(description, known):
        yield name, HTTP.request(method, caller.server.url + url, json=body, headers=headers)


def shows(answer, table):
    """Whether an answer holds anything of that table's game. An upload or a second try would be a new table."""
    return table in answer.text and bool(re.search('"(scene|log|moves|scores|record)"', answer.text))


def new_table(answer):
    access = answer.json() if answer.is_success and answer.text.startswith('{"id"') else {}
    return "token" in access and "/api/tables/" in answer.url.path


@pytest.mark.slow
def test_no_route_shows_another_table_until_the_round_has_ended_at_all(alone, description):
    organiser, members = club_evening(alone, "safehouse", 8)
    finished, running, (rival, _), (early, partner) = take_seats(organiser.start_round(1), members)
    play(finished)
    play([early, partner], seed=1)
    play(running, moves=1)
    latecomer, stranger = organiser.invite("Late"), Member(alone)
    latecomer.attend()
    stranger.club = organiser.club

    for party, callers in ((running, (early, stranger, rival)), (finished, (latecomer, partner, organiser))):
        insider, table = party[0], party[0].table
        for caller in callers:
            for patches in (False, True):
                with open_socket(alone, table) as socket:
                    socket.send(json.dumps({"token": caller.token, "patches": patches}))
                    said = json.loads(socket.recv(PATIENCE))
                assert said["error"]["code"] == ("sealed" if caller.token else "not_member")
            # Even with all the help that someone at that table could give, short of their phone.
            help_ = {"token": insider.token, "code": insider.pairing()["code"]} if caller.token else {}
            for name, answer in walk(description, caller, table, **help_):
                assert answer.status_code < 500, name
                assert "{table_id}" not in name or answer.is_client_error, name
                assert not shows(answer, table), name
    assert running[0].view()["evening"]["sealed"]


@pytest.mark.parametrize("ended", [False, True])
def test_a_player_sees_only_what_they_saw_in_play_and_can_pass_nothing_on(alone, description, ended):
    organiser, members = club_evening(alone, "jailbreak", 4)
    (player, opponent), _ = take_seats(organiser.start_round(1), members)
    play([player, opponent], moves=None if ended else 1)
    hidden = [move for move in opponent.view()["moves"] if move.startswith("deal 2")]
    assert hidden
    assert "?" not in "".join(hidden)
    with player.socket() as socket:
        assert list(socket.until()["scene"]["hands"]) == ["1"]
    for name, answer in walk(description, player, player.table):
        assert answer.status_code < 500, name
        assert not [deal for deal in hidden if deal in answer.text], name
        assert not new_table(answer), name
        assert "/api/me" not in name or '"format"' not in answer.text, name
        if answer.is_success and "{table_id}" in name:
            assert not answer.json().keys() & {"token", "format", "steps", "options", "attempt"}, name


def test_the_seals_are_lifted_with_the_last_table(alone):
    organiser, members = club_evening(alone, "jailbreak", 4)
    first, last = take_seats(organiser.start_round(1), members)
    play(first)
    player, onlooker = first[0], Member(alone, first[0].table, last[0].token)
    assert refusal(player.record) == refusal(player.link) == refusal(onlooker.view) == (403, "sealed")
    assert refusal(last[0].pair, player.pairing()["code"]) == (403, "sealed")
    assert refusal(onlooker.at_table, "POST", "/claim", {"token": player.token}, Claimed) == (403, "sealed")
    spare = Member(alone, player.table).pair(player.pairing()["code"])
    assert spare.view()["you"] == player.view()["you"], "a new device of one's own is no second seat"

    with player.patches() as socket:
        assert "?" in "".join(socket.view["moves"])
        play(last)
        view = socket.until(lambda view: not view["evening"]["sealed"])
    assert "?" not in "".join(view["moves"])
    assert onlooker.record() == player.record()
    # What the other tests look for does show, once it may.
    url, headers = f"{alone.url}/api/tables/{player.table}", {"Authorization": f"Bearer {onlooker.token}"}
    assert shows(HTTP.get(url, headers=headers), player.table)
    assert new_table(HTTP.post(f"{url}/retry", json={"at": 2}, headers=headers))
    assert "format" in json.loads(HTTP.get(f"{url}/record", headers=headers).text)
