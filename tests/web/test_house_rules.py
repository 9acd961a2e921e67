"""The routes through which a table gets its house rules and a child its help."""

from getaway.web.routes.sets import AllowedRules
from tests.web.client import refusal


def test_a_waiting_room_is_set_up_for_a_family_and_stored(device):
    host = device.create("safehouse", "human", "open", house_rules={"reuse_whites": True}, head_starts=[1])
    child = host.stranger().join("Mia")
    assert refusal(child.seat, 2, head_start=20) == (403, "not_host")
    host.seat(1, head_start=0)
    host.seat(2, head_start=20)
    host.seat(2, hints=True)
    assert refusal(host.configure, preset="short") == (422, "house_rule")
    assert (
        refusal(host.seat, 2, head_start=-1) == refusal(host.configure, house_rules={"hand": "4"}) == (422, "invalid")
    )
    host.seat(2, head_start=2)
    host.configure(preset="short")
    host.post("/start")

    [listed] = child.tables()
    assert listed["house_rules"] == {"reuse_whites": True, "head_starts": [0, 2, 0, 0]}
    assert listed["variations"] == ["hints", "house_rules"]
    assert [(seat["head_start"], seat["hints"]) for seat in listed["seats"]] == [(0, False), (2, True)]
    assert refusal(host.post, "/hint", {"seat": 1}) == (403, "hints_off")
    record = child.record()
    assert (record["format"], record["set"]["name"], record["set"]["head_starts"]) == (2, "short", [0, 2, 0, 0])


def test_the_ranges_of_house_rules_follow_the_set(device):
    def highest(game, **choice):
        answer = device.request("POST", f"/api/sets/house-rules/{game}", choice, AllowedRules)
        return {rule["key"]: rule["high"] for rule in answer["house_rules"] if rule["type"] != "switch"}

    assert highest("jailbreak") == {"hand": 6, "margin": 3}
    assert highest("jailbreak", preset="short") == {"hand": 6, "margin": 2}
    assert highest("safehouse", difficulty="relaxed") == {"head_starts": 20}
    assert refusal(highest, "safehouse", set={"game": "safehouse"}) == (422, "set_missing")
