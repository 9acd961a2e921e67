"""Makes this folder's fixtures with commit 6f30e72. Run it from a checkout of that commit:

PYTHONPATH=src python PATH/TO/THIS/make.py [STEP...]
"""

import json
import os
import pickle
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import closing
from pathlib import Path
from random import Random

HERE = Path(__file__).resolve().parent
# The release's own test helpers, and then those of tests/release, which it does not have.
sys.path[:0] = [str(Path.cwd()), str(HERE.parents[2])]

from playwright.sync_api import expect, sync_playwright  # noqa: E402

import getaway  # noqa: E402
from tests.browser import playing  # noqa: E402
from tests.browser.conftest import DESKTOP, QUIET  # noqa: E402
from tests.browser.test_learning import lay  # noqa: E402
from tests.postgres import Cluster, _programs  # noqa: E402
from tests.release import commands, library, research, routes  # noqa: E402
from tests.server import Server  # noqa: E402

GAMES = {"safehouse": (1, 2, 3, 4), "jailbreak": (2, 3, 4)}
OWN_NAMES = {"safehouse": "Omas Kästchen", "jailbreak": "Großstadt <b>"}
SMALL_TOWN = {"width": 5, "length": 5, "cards": {"14-26s-35": 4, "123456": 2, "14-26-35": 6, "14-23-56": 6}}
COMMANDS = ",backup,hint,play,print,replay,restore,review,serve,sets,sets check,sets export,simulate,train"
FUNCTIONS = [
    *(f"getaway:{name}" for name in ("new", "load", "loads", "load_set", "bot")),
    *(f"getaway:Game.{name}" for name in ("play", "draw", "undo", "copy", "dumps", "save", "view", "_repr_svg_")),
    *(f"getaway.envs.{game}_v0:{name}" for game in GAMES for name in ("env", "raw_env")),
    *(f"getaway.safehouse.expert:Expert.{name}" for name in ("choose", "rank", "chance", "plan", "method")),
    *(f"getaway.jailbreak.expert:Expert.{name}" for name in ("choose", "rank", "value", "judge", "method")),
]


def write(name, value):
    """One entry a line, so that a search finds something readable."""
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(item, ensure_ascii=False)}" for key, item in value.items())
    (HERE / name).write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def folder(name):
    shutil.rmtree(HERE / name, ignore_errors=True)
    (HERE / name).mkdir()
    return HERE / name


def own_set(game):
    return getaway.load_set(HERE / "sets" / f"{game}-own.toml")


def make_sets(scratch):
    sets = folder("sets")
    commands.getaway(
        "sets", "export", "safehouse", "--difficulty", "hard", "-o", sets / "safehouse-hard.toml", data=scratch
    )
    with Server(scratch / "sets") as server:
        for game, change in {"safehouse": {"goal": 36}, "jailbreak": SMALL_TOWN}.items():
            commands.getaway("sets", "export", game, "-o", sets / f"{game}.toml", data=scratch)
            data = getaway.load_set(sets / f"{game}.toml").to_data() | change | {"name": OWN_NAMES[game]}
            answer = routes.send(server, None, "POST", "/api/sets/export", {"set": data}).raise_for_status()
            (sets / f"{game}-own.toml").write_bytes(answer.content)
    write("sets.json", {path.name: library.describe_set(getaway.load_set(path)) for path in sorted(sets.iterdir())})


def make_weights(scratch):
    for game in GAMES:
        commands.getaway("train", "--set", HERE / "sets" / f"{game}-own.toml", "--effort", 0.001, data=scratch)
    shutil.copytree(scratch / "weights", folder("weights"), dirs_exist_ok=True)


