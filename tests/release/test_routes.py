"""A program written against a release finds its routes, their fields and their codes."""

from pathlib import Path

import pytest

from tests.release import routes
from tests.release.releases import assert_kept, assert_none, each_release, read
from tests.server import Server

pytestmark = each_release


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("release") / "data") as server:
        yield server


@pytest.fixture(scope="module")
def described(server):
    return routes.describe_routes(routes.call(server, None, "GET", "/openapi.json"))


def fits(types, allowed):
    return "any" in allowed or all(each in allowed or (each == "integer" and "number" in allowed) for each in types)


def broken_requests(released, now):
    for path, old in released.items():
        if not (new := now.get(path)):
            yield f"{path} is gone"
        elif old["types"] != ["any"] and not fits(old["types"], new["types"]):
            yield f"{path} took {old['types']}, and takes {new['types']}"
        elif "values" in new and not set(old.get("values", [None])) <= set(new["values"]):
            yield f"{path} takes only {new['values']}"
    for path, new in now.items():
        parent = path.rpartition(".")[0]
        # An object that was not described at all had its needs all the same.
        described = not parent or any(each.startswith(f"{parent}.") for each in released)
        if described and new["required"] and not released.get(path, {}).get("required"):
            yield f"{path} is now needed"


def broken_answers(released, now):
    for path, old in released.items():
        if not (new := now.get(path)):
            yield f"{path} is gone"
        elif not fits(new["types"], old["types"]):
            yield f"{path} was {old['types']}, and is {new['types']}"
        elif old["required"] and not new["required"]:
            yield f"{path} may now be missing"
        elif "values" in new and not set(old.get("values", [])) <= set(new["values"]):
            yield f"{path} has lost one of {old['values']}"
        elif path.endswith(".status") and "values" in old and new.get("values") != old["values"]:
            yield f"{path} has new values: {new.get('values')}"


def test_every_route_is_still_there(release, described):
    assert read(release, "routes.json").keys() <= described.keys()


@pytest.mark.parametrize(("part", "broken"), [("request", broken_requests), ("answer", broken_answers)])
def test_every_field_keeps_its_type_and_status_gains_no_value(release, described, part, broken):
    released = read(release, "routes.json").items()
    assert_none(f"{route}: {fault}" for route, old in released for fault in broken(old[part], described[route][part]))


def test_every_error_code_is_still_in_the_manual(release):
    """The database's tests provoke most of them; some take a full disk or a flood."""
    manual = "".join(page.read_text(encoding="utf-8") for page in (Path(__file__).parents[2] / "docs").rglob("*.md"))
    assert_none(code for code in read(release, "codes.json") if f"`{code}`" not in manual)


def test_puzzles_keep_the_numbers_under_which_browsers_store_them_as_solved(release, server):
    released, now = read(release, "server.json")["puzzles"], {}
    for number in released:
        puzzle = routes.call(server, None, "POST", f"/api/puzzles/jailbreak/{number}", {})["puzzle"]
        now[number] = [puzzle["task"], sorted(puzzle["views"][0]["legal"])]
    assert_kept(released, now)
