"""Plays as a person does, by clicking. The API is only read, to decide what to click and to check what landed."""

import re
import time
from random import Random

import httpx
from playwright.sync_api import expect

import getaway
from getaway.safehouse.rules import moves as safehouse

COLOURS = {"R": "red", "G": "green", "B": "blue", "Y": "yellow", "W": "white"}
_client = httpx.Client(trust_env=False, timeout=30)


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))


def card(page, game):
    return page.locator(f".game-card.{game}")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def play_now(page, game):
    card(page, game).locator(".primary").click()
    page.wait_for_selector(".table")


def set_up(page, game, seats, names=()):
    """Starts a table on this device from the "Pass and play" dialog."""
    card(page, game).locator(".ways button").first.click()
    page.get_by_role("radio", name=str(len(seats))).first.check()
    for index, kind in enumerate(seats):
        page.locator("dialog select").nth(index).select_option(kind)
    for index, name in enumerate(names):
        page.locator(".seat-list input").nth(index).fill(name)
    page.locator("dialog .primary").click()
    page.wait_for_selector(".table")


def give_name(page, name):
    page.locator("form").get_by_placeholder("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".link-panel")).to_be_visible()


def stop_clock(page):
    """Before a table is opened: the clock jumps as it stops, which would time out a request that is on its way."""
    page.clock.install(time=0)
    page.clock.pause_at(60)


def held_back(page, method):
    """The page's requests of this method from now on. Each waits until the test lets it go."""
    held = []

    def hold(route):
        # The page keeps the player in step in the background, whenever it likes.
        wanted = route.request.method == method and "/api/me" not in route.request.url
        return held.append(route) if wanted else route.fallback()

    page.route("**/api/**", hold)
    return held


def open_table(page, game, seats, moves=(), suits=lambda scene: True, **settings):
    """Seats a device at a table made through the API, trying anew until dice or deals suit. Gives its view."""
    base = page.url.split("#")[0]
    while True:
        made = _client.post(f"{base}api/tables", json={"game": game, "seats": seats, **settings}).json()
        url, headers = f"{base}api/tables/{made['id']}", {"Authorization": f"Bearer {made['token']}"}
        for number, move in enumerate(moves):
            _client.post(f"{url}/moves", json={"move": move, "id": str(number)}, headers=headers).raise_for_status()
        view = _client.get(url, headers=headers).json()
        if suits(view["scene"]):
            page.goto(f"{base}#/t/{made['id']}/seat/{made['token']}")
            page.wait_for_selector(".table, .lobby")
            return view


def token(page):
    return next((cookie["value"] for cookie in page.context.cookies(page.url) if cookie["httpOnly"]), None)


def fetch(page, path=""):
    base, table = re.match(r"(.*)#/t/([\w-]+)", page.url).groups()
    key = token(page)
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    return _client.get(f"{base}api/tables/{table}{path}", headers=headers).raise_for_status()


def view_of(page):
    return fetch(page).json()


def caught_up(page, moves):
    page.wait_for_function("(moves) => document.querySelector('.table')?.dataset.moves >= moves", arg=moves)


def next_decision(pages):
    """Waits for a device that has a choice to make, and gives it with its view; at the end of the game, None."""
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        for page in pages:
            view = view_of(page)
            if view["over"]:
                return None
            if not view["legal"]:
                continue
            caught_up(page, len(view["moves"]))
            if page.locator(".interval").count():
                page.locator(".dock .primary").click()
            if has_choice(view):
                return page, view
        pages[0].wait_for_timeout(30)
    raise TimeoutError("nobody came to move")


def has_choice(view):
    """Whether the page asks, and so does not play the step by itself."""
    if view["game"] == "jailbreak":
        return not view["scene"]["idle"]
    first = f"{view['acts_for'][0]} "
    proposal_due = view["seats"][view["acts_for"][0] - 1]["bot"] and not view["proposal"]
    return sum(move.startswith(first) for move in view["legal"]) > 1 and not proposal_due


def take_turn(page, view, rng):
    """Makes one decision, checks that exactly those moves landed, and returns them."""
    moves = (play_safehouse if view["game"] == "safehouse" else play_jailbreak)(page, view, rng)
    known = len(view["moves"])
    deadline = time.monotonic() + 30
    while moves[-1] not in (landed := view_of(page)["moves"][known:]):
        assert time.monotonic() < deadline, f"{moves} did not land: {landed}"
        page.wait_for_timeout(20)
    assert [move for move in landed if move.split()[0] == moves[0].split()[0]][: len(moves)] == moves
    return moves


def play_on(pages, *, turns=None, seed=0, each=None):
    """Plays some decisions, or to the end."""
    rng = Random(seed)
    while turns != 0 and (decision := next_decision(pages)):
        if each:
            each(*decision)
        take_turn(*decision, rng)
        turns = turns and turns - 1


def play_safehouse(page, view, rng):
    game = getaway.loads(fetch(page, "/record").content)
    seat, bot = view["acts_for"][0], getaway.bot("safehouse", "normal")
    if view["proposal"]:
        expect(page.locator(".status")).to_contain_text("suggests")
    moves = []
    while not moves or (isinstance(moves[-1], safehouse.Write) and not game.over):
        moves.append(bot.choose(game.view(seat), rng))
        game.play(moves[-1])
        click_safehouse(page, moves[-1])
    if isinstance(moves[-1], safehouse.Write):
        button(page, "Done").click()
    if page.locator("dialog[open]").count():
        button(page, "Get caught").click()
    return [str(move) for move in moves]


def pick_dice(page, labels):
    """Taps only the dice that a bot's proposal has not already set as wanted."""
    dice = page.locator(".dock button[aria-pressed]")
    wanted = list(labels)
    shown = dice.evaluate_all("(dice) => dice.map((die) => [die.ariaLabel, die.ariaPressed === 'true'])")
    for place, (label, pressed) in enumerate(shown):
        if (label in wanted) != pressed:
            dice.nth(place).click()
        if label in wanted:
            wanted.remove(label)
    assert wanted == []


def click_safehouse(page, move):
    if isinstance(move, safehouse.Throw):
        pick_dice(page, [COLOURS[colour] for colour in move.colours])
    elif isinstance(move, safehouse.Reroll):
        pick_dice(page, [f"{COLOURS[colour]} {face or 'pursuer'}" for colour, face in move.dice])
    elif isinstance(move, safehouse.Write):
        click_write(page, move)
        return
    button(page.locator(".dock"), type(move).__name__).click()


def click_write(page, move):
    expect(page.locator(f".paper.writing.seat-{move.seat}")).to_be_visible()
    if move.chameleon:
        button(page, "Chameleon").click()
        button(page, f"{COLOURS[move.colour]} sum").click()
    for face in move.whites:
        page.locator(f".thrown:not(.spent) [aria-label='white {face}'][aria-pressed=false]").first.click()
    field = page.locator(f"[data-field='{move.order}.{move.field}']")
    expect(field).to_have_class(re.compile("target"))
    spoils = "spoils" in field.get_attribute("class")
    field.click()
    if spoils:
        button(page, "Write it anyway").click()
    page.wait_for_selector(f".sheet:not([aria-busy]) [data-field='{move.order}.{move.field}'].filled")


def tap_place(page, cell):
    """A large town shows only where the action is, until the whole of it is asked for."""
    if (whole := page.locator(".whole-town")).count():
        whole.click()
    page.locator(f"[data-cell='{cell}']").click()


def play_jailbreak(page, view, rng):
    scene = view["scene"]
    if scene["runs"]:
        run = rng.choice(scene["runs"])
        for _ in range(scene["waiting"].index(run["figure"])):
            page.locator(".dock .actions button").first.click()
        place = [other for other in scene["runs"] if other["figure"] == run["figure"]].index(run)
        page.locator(".end-mark.option").nth(place).press("Enter")
        page.locator(".dock .primary").click()
        return [run["move"]]
    if page.locator(".curtain").count():
        page.locator(".dock .primary").click()
    # Cards that move a figure keep the match short.
    move = rng.choice([move for move in view["legal"] if move.split(" lay ")[1] in scene["lays"]] or view["legal"])
    seat, _, face, cell = move.split()
    held = page.locator(".hand-card").nth(
        next(place for place, faces in enumerate(scene["hands"][seat]) if face in faces)
    )
    if held.get_attribute("aria-pressed") == "false":
        held.click()
    if held.get_attribute("data-face") != face:
        page.locator(".dock .actions button").first.click()
    tap_place(page, cell)
    page.locator(".dock .primary").click()
    return [move]
