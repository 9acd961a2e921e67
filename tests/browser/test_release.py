"""A browser that last saw a release finds all that it stored, with that release's database behind today's server."""

import json
import re

import pytest
from playwright.sync_api import expect

import getaway
from tests.browser.conftest import DESKTOP
from tests.browser.playing import card, token
from tests.players.helpers import Own
from tests.release import storage
from tests.release.releases import GAMES, RELEASES, read


@pytest.fixture(scope="module", params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def upgraded(release, tmp_path_factory):
    with storage.from_sqlite(release, tmp_path_factory.mktemp("release")) as server:
        yield server


@pytest.fixture
def returning(release, upgraded, device):
    """Opens the home page with the stored cookie and, unless it is lost, localStorage."""

    def come_back(*, local_storage, cookies=True, token=None, **options):
        stored = read(release, "browser.json")
        if token:
            stored["localStorage"] = {key: json.dumps(token) for key in stored["localStorage"] if ".token." in key}
        values = [{"name": key, "value": value} for key, value in stored["localStorage"].items()]
        scope = {"domain": "127.0.0.1", "path": "/", "expires": -1, "httpOnly": False, "secure": False}
        state = {
            "cookies": [cookie | scope for cookie in stored["cookies"] if cookies],
            "origins": [{"origin": upgraded.url, "localStorage": values}] if local_storage else [],
        }
        return device(upgraded.url, DESKTOP, storage_state=state, **options)

    return come_back


@pytest.mark.slow
def test_games_preferences_sets_puzzles_pencil_and_setups_are_found(release, upgraded, returning):
    page, tables = returning(local_storage=True), read(release, "club.json")["tables"]
    expect(page.locator(f"a[href='#/t/{tables['pencilled']}']")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    page.goto(f"{upgraded.url}/#/t/{tables['pencilled']}")
    expect(page.locator("[data-field='3.3']")).to_have_class(re.compile("filled"))
    page.goto(f"{upgraded.url}/#/t/{tables['online']}")
    expect(page.locator(".hand-card").first).to_be_visible()

    for game in GAMES:
        page.goto(f"{upgraded.url}/#/sets/{game}")
        own = getaway.load_set(release / "sets" / f"{game}-own.toml")
        expect(page.get_by_label("Name des Sets")).to_have_value(own.name)
        with page.expect_download() as download:
            page.get_by_role("button", name="Export", exact=True).click()
        assert getaway.load_set(download.value.path()).to_data() == own.to_data()

    page.goto(f"{upgraded.url}/#/puzzles/jailbreak/1")
    expect(page.locator(".caption").get_by_role("img", name="Gelöst")).to_be_visible()
    page.get_by_role("link", name="Zurück").click()
    expect(page.get_by_role("link", name="Rätsel 1, gelöst")).to_be_visible()

    page.goto(f"{upgraded.url}/#/")
    card(page, "jailbreak").locator(".ways button").first.click()
    for place, name in enumerate(
        json.loads(read(release, "browser.json")["localStorage"]["getaway.shared.jailbreak"])["names"]
    ):
        expect(page.locator(".seat-list input").nth(place)).to_have_value(name)
    page.keyboard.press("Escape")
    with page.expect_request(lambda request: request.method == "POST" and request.url.endswith("/api/tables")) as made:
        card(page, "safehouse").locator(".primary").click()
    assert made.value.post_data_json.items() >= {"seats": ["human", "easy", "easy"], "pace": 0.3}.items()


def test_the_cookie_alone_finds_the_games(release, returning):
    page, tables = returning(local_storage=False), read(release, "club.json")["tables"]
    expect(page.locator(f"a[href='#/t/{tables['pencilled']}']")).to_be_visible()


@pytest.mark.parametrize("cookies", [True, False], ids=["on the server's machine", "on a phone"])
def test_all_of_it_moves_to_the_server_and_no_script_can_read_the_token(release, upgraded, returning, cookies):
    page, club = returning(local_storage=True, cookies=cookies), read(release, "club.json")
    page.wait_for_selector(".my-games")
    assert token(page) == club["tokens"]["ada"]
    assert token(page) not in page.evaluate("JSON.stringify(localStorage) + document.cookie")
    player = Own(upgraded, token=token(page))
    me = player.me()
    assert (me["name"], [person["name"] for person in me["people"]]) == ("Adä", ["Opa", "Zoë"])
    assert me["preferences"].items() >= {"language": "de", "theme": "dark", "paper": "letter"}.items()
    assert me["puzzles"]["jailbreak"]["solved"] == [1]
    sets = [getaway.load_set(release / "sets" / f"{game}-own.toml").name for game in GAMES]
    assert sorted(own["set"]["name"] for own in player.sets() if own["valid"]) == sorted(sets)


def test_a_token_that_looks_like_a_private_link_keeps_its_seat_under_a_new_one(release, returning):
    club = read(release, "club.json")
    page = returning(local_storage=True, cookies=False, token=club["tokens"]["link"], refusals=True)
    expect(page.locator(".my-games a")).to_have_attribute("href", f"#/t/{club['tables']['online']}")
    assert token(page) not in (None, club["tokens"]["link"])
    assert "getaway.token" not in page.evaluate("JSON.stringify(localStorage)")