def make_records(scratch):
    records = folder("records")
    for game in GAMES:
        library.bots_game(game, "normal", 2, 1).save(records / f"{game}-over.json")
        match = getaway.new(game, ["Jörg", "Zoë", "李"], seed=2, set=own_set(game))
        match.extra["date"] = "2026-12-24"
        library.play_on(match, 9, Random(2)).save(records / f"{game}-own-set.json")
        commands.getaway(
            "simulate", game, "--games", 1, "--bots", "easy", "--workers", 1, "--records", records, data=scratch
        )
    write("records.json", {path.name: library.describe_game(getaway.load(path)) for path in sorted(records.iterdir())})


def make_saves(scratch):
    typed = {"safehouse": ("rgb\nk\n", "moves\n1\n" * 6), "jailbreak": ("moves\n1\n" * 2, "moves\n1\n" * 3)}
    saves, facts = folder("terminal"), {}
    for game, (before, after) in typed.items():
        commands.getaway("play", game, "--names", "Jörg", "--bots", "easy", "--seed", 5, typed=before, data=scratch)
        (path,) = (scratch / "terminal").glob(f"{game}-*")
        shutil.copy(path, saves)
        saved = list(map(str, getaway.load(path).moves))
        commands.getaway("play", game, "--continue", typed=after, data=scratch)
        went_on = list(map(str, getaway.load(path).moves))[len(saved) :]
        assert went_on
        # The test types moves in full, since the numbers of a list are not promised.
        facts[path.name] = {"game": game, "saved": saved, "went_on": went_on}
    write("terminal.json", facts)


def make_pickles(_):
    pickles, facts = folder("pickles"), {}

    def keep(name, thing, describe):
        (pickles / f"{name}.pickle").write_bytes(pickle.dumps(thing))
        facts[name] = describe(thing)

    for game in GAMES:
        match = library.play_on(getaway.new(game, ["Jörg", "Zoë"], seed=3, set=own_set(game)), 8, Random(3))
        match.extra["date"] = "2026-12-24"
        keep(f"{game}-game", match, library.describe_game)
        keep(f"{game}-state", match.state, library.describe_state)
        keep(f"{game}-view", match.view(match.to_move[0]), library.describe_view)
        keep(f"{game}-set", match.state.set, library.describe_set)
        facts[f"{game}-game-goes-on"] = library.fingerprint(library.play_on(match, 30, Random(4)))
        played = (library.bots_game(game, level, 2, seed) for level in ("random", "easy") for seed in range(6))
        moves = {library.kind_of(move): move for each in played for move in each.moves}
        keep(f"{game}-moves", list(moves.values()), lambda moves: [library.describe_move(move) for move in moves])
        env, state = research.new_env(game, 2), research.new_state(game, 2)
        research.pettingzoo(env, 4)
        research.openspiel(state, 12)
        keep(f"{game}-pettingzoo", env, lambda env: research.pettingzoo(env, 20))
        keep(f"{game}-openspiel", state, lambda state: research.openspiel(state, 20))
    write("pickles.json", facts)


def make_seeded(_):
    cases = [
        {"game": game, "level": level, "players": players, "seed": players}
        for game, counts in GAMES.items()
        for level in ("random", "easy", "normal")
        for players in counts
    ]
    cases += [
        {"game": "safehouse", "level": "normal", "players": 2, "seed": "a text", "difficulty": "hard"},
        {"game": "jailbreak", "level": "easy", "players": 2, "seed": "a text", "rounds": 4},
    ]
    games = {
        " ".join(map(str, case.values())): [case, library.fingerprint(library.bots_game(**case))] for case in cases
    }
    write("seeded.json", games)
    write(
        "environments.json",
        {
            f"{game} {players}": {
                "pettingzoo": research.pettingzoo(research.new_env(game, players), 1000),
                "openspiel": research.openspiel(research.new_state(game, players), 1000),
            }
            for game, counts in GAMES.items()
            for players in counts
        },
    )
    # For each code, the first move found that meets it in a position of a stored record.
    refusals = {}
    for game in GAMES:
        match = getaway.load(HERE / "records" / f"{game}-over.json")
        others = [move for state in match.states for move in state.legal_moves]
        tries = sorted({*map(str, [*match.moves, *others]), "nonsense", "4 keep", "1 write R 9.9", "1 lay 123456 30,0"})
        for at, state in enumerate(match.states):
            for move in Random(at).sample(tries, min(len(tries), 400)):
                if found := library.refusal(state, move):
                    refusals.setdefault(f"{game} {found[1]}", [f"{game}-over.json", at, move, found])
    write("illegal.json", refusals)


