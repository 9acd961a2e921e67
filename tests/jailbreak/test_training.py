from dataclasses import replace
from random import Random

import numpy as np
import pytest

import getaway
from getaway import GetawayError
from getaway.jailbreak.bots import weights
from getaway.jailbreak.bots.expert import Expert
from getaway.jailbreak.bots.kernel.layout import POSITION, blank
from getaway.jailbreak.bots.kernel.learning import EXAMPLE, add_gradient, self_play
from getaway.jailbreak.bots.kernel.network import NETWORK, WORKSPACE
from getaway.jailbreak.bots.kernel.training_loop import improve, untrained_network
from getaway.jailbreak.bots.kernel.translate import opening, random_state
from getaway.jailbreak.bots.training import CYCLES, train
from getaway.jailbreak.rules.cards import turned
from getaway.jailbreak.rules.sets import JailbreakSet, standard_set

TINY = JailbreakSet("tiny", 4, 3, (("14-26-35", 4), ("126-345", 2), ("14s-26-35", 2)))


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GETAWAY_DATA", str(tmp_path / "data"))


def briefly(game_set, cycles=1, **options):
    return train(game_set, **{"seed": 1, "effort": (cycles - 0.5) / CYCLES, "progress": lambda *_: None} | options)


def examples_of(net, game_set, count):
    worlds, examples = blank(POSITION, 3), np.zeros(count, EXAMPLE)
    worlds[0] = opening(game_set, 2)
    self_play(net[0], blank(WORKSPACE)[0], worlds, examples, False, random_state(1))
    return examples


def cross_entropy(net, examples):
    """The network's loss, written plainly."""
    layers, loss = {name: net[0][name].astype(float) for name in NETWORK.names}, 0.0
    for example in examples[examples["fact_counts"].any(axis=1)]:
        facts = [facts[:count] for facts, count in zip(example["facts"], example["fact_counts"], strict=True) if count]
        hidden = np.maximum([layers["facts"][rows].sum(axis=0) for rows in facts], 0)
        own, shared = np.hsplit(hidden @ layers["codes"], 2)
        odds = np.maximum(own + shared.sum(axis=0) + layers["head_bias"], 0) @ layers["head"]
        loss += (np.logaddexp(0, odds) - odds * example["chances"][example["fact_counts"] > 0]).sum()
    return loss


@pytest.mark.slow
@pytest.mark.parametrize("layer", NETWORK.names)
def test_the_gradient_is_the_slope_of_the_loss(layer):
    net, gradient = untrained_network(np.random.default_rng(1)), blank(NETWORK)
    examples = examples_of(net, standard_set(), 40)
    add_gradient(net[0], blank(WORKSPACE)[0], examples, np.arange(len(examples)), gradient[0])
    steepness = np.linalg.norm(gradient[layer])
    above, below = net.copy(), net.copy()
    above[layer] += 1e-3 * gradient[layer] / steepness
    below[layer] -= 1e-3 * gradient[layer] / steepness
    assert (cross_entropy(above, examples) - cross_entropy(below, examples)) / 2e-3 == pytest.approx(
        steepness, rel=0.02
    )


def test_training_fits_the_set_and_the_expert_takes_it_up():
    assert Expert().method(TINY).startswith("deeper search")
    reports = []
    path = briefly(TINY, cycles=4, progress=lambda share, _: reports.append(share))
    assert reports == [done / 6 for done in range(7)]
    assert Expert().method(TINY) == f"search with your own weights, from {path}"
    assert Expert().method(standard_set()) == "search with the shipped weights"
    own, shipped = weights.load(path).careful, weights.load(weights.SHIPPED).careful
    examples = examples_of(own, TINY, 500)
    assert cross_entropy(own, examples) < 0.95 * cross_entropy(shipped, examples)


@pytest.mark.slow
def test_a_set_with_costly_positions_gets_fewer_cycles():
    class FirstCycle(Exception):
        pass

    def interrupt(share, _):
        if share:
            raise FirstCycle(share)

    def cycles_for(game_set):
        with pytest.raises(FirstCycle) as stop:
            train(game_set, seed=1, progress=interrupt)
        return 1 / stop.value.args[0]

    junctions = JailbreakSet("junctions", 8, 7, (("123456", 14),))
    assert cycles_for(junctions) < 0.8 * cycles_for(TINY)
    assert not weights.own_path(junctions).exists()


def test_training_again_replaces_the_weights_in_use():
    view = getaway.new("jailbreak", seed=1, set=TINY).view(1)
    values = []
    for seed in (1, -2, 1):
        briefly(TINY, seed=seed)
        values.append(Expert().value(view, Random(1)))
    assert values[0] == values[2] != values[1]


def test_the_number_of_cores_changes_nothing():
    nets = []
    for workers in (1, 3):
        rng = np.random.default_rng(1)
        nets.append(untrained_network(rng))
        improve(nets[-1], [opening(TINY, players) for players in (2, 3, 4)], 2, 1e-3, rng, workers, lambda _: None)
    assert nets[0].tobytes() == nets[1].tobytes()


def test_an_output_file_leaves_the_expert_as_it_was(tmp_path):
    assert briefly(standard_set(), output=tmp_path / "new" / "mine") == tmp_path / "new" / "mine"
    assert weights.load(tmp_path / "new" / "mine").hasty["facts"].any()
    assert "shipped" in Expert().method(standard_set())


def test_weights_belong_to_what_a_set_holds():
    respelled = replace(TINY, name="other", cards=tuple((turned(face), count) for face, count in TINY.cards[::-1]))
    assert weights.own_path(respelled) == weights.own_path(TINY)
    assert weights.own_path(replace(TINY, width=5)) != weights.own_path(TINY)
    assert weights.own_path(replace(TINY, cards=TINY.cards[1:])) != weights.own_path(TINY)


@pytest.mark.parametrize("effort", [0, -1, float("nan"), float("inf")])
def test_a_senseless_effort_is_refused(effort):
    with pytest.raises(GetawayError, match="effort"):
        briefly(TINY, effort=effort)


def test_an_output_that_cannot_be_written_is_refused_before_the_work(tmp_path):
    (tmp_path / "file").touch()
    for output in (tmp_path, tmp_path / "file" / "weights.npz"):
        with pytest.raises(GetawayError, match=r"is a folder|cannot be written"):
            briefly(TINY, output=output, progress=pytest.fail)


def altered(**layers):
    def write(path):
        with np.load(weights.SHIPPED) as shipped:
            np.savez(path, **{**shipped, **layers})

    return write


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.touch(),
        lambda path: path.mkdir(),
        lambda path: path.write_bytes(weights.SHIPPED.read_bytes()[:5000]),
        altered(format=2),
        altered(careful_head=np.zeros(3)),
        altered(hasty_head=np.full(32, np.nan)),
        altered(hasty_head=np.array([{}] * 32)),
    ],
)
def test_damaged_weights_are_named_and_passed_over(damage):
    path = weights.own_path(TINY)
    path.parent.mkdir(parents=True)
    damage(path)
    assert "passed over" in Expert().method(TINY)
    assert path.name in Expert().method(TINY)
    view = getaway.new("jailbreak", seed=1, set=TINY).view(1)
    assert Expert(budget=1).choose(view, Random(1)) in view.legal_moves
