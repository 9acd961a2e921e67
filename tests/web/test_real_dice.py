"""Tables that take their dice from a real one."""

from getaway.web import responses
from tests.web.client import new_id, party, refusal
from tests.web.positions import SAFE_SET


def correct(device, after, id=None):
    return device.post("/correct", {"after": after, "id": id or new_id()})


def test_only_safehouse_has_real_dice(device):
    games = device.request("GET", "/api/server", model=responses.Server)["games"]
    assert {name: game["real_dice"] for name, game in games.items()} == {"safehouse": True, "jailbreak": False}
    assert refusal(device.create, "jailbreak", "human", "easy", real_dice=True) == (422, "invalid")
    assert refusal(device.create("jailbreak", "human", "open").configure, real_dice=True) == (422, "invalid")


def test_anyone_at_the_table_enters_the_dice_and_the_rules_check_them(api):
    host, guest = party(api, "safehouse", 2, real_dice=True)
    assert refusal(host.move, "dice R3")[0] == 422
    view = host.move("1 throw RB")
    assert (view["moves"], view["chance_due"], view["waiting_for"]) == (["1 throw RB"], True, [1])
    assert not host.stranger().view()["chance_due"]
    assert refusal(guest.move, "dice R3 G1") == (422, "wrong_dice")
    assert guest.move("dice bx r3", after=1)["moves"][-1] == "dice R3 Bx"
    assert refusal(host.move, "dice R3 Bx", after=1) == (409, "stale")
    assert host.record()["real_dice"] is True


def test_other_tables_take_no_dice_and_give_none_back(device):
    device.create("safehouse", "human")
    assert refusal(device.move, "1 throw R", "dice R3") == (403, "not_your_seat")
    assert not device.move("1 throw R")["correctable"]
    assert refusal(correct, device, 2) == (409, "not_correctable")


def test_a_correction_takes_back_the_dice_and_all_after_them_once(api):
    host, guest = party(api, "safehouse", 2, real_dice=True)
    host.move("1 throw R", "dice R1", "1 reroll R1")
    host.move("dice R2", id="slip")
    host.move("1 keep", "1 write R 1.1")
    with guest.socket(log_from=6) as socket:
        socket.until()
        view = correct(guest, 6, "once")
        assert (len(view["moves"]), view["chance_due"], view["corrections"]) == (3, True, 1)
        assert [entry["n"] for entry in socket.until(lambda view: view["corrections"])["log"]] == [1, 2, 3]
    assert len(correct(guest, 6, "once")["moves"]) == len(host.move("dice R2", id="slip")["moves"]) == 3
    assert refusal(correct, host, 6) == (409, "stale")
    assert host.move("dice R4")["scene"]["sums"] == {"R": 4}


def test_a_slip_that_ended_the_game_can_be_taken_back_until_the_rematch(device):
    device.create("safehouse", "human", real_dice=True, hints=False, set={**SAFE_SET, "pursuer": 148})
    device.move("1 throw R")
    assert device.move("dice Rx", "1 keep")["correctable"]
    assert correct(device, 3)["status"] == "playing"
    assert device.move("dice Rx", "1 keep")["status"] == "over"
    old = device.stranger()
    settings = device.rematch().view()["settings"]
    assert (settings["real_dice"], settings["hints"]) == (True, False)
    old.token = device.token
    assert refusal(correct, old, 3) == (409, "not_correctable")


def test_the_host_chooses_the_set_and_real_dice_in_the_waiting_room(device):
    device.create("safehouse", "human", lobby=True)
    assert device.configure(set=SAFE_SET, real_dice=True)["settings"]["set_name"] == "far ahead"
    assert refusal(device.configure, set={**SAFE_SET, "goal": 0})[0] == 422
    assert device.configure(set=None)["settings"]["set_name"] == "standard"
    device.post("/start")
    assert refusal(device.configure, real_dice=False) == (409, "already_started")
