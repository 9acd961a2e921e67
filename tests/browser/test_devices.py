"""What iPhones and old browsers do differently, imitated in Chromium or read from the style sheets."""

import re
from collections import defaultdict
from importlib.resources import files
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, open_table

STATIC = Path(str(files("getaway"))) / "web" / "static"
SIDEWAYS = {"width": 844, "height": 390}
NOTCH = {"left": 47, "right": 47, "bottom": 21, "top": 0}

# Audio as WebKit has it: silent until it is resumed during a gesture.
GUARDED_AUDIO = """
globalThis.notes = 0;
globalThis.AudioContext = class extends AudioContext {
  allowed = false;
  get state() { return this.allowed ? "running" : "suspended"; }
  resume() {
    this.allowed ||= ["click", "touchend", "keydown"].includes(globalThis.event?.type);
    return this.allowed ? Promise.resolve() : new Promise(() => {});
  }
};
OscillatorNode.prototype.start = function () { notes += this.context.allowed; };
OscillatorNode.prototype.stop = () => {};
"""


@pytest.fixture
def bare_page(browser):
    """One whose script errors fail no test."""
    with browser.new_context() as context:
        yield context.new_page()


def assert_told_in_both_languages(page):
    expect(page.get_by_role("heading")).to_have_text([re.compile("cannot start"), re.compile("startet in diesem")])
    expect(page.get_by_role("alert")).to_contain_text("iOS 16")


def test_a_browser_that_is_too_old_is_told_so(server, bare_page):
    bare_page.add_init_script("delete AbortSignal.timeout")
    bare_page.goto(server.url)
    assert_told_in_both_languages(bare_page)


@pytest.mark.parametrize("answer", [{"body": "class { ??? }"}, {"status": 404}], ids=["does not parse", "is missing"])
def test_a_module_that_fails_leaves_no_blank_page(server, bare_page, answer):
    bare_page.route("**/lib/dom.js", lambda route: route.fulfill(content_type="text/javascript", **answer))
    bare_page.goto(server.url)
    assert_told_in_both_languages(bare_page)


def test_a_later_error_does_not_blame_the_browser(server, bare_page):
    bare_page.goto(server.url)
    bare_page.wait_for_selector(".game-card")
    bare_page.evaluate("reportError(new Error('later'))")
    expect(bare_page.locator("#cannot-start")).to_be_hidden()


def test_the_script_that_tells_old_browsers_has_no_new_syntax():
    code = re.sub(r"/\*.*?\*/|//[^\n]*", "", (STATIC / "start.js").read_text("utf-8"), flags=re.DOTALL)
    assert re.findall(r"=>|`|\?[.?]|\.\.\.|,\s*\)|\b(?:const|let|class|import|async)\b", code) == []


def test_the_style_sheets_keep_to_what_safari_16_knows():
    sheets = "".join(sheet.read_text("utf-8") for sheet in STATIC.rglob("*.css"))
    assert sheets.count("-webkit-user-select:") == sheets.count(" user-select:") > 0
    assert re.findall(r"""url\((?!["']?(?:#|data:))""", sheets) == [], "the server joins sheets of different folders"
    unguarded = re.sub(r"^( *)@supports .*?^\1}", "", sheets, flags=re.DOTALL | re.MULTILINE)
    too_new = r'color-mix\(|light-dark\(|\(from |content: [^;]*/ "|^ *&|@media[^{]*[<>]|@scope|@starting-style'
    assert re.findall(too_new, unguarded, re.MULTILINE) == []


def test_no_two_style_sheets_give_one_name_to_different_things():
    """All sheets apply to all screens, and of two animations with one name the later silently wins."""
    folders = defaultdict(set)
    for sheet in STATIC.rglob("*.css"):
        for name in re.findall(r"^ *(@keyframes [\w-]+|\.[\w-]+)(?: \{|,$)", sheet.read_text("utf-8"), re.MULTILINE):
            folders[name].add(sheet if name.startswith("@") else sheet.relative_to(STATIC).parts[0])
    assert len(folders) > 100
    assert {name: found for name, found in folders.items() if len(found) > 1} == {}


def test_no_screen_has_small_fields_or_filters_inside_a_picture(server, device):
    page = device(server.url)

    def check():
        assert (
            page.evaluate(
                """() => {
                const having = (selector, fault) => [...document.querySelectorAll(selector)]
                    .filter((element) => fault(getComputedStyle(element))).map((element) => element.outerHTML);
                const typed = "select, input:not([type=radio], [type=range], [type=file])";
                return [...having(typed, ({fontSize}) => parseFloat(fontSize) < 16),
                        ...having("svg *", ({filter}) => filter !== "none")];
            }"""
            )
            == []
        )

    for game in ("safehouse", "jailbreak"):
        page.goto(f"{server.url}/#/sets/{game}")
        page.get_by_label("Name of the set").fill("Ours")
        check()
        button(page, "Play this set").click()
        page.wait_for_selector("dialog select")
        check()
        for seats, screen in ((["human", "open"], ".lobby"), (["human", "human"], ".table")):
            open_table(page, game, seats)
            page.wait_for_selector(screen)
            check()


@pytest.mark.parametrize("game", ["safehouse", "jailbreak"])
def test_a_phone_on_its_side_keeps_the_table_clear_of_its_notch(server, device, game):
    page = device(server.url, SIDEWAYS)
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": NOTCH})
    open_table(page, game, ["human", "easy"])
    for part in (".bar", ".stage", ".dock", ".notices"):
        box = page.locator(part).evaluate("(element) => element.getBoundingClientRect().toJSON()")
        assert box["left"] >= NOTCH["left"], part
        assert box["right"] <= SIDEWAYS["width"] - NOTCH["right"], part
        assert box["bottom"] <= SIDEWAYS["height"] - NOTCH["bottom"], part


def test_a_waiting_guest_hears_that_it_is_their_turn(server, device):
    host = device(server.url)
    open_table(host, "jailbreak", ["open", "human"])
    guest = device("about:blank", reduced_motion="no-preference")
    guest.add_init_script(GUARDED_AUDIO)
    guest.goto(host.url)
    guest.get_by_placeholder("Your name").fill("Ben")
    guest.keyboard.press("Enter")
    button(host, "Start the game").click()
    guest.wait_for_function("() => notes > 0")
