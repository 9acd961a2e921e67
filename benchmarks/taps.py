"""The time from a tap to its painted effect, on a phone's screen with the processor slowed four times.

Exits 1 if the median of any kind of tap misses the target.
"""

import argparse
import os
import shutil
import sys
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.reporting import say
from tests.browser import playing
from tests.server import Server
from tests.web.client import Device

TARGET_MS = 100
BETWEEN_TAPS_MS = 250
LATE_TOWN = 36
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "locale": "en"}


def home(page, server, rounds):
    for _ in range(rounds):
        for game in ("safehouse", "jailbreak"):
            playing.button(playing.card(page, game), "Pass and play").click()
            page.get_by_label("Close").click()
            playing.play_now(page, game)
            page.get_by_label("Back", exact=True).click()
        page.get_by_role("link", name="More").click()
        page.get_by_label("Back", exact=True).click()


def safehouse(page, server, rounds):
    playing.open_table(page, "safehouse", ["human", "human"], pace=0)
    playing.play_on([page], turns=4 * rounds)


def early_town(page, server, rounds):
    playing.open_table(page, "jailbreak", ["human", "human"], pace=0, open_hands=True)
    playing.play_on([page], turns=2 * rounds)


def late_town(page, server, rounds):
    """The town is built with cards that move nobody, so that the round goes on."""
    view = playing.open_table(page, "jailbreak", ["human", "human"], pace=0, open_hands=True)
    player, rng = Device(server, token=playing.token(page)), Random(0)
    for number in range(LATE_TOWN):
        quiet = [move for move in view["legal"] if move.partition(" lay ")[2] not in view["scene"]["lays"]]
        move = {"move": rng.choice(quiet or view["legal"]), "id": f"early-{number}"}
        player.request("POST", f"/api/tables/{view['id']}/moves", move)
        view = playing.view_of(page)
    playing.play_on([page], turns=2 * rounds)


SCENES = {"home page": home, "Safehouse": safehouse, "early Jailbreak": early_town, "late Jailbreak": late_town}


def measure(browser, server, scene, options):
    """The milliseconds of each kind of tap, on a new device."""
    page = browser.new_page(**PHONE)
    page.add_init_script(path=Path(__file__).with_suffix(".js"))
    # Without it, the guard against double taps would hold the script up between taps.
    page.add_init_script(path=Path(playing.__file__).with_name("steady.js"))
    page.goto(server.url)
    page.wait_for_selector(".game-card")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": options.slowdown})
    scene(page, server, options.rounds)
    times = defaultdict(list)
    for name, milliseconds in page.evaluate("taps"):
        times[name].append(milliseconds)
    page.close()
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="more of them give more taps of each kind")
    parser.add_argument("--slowdown", type=float, default=4)
    parser.add_argument("--only", choices=SCENES)
    options = parser.parse_args()
    program = os.environ.get("GETAWAY_BROWSER") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    verdicts = []
    with TemporaryDirectory() as folder, Server(Path(folder) / "data") as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"], slow_mo=BETWEEN_TAPS_MS)
        for title in [options.only] if options.only else SCENES:
            for name, times in measure(browser, server, SCENES[title], options).items():
                text = f"{median(times):.0f} ms ({min(times):.0f} to {max(times):.0f}, {len(times)} taps)"
                verdicts.append(say(f"{title}: {name}", text, median(times) <= TARGET_MS))
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