def make_surface(scratch):
    write(
        "library.json",
        {
            "imports": [
                *(f"getaway:{name}" for name in getaway.__all__),
                "getaway.core.errors:IllegalMove",
                "getaway.envs.openspiel",
                "getaway.printing",
            ],
            "programs": ["getaway", "getaway.jailbreak.puzzles.mining", "getaway.safehouse.training"],
            "experts": {
                "getaway.safehouse.expert:Expert": {"effort": 4},
                "getaway.jailbreak.expert:Expert": {"haste": 0},
            },
            "signatures": {name: library.signature(name) for name in FUNCTIONS},
        },
    )
    write("commands.json", {name: commands.describe_command(name) for name in COMMANDS.split(",")})
    lines = [
        "replay records/safehouse-own-set.json records/jailbreak-over.json --json",
        "simulate safehouse --players 2 --bots easy --difficulty hard --games 4 --seed 1 --workers 1 --json",
        "simulate jailbreak --bots easy,random --set sets/jailbreak-own.toml --games 3 --seed 1 --workers 1 --json",
    ]
    printed = {line: commands.getaway(*line.split(), data=scratch, cwd=HERE).splitlines() for line in lines}
    write("printed.json", {line: list(map(json.loads, output)) for line, output in printed.items()})
    with Server(scratch / "surface") as server:
        write("routes.json", routes.describe_routes(routes.call(server, None, "GET", "/openapi.json")))
    errors = Path("docs/api.md").read_text(encoding="utf-8").partition("## Errors")[2].partition("## Crashes")[0]
    rows = re.findall(r"^\| (\d[\d, ]*|both|Safehouse|Jailbreak) \| ([^|]*)\|", errors, re.MULTILINE)
    write("codes.json", {code: status for status, codes in rows for code in re.findall(r"`(\w+)`", codes)})


class Club:
    """People who play through the routes."""

    def __init__(self, server):
        self.server, self.tokens, self.tables = server, {}, {}

    def call(self, person, method, path, body=None):
        answer = routes.call(self.server, self.tokens.get(person), method, path, body)
        if "id" in answer and "token" in answer:
            self.tokens[person] = answer["token"]
        return answer

    def at(self, table, person, method="GET", path="", body=None):
        return self.call(person, method, f"/api/tables/{self.tables[table]}{path}", body)

    def open(self, table, game, seats, **settings):
        body = {"game": game, "seats": seats, "pace": 0, **settings}
        self.tables[table] = self.call("ada", "POST", "/api/tables", body)["id"]

    def move(self, table, person, *moves):
        return self.at(table, person, "POST", "/moves", {"moves": moves, "id": uuid.uuid4().hex})

    def play(self, table, people, decisions=1000):
        """Stops when a person is to move, so that the stored game stands still."""
        rng = Random(1)
        while not (views := {person: self.at(table, person) for person in people})[people[0]]["over"]:
            person, view = next(((person, view) for person, view in views.items() if view["legal"]), (None, None))
            if view and not decisions:
                return
            if view:
                self.move(table, person, rng.choice(view["legal"]))
                decisions -= 1
            time.sleep(0.01)

    def until(self, key, *request):
        while not self.at(*request)[key]:
            time.sleep(0.3)


