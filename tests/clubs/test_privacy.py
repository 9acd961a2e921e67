"""No route tells an outsider anything of a club, or lets them change it. The routes come from the API's description."""

import json
import re

import pytest

from tests.clubs.helpers import Person, match
from tests.web.client import HTTP, refusal

SECRET = "Zyxwv"
"""Part of every name in the club."""
ENDS_THE_CALLER = {("DELETE", "/api/me")}


@pytest.fixture(scope="module")
def club(alone):
    """Its organiser, a table in each state, and a member who has been removed."""
    ada = Person(alone).found(f"{SECRET} club", f"{SECRET} Ada")
    ben, removed = ada.invite(f"{SECRET} Ben"), ada.invite("Removed")
    tables = [match(ada, ben, resigning=ben), match(ada, ben), ada.challenge(ben.member).table]
    tables.append(ada.open_table("jailbreak", "human", "open").table)
    removed.sit(ada.table).post("/leave")
    ada.remove(removed.member)
    return ada, tables, removed


def outsider(who, alone, ada, removed):
    if who == "guest":
        host = ada.invite("Host").open_table("jailbreak", "human", "open")
        return Person(alone).sit(host.table, invitation=host.view()["club"]["invitation"])
    if who == "link":
        return Person(alone, token=ada.invite("Linker").open_table("safehouse", "human").link())
    return {"nobody": Person(alone), "organiser elsewhere": Person(alone).found(), "removed": removed}[who]


def example(schema, description, known):
    """A body that passes validation, and names the club wherever a field can."""
    schema = description["components"]["schemas"][schema["$ref"].split("/")[-1]] if "$ref" in schema else schema
    if "anyOf" in schema:
        return example(schema["anyOf"][0], description, known)
    if "properties" in schema:
        wanted = [name for name in schema["properties"] if name in known or name in schema.get("required", ())]
        return {name: known.get(name) or example(schema["properties"][name], description, known) for name in wanted}
    return {"string": "x", "integer": 1, "boolean": True, "array": [], "object": {}}[schema["type"]]


@pytest.mark.parametrize("who", ["nobody", "organiser elsewhere", "removed", "guest", "link"])
def test_no_route_shows_or_changes_anything_of_a_club(alone, club, who):
    ada, tables, removed = club
    caller = outsider(who, alone, ada, removed)
    headers = {"Authorization": f"Bearer {caller.token}"} if caller.token else {}
    description = HTTP.get(f"{alone.url}/openapi.json").json()

    def state():
        return ada.page(), ada.standings(), [ada.at(table).view()["version"] for table in tables]

    before, member, refused = state(), ada.member, 0
    hidden = [SECRET, before[0]["club"]["invitation"], member, *tables]
    known = {
        "club": ada.club,
        "invitation": ada.club,
        "member": member,
        "game": "jailbreak",
        "seats": ["human", "open"],
    }
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            if (method.upper(), path) in ENDS_THE_CALLER:
                continue
            schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema")
            body = schema and example(schema, description, known)
            for table in tables if "{table_id}" in path else [None]:
                values = {"club_id": ada.club, "table_id": table, "member_id": member, "game": "safehouse"}
                address = re.sub(r"{(\w+)}", lambda found, values=values: values.get(found[1], "1"), path)
                answer = HTTP.request(method, alone.url + address, json=body, headers=headers)
                assert [word for word in hidden if word in answer.text] == [], (method, path)
                if table or "{club_id}" in path or "club" in (body or ()):
                    code = answer.json()["error"]["code"]
                    assert code in ("not_member", "bad_token", "private_link"), (method, path, answer.text)
                    refused += 1
    assert refused > 130
    assert state() == before

    caller.club = ada.club
    with caller.following() as page:
        assert page.refusal() in ("not_member", "bad_token")
        assert page.types == ["error"]
    for table in tables:
        with caller.at(table).socket() as socket:
            assert socket.message()["error"]["code"] == "not_member"


def test_a_member_may_see_what_the_outsiders_may_not(club):
    ada, tables, _ = club
    cleo = ada.invite("Cleo")
    for table in tables:
        view = cleo.at(table).view()
        assert SECRET in json.dumps(view)
        assert "invitation" not in view["club"]
    assert cleo.at(tables[0]).record()["players"] == [f"{SECRET} Ada", f"{SECRET} Ben"]


def test_a_tables_invitation_admits_a_guest_to_that_table_while_they_hold_the_seat(alone):
    ada = Person(alone).found()
    invitation = ada.open_table("jailbreak", "human", "open").view()["club"]["invitation"]
    table, other = ada.table, ada.open_table("jailbreak", "human", "open").table
    assert refusal(Person(alone).sit, other, invitation=invitation) == (403, "not_member")
    guest = Person(alone).sit(table, invitation=invitation)
    assert guest.view()["club"]["unrated"] == ["guest"]
    with guest.socket() as socket:
        socket.until()
        ada.at(table).seat(2, open=True)
        while (message := socket.message())["type"] != "error":
            assert message["view"]["you"]
    assert refusal(guest.view) == (403, "not_member")
