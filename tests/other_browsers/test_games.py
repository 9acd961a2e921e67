"""A game of each kind, clicked to its end. The API is only read, to decide what to click and to check what landed."""

from random import Random

import getaway
from getaway.safehouse.rules import moves as safehouse
from tests.browser.playing import COLOURS, fetch, has_choice, view_of

PRIMARY, FIRST_ACTION = ".dock .primary", ".dock .actions button"


def test_both_games_are_played_to_their_end_without_a_script_error(page):
    page.wait_for(".game-card")
    # An error of our own shows that errors are heard at all.
    page.evaluate("document.head.append(Object.assign(document.createElement('script'), { src: 'static/planted.js' }))")
    planted = page.until(page.errors, "the planted error")
    assert planted == ["Error: planted"]

    for game, decide in (("safehouse", play_safehouse), ("jailbreak", play_jailbreak)):
        page.click(f".game-card.{game} .primary")
        page.wait_for(".table")
        rng = Random(0)
        while not (view := page.until(lambda: decision(page), "a decision"))["over"]:
            await_landing(page, view, decide(page, view, rng))
        page.until(lambda: "Play again" in page.evaluate("document.body.innerText"), "the result")
        page.click("a, button", "Back")

    assert page.errors() == planted


def decision(page):
    """The view, once the page shows it and has a choice to offer or the game is over."""
    view = view_of(page)
    if int(page.attributes(".table", "data-moves")[0]) < len(view["moves"]):
        return None
    if page.has(".interval") and not view["over"]:
        page.click(PRIMARY)
    alone = len(view["to_move"]) == 1  # A bot that is still writing could end the game between two clicks.
    return view if view["over"] or (view["legal"] and alone and has_choice(view)) else None


def await_landing(page, view, move):
    if page.has("dialog[open]"):
        page.click("dialog button", "Get caught")
    page.until(lambda: move in view_of(page)["moves"][len(view["moves"]) :], move)


def play_safehouse(page, view, rng):
    game, bot = getaway.loads(fetch(page, "/record").content), getaway.bot("safehouse", "normal")
    while isinstance(move := bot.choose(game.view(view["acts_for"][0]), rng), safehouse.Write):
        write(page, move)
        game.play(move)
        if game.over:
            page.click(".dock button", "Done")
            return str(move)
    if isinstance(move, safehouse.Throw):
        pick_dice(page, [COLOURS[colour] for colour in move.colours])
    elif isinstance(move, safehouse.Reroll):
        pick_dice(page, [f"{COLOURS[colour]} {face or 'pursuer'}" for colour, face in move.dice])
    page.click(".dock button", type(move).__name__)
    return str(move)


def pick_dice(page, wanted):
    dice = ".dock button[aria-pressed]"
    shown = zip(page.attributes(dice, "aria-label"), page.attributes(dice, "aria-pressed"), strict=True)
    for place, (label, pressed) in enumerate(shown):
        if (label in wanted) != (pressed == "true"):
            page.click(dice, index=place)
        if label in wanted:
            wanted.remove(label)


def write(page, move):
    page.wait_for(f".paper.writing.seat-{move.seat}")
    if move.chameleon:
        page.click(".dock button", "Chameleon")
        page.click("button", f"{COLOURS[move.colour]} sum")
    for face in move.whites:
        page.click(f".thrown:not(.spent) [aria-label='white {face}'][aria-pressed=false]")
    field = f".paper.writing [data-field='{move.order}.{move.field}']"
    page.wait_for(f"{field}.target")
    spoils = page.has(f"{field}.spoils")
    page.click(field)
    if spoils:
        page.click("button", "Write it anyway")
    page.wait_for(f".seat-{move.seat} > .sheet:not([aria-busy]) [data-field='{move.order}.{move.field}'].filled")


def play_jailbreak(page, view, rng):
    scene = view["scene"]
    if scene["runs"]:
        move = next(run["move"] for run in scene["runs"] if run["figure"] == scene["waiting"][0])
        page.click(".end-mark.option")
    else:
        # Cards that move a figure keep the match short.
        move = rng.choice([move for move in view["legal"] if move.split(" lay ")[1] in scene["lays"]] or view["legal"])
        seat, _, face, cell = move.split()
        place = next(place for place, faces in enumerate(scene["hands"][seat]) if face in faces)
        if page.attributes(".hand-card", "aria-pressed")[place] == "false":
            page.click(".hand-card", index=place)
        if page.attributes(".hand-card", "data-face")[place] != face:
            page.click(FIRST_ACTION)
        if page.has(".whole-town"):
            page.click(".whole-town")
        page.click(f"[data-cell='{cell}']")
    page.click(PRIMARY)
    return move