def fill(club):
    club.at("waiting", "ada", "PATCH", "", {"players": 3})
    club.at("waiting", "ben", "POST", "/join", {"name": "Ben"})

    club.open("online", "jailbreak", ["human", "open"], names=["Adä", None])
    club.at("online", "ben", "POST", "/join", {"name": "Ben"})
    club.at("online", "ada", "POST", "/start")
    club.at("online", "ada", "POST", "/chat", {"text": "Grüß dich, <b>Ben</b> 🎲 100% 'fair'", "id": "a"})
    club.at("online", "ben", "POST", "/chat", {"phrase": "luck", "id": "b"})
    club.play("online", ["ada", "ben"], 3)
    club.tokens["link"] = club.at("online", "ben", "POST", "/link")["token"]

    club.open("real_dice", "safehouse", ["human", "human"], names=["Adä", "Opa"], real_dice=True)
    club.move("real_dice", "ada", "1 throw RB")
    view = club.move("real_dice", "ada", "dice R3 Bx")
    club.at("real_dice", "ada", "POST", "/correct", {"after": len(view["moves"]), "id": "c"})
    club.at("real_dice", "ada", "POST", "/moves", {"move": "dice R3 B5", "id": "the last dice"})

    club.tables["today"] = club.call("ada", "POST", "/api/today/safehouse", {"name": "Adä", "pace": 0})["id"]

    for game in GAMES:
        club.open(f"own_{game}", game, ["human", "human"], names=["Adä", "Opa"], set=own_set(game).to_data())
        club.play(f"own_{game}", ["ada"], 2)
        table = f"reviewed_{game}"
        club.open(table, game, ["human", "easy"], names=["Adä", None])
        club.play(table, ["ada"], 0)
        club.until("ready", table, "ada", "POST", "/hint", {"seat": 1})
        club.play(table, ["ada"])
        club.until("done", table, "ada", "POST", "/review")

    club.open("unaided", "safehouse", ["human"], names=["Adä"], difficulty="hard")
    club.play("unaided", ["ada"])
    club.until("done", "unaided", "ada", "POST", "/review")

    club.open("abandoned", "jailbreak", ["human", "human"])
    club.play("abandoned", ["ada"], 1)
    club.at("abandoned", "ada", "POST", "/abandon")


def browse(page, club):
    """Everything in the browser's storage gets there by a click."""
    url = club.server.url

    def note(table):
        club.tables[table] = page.url.rpartition("/")[2]

    page.goto(url)
    playing.button(playing.card(page, "jailbreak"), "Invite friends").click()
    playing.give_name(page, "Adä")
    note("waiting")
    club.tokens["ada"] = playing.token(page)
    page.goto(url)
    playing.set_up(page, "jailbreak", ["human", "human", "human"], ["Adä", "Opa", "Zoë"])
    note("shared")
    page.goto(url)
    playing.set_up(page, "safehouse", ["human", "easy", "easy"], ["Adä"])
    note("alone")
    page.goto("about:blank")
    fill(club)

    club.open("pencilled", "safehouse", ["human"], names=["Adä"], real_dice=True)
    for move in ("1 throw RG", "dice R4 G2", "1 keep"):
        club.move("pencilled", "ada", move)
    page.goto(f"{url}/#/t/{club.tables['pencilled']}")
    page.locator("[data-field='3.3']").click()
    expect(page.locator("[data-field='3.3']")).to_have_class(re.compile("filled"))
    page.goto(f"{url}/#/t/{club.tables['unaided']}")
    page.wait_for_function("localStorage['getaway.finished.safehouse']")

    for game in GAMES:
        page.goto("about:blank")
        page.goto(f"{url}/#/sets/{game}")
        expect(page.locator(".editor")).to_be_visible()
        page.locator("input[type=file]").set_input_files(HERE / "sets" / f"{game}-own.toml")
        expect(page.get_by_label("Name of the set")).to_have_value(OWN_NAMES[game])
        expect(page.locator(".set-verdict [role=status]")).to_contain_text("saved in this browser")

    page.goto(f"{url}/#/puzzles/jailbreak/1")
    expect(page.locator(".guide")).to_contain_text("with one card")
    solution = club.call(None, "POST", "/api/puzzles/jailbreak/1", {"reveal": True})["puzzle"]["solution"]
    lay(page, solution if isinstance(solution, str) else solution[0])
    expect(page.locator(".guide")).to_contain_text("You have solved 1 of")

    # The page's own functions, for the values that a dialog sets.
    page.evaluate("""async () => {
      const base = document.querySelector('script[type=module]').src;
      const { prefer } = await import(new URL('lib/preferences.js', base));
      const { remember } = await import(new URL('lib/storage.js', base));
      prefer({ language: 'de', theme: 'dark', sound: false, odds: true, shortcuts: false, pace: 0.3 });
      remember('paper', 'letter');
      remember('results.game', 'jailbreak');
    }""")
    cookies = [{key: cookie[key] for key in ("name", "value", "sameSite")} for cookie in page.context.cookies()]
    write("browser.json", {"cookies": cookies, "localStorage": page.evaluate("({ ...localStorage })")})


def questions(tables):
    """Requests that change nothing, by name."""
    path = {name: f"/api/tables/{table}" for name, table in tables.items()}
    asked = {f"view of {name}": ["ada", "GET", each] for name, each in path.items()}
    asked |= {f"record of {name}": ["ada", "GET", f"{each}/record"] for name, each in path.items()}
    asked |= {
        f"review of {name}": ["ada", "GET", f"{path[name]}/review"]
        for name in ("unaided", *(f"reviewed_{game}" for game in GAMES))
    }
    asked |= {f"online for {person}": [person, "GET", path["online"]] for person in ("ben", "link", "nobody")}
    asked |= {
        f"{what} of {person}": [person, "GET", f"/api/{what}"]
        for what in ("tables", "results")
        for person in ("ada", "ben")
    }
    asked |= {f"standard {game}": ["nobody", "GET", f"/api/sets/standard/{game}"] for game in GAMES}

    def move(person, table, text, **more):
        return [person, "POST", f"{path[table]}/moves", {"move": text, "id": "refused", **more}]

    return asked | {
        "earlier view": ["ada", "GET", f"{path['reviewed_jailbreak']}?at=6&log_from=3"],
        "preview": ["ada", "POST", f"{path['pencilled']}/preview", {"moves": ["1 write R 3.3"]}],
        "check": ["ada", "POST", f"{path['pencilled']}/check", {"moves": ["1 write R 1.1", "1 write R 3.3"]}],
        "repeated move": ["ada", "POST", f"{path['real_dice']}/moves", {"move": "dice R3 B5", "id": "the last dice"}],
        "health": ["nobody", "GET", "/healthz"],
        "readiness": ["nobody", "GET", "/readyz"],
        "invalid": ["ada", "POST", "/api/tables", {"game": "safehouse", "seats": ["human"], "nonsense": 1}],
        "unknown_game": ["ada", "POST", "/api/tables", {"game": "chess", "seats": ["human"]}],
        "bad_token": ["stranger", "GET", path["online"]],
        "no_table": ["ada", "GET", "/api/tables/aaaaaaaaaaaa"],
        "not_found": ["ada", "GET", "/api/nonsense"],
        "bad_method": ["ada", "PUT", "/api/tables"],
        "not_your_seat": move("ben", "real_dice", "1 keep"),
        "not_host": ["ben", "POST", f"{path['waiting']}/start"],
        "seats_open": ["ada", "POST", f"{path['waiting']}/start"],
        "seat_taken": ["nobody", "POST", f"{path['waiting']}/join", {"seat": 1}],
        "joining late": ["nobody", "POST", f"{path['online']}/join", {}],
        "bad_name": ["ada", "PATCH", f"{path['waiting']}/seats/1", {"name": "A\x07"}],
        "not_started": move("ada", "waiting", "1 lay 123456 1,0"),
        "already_started": ["ada", "PATCH", path["online"], {"players": 3}],
        "hints_off": ["ada", "GET", f"{path['online']}/odds"],
        "game_over": move("ada", "unaided", "1 keep"),
        "abandoned": move("ada", "abandoned", "1 lay 123456 1,0"),
        "not_over": ["ada", "POST", f"{path['online']}/rematch"],
        "stale": move("ada", "real_dice", "1 keep", after=0),
        "daily": ["ada", "POST", f"{path['today']}/seats/1/stand-in", {}],
        "not_correctable": ["ada", "POST", f"{path['own_safehouse']}/correct", {"after": 1, "id": "refused"}],
        "bad_notation": move("ada", "real_dice", "1 dance"),
        "wrong_phase": move("ada", "real_dice", "1 done"),
        "invalid_record": ["ada", "POST", "/api/records", {"game": "safehouse"}],
    }


def make_database(scratch):
    # Yesterday in most places, so that the game of the day is of a past day from the first run of the tests on.
    with Server(scratch / "data", env=os.environ | {"TZ": "WEST+23"}) as server, sync_playwright() as playwright:
        program = (
            os.environ.get("GETAWAY_BROWSER") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
        )
        browser = playwright.chromium.launch(executable_path=program, args=[*QUIET, "--disable-gpu"])
        club = Club(server)
        browse(browser.new_page(viewport=DESKTOP, locale="en", reduced_motion="reduce"), club)
        browser.close()
    with closing(sqlite3.connect(server.data / "getaway.db")) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.copy(server.data / "getaway.db", HERE)
    commands.getaway("backup", HERE / "backup.db", "--replace", data=server.data)
    write("club.json", {"tokens": club.tokens | {"stranger": "x" * 43}, "tables": club.tables})


def make_answers(scratch):
    stored = json.loads((HERE / "club.json").read_text(encoding="utf-8"))
    tokens, tables = stored["tokens"], stored["tables"]

    def ask_all(server):
        return {name: [each, routes.ask(server, tokens, each)] for name, each in questions(tables).items()}

    (scratch / "data").mkdir()
    shutil.copy(HERE / "getaway.db", scratch / "data")
    with Server(scratch / "data") as server:
        write("answers.json", answers := ask_all(server))
        sockets = {person: routes.converse(server, tokens[person], tables["online"]) for person in ("ben", "stranger")}
        throw = {"move": "1 throw RGBYW", "id": "throw"}
        moves = routes.call(server, tokens["ada"], "POST", f"/api/tables/{tables['today']}/moves", throw)["moves"]
        puzzles = {
            number: routes.call(server, None, "POST", f"/api/puzzles/jailbreak/{number}", {})["puzzle"]
            for number in (1, 3, 100, 364)
        }
        tasks = {number: [each["task"], sorted(each["views"][0]["legal"])] for number, each in puzzles.items()}
        server_id = routes.call(server, None, "GET", "/api/server")["id"]
        write("server.json", {"id": server_id, "sockets": sockets, "today": moves, "puzzles": tasks})

    with Cluster() as cluster:
        url = cluster.new_database()
        commands.getaway("restore", HERE / "backup.db", "--database", url, data=scratch)
        with Server(scratch / "postgres", database=url) as server:
            assert ask_all(server) == answers
        options = ["--inserts", "--no-owner", "--no-privileges", "--encoding=UTF8"]
        dump = subprocess.check_output([_programs() / "pg_dump", *options, url], encoding="utf-8")
    # Without comments and psql's own commands, any driver can run it.
    lines = [line for line in dump.split("\n") if line and not re.match(r"--|\\(un)?restrict", line)]
    (HERE / "postgres.sql").write_text("\n".join(lines) + "\n", encoding="utf-8")


STEPS = {name.removeprefix("make_"): step for name, step in list(globals().items()) if name.startswith("make_")}

if __name__ == "__main__":
    assert subprocess.check_output(["git", "rev-parse", "HEAD"], text=True).startswith(HERE.name)
    assert Path(getaway.__file__).is_relative_to(Path.cwd())
    for name in sys.argv[1:] or STEPS:
        print(name, flush=True)
        with tempfile.TemporaryDirectory() as temporary:
            os.environ["GETAWAY_DATA"] = temporary
            STEPS[name](Path(temporary))
