import hashlib
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from getaway import GetawayError
from getaway.core.jit import jit
from getaway.registry import GAMES
from getaway.safehouse.bots import weights
from getaway.safehouse.bots.edge import fit_edge
from getaway.safehouse.bots.expert import Expert
from getaway.safehouse.bots.kernel.features import INPUTS, describe
from getaway.safehouse.bots.kernel.translate import to_board, to_position
from getaway.safehouse.bots.self_play import SelfPlay, blank_network
from getaway.safehouse.bots.training import train, train_general
from getaway.safehouse.bots.training_sets import invent_set
from getaway.safehouse.bots.trials import play_out
from getaway.safehouse.bots.weak_play import weak_turns
from getaway.safehouse.rules.orders import Order, Rule
from getaway.safehouse.rules.sets import DIFFICULTIES, standard_set
from getaway.safehouse.rules.state import start
from tests.safehouse.playing import after

CUSTOM = replace(standard_set(), name="short", goal=22)


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GETAWAY_DATA", str(tmp_path / "data"))


def quietly(share, status):
    pass


@pytest.mark.slow
def test_trained_weights_play_their_set_and_its_difficulties(tmp_path):
    reports = []
    untrained = Expert().chance(start(CUSTOM, 1), Random(0))
    path = train(CUSTOM, seed=1, effort=0.002, progress=lambda *report: reports.append(report))
    assert path.is_relative_to(tmp_path / "data")
    shares = [share for share, _ in reports]
    assert shares == sorted(set(shares))
    assert (shares[0], shares[-1]) == (pytest.approx(0.45), 1)
    assert Expert().chance(start(CUSTOM, 1), Random(0)) != untrained
    for same in (CUSTOM, replace(CUSTOM, name="renamed"), DIFFICULTIES["master"](CUSTOM)):
        assert str(path) in Expert().method(same)
    for other in (replace(CUSTOM, goal=23), replace(CUSTOM, start=10), standard_set()):
        assert "shipped" in Expert().method(other)


def test_weights_written_elsewhere_are_not_picked_up(tmp_path):
    output = tmp_path / "my weights"
    assert train(standard_set(), seed=1, effort=1e-9, output=output, progress=quietly) == output
    assert weights.load(output)["value_in"].any()
    assert "shipped" in Expert().method(standard_set())


def test_the_weights_for_any_set_can_be_made_again(tmp_path):
    path = train_general(seed=1, effort=1e-9, output=tmp_path / "general.npz", progress=quietly)
    assert not np.array_equal(weights.load(path)["value_out"], weights.load(weights.STANDARD)["value_out"])


def test_a_seed_gives_the_same_weights_on_any_number_of_cores():
    def learnt(seed, workers):
        self_play = SelfPlay(blank_network(0), [CUSTOM], seed)
        self_play.run(2, quietly, workers)
        return self_play.network.tobytes()

    assert learnt(1, workers=1) == learnt(1, workers=3) != learnt(2, workers=1)


def test_a_blank_network_learns_a_game_whose_answer_is_known(monkeypatch):
    """One red field, and no step to spare: a single red die wins 5 games in 6, and each further die is a risk."""
    sheets = ((Order(Rule.RISING, "R", 1),),) * 4
    game_set = replace(CUSTOM, sheets=sheets, pursuer=0, start=2, goal=3, ignores=0, rerolls=0, chameleons=(0,) * 4)
    self_play = SelfPlay(blank_network(0), [game_set], seed=0)
    self_play.run(250, quietly, workers=1)
    weights.save(self_play.network, weights.user_file(game_set))
    best = Expert().rank(start(game_set, 2).view(1), Random(0))[0]
    assert (str(best.move), best.value) == ("1 throw R", pytest.approx(5 / 6, abs=0.04))


def test_the_fitted_edge_takes_back_what_a_network_is_too_hopeful():
    """A blank network gives each seat even chances, and a pursuer this close leaves none."""
    hopeless = replace(standard_set(), pursuer=14)
    network = blank_network(0)
    fit_edge(network, [hopeless], seed=0, effort=0.04, progress=quietly)
    alone, *teams = network["edge"].tolist()
    assert alone < -0.2
    assert teams == [teams[0]] * 3
    assert teams[0] < -0.2


def test_taking_the_luck_out_keeps_the_mean_result_and_drops_its_noise():
    network, first = weights.load(weights.STANDARD), start(DIFFICULTIES["master"](standard_set()), 2)
    trials = [play_out(network, first, Random(seed)) for seed in range(20)]
    results = [trial.turns[0][1] for trial in trials]
    assert np.std(results) < np.std([trial.won for trial in trials]) / 2
    assert np.mean(results) == pytest.approx(Expert().chance(first, Random(0)), abs=0.1)


def test_weak_players_leave_more_orders_open_than_the_expert():
    def most_open(states):
        return max(state.recall_cost for state in states)

    weak = [most_open(weak_turns(standard_set(), 2, Random(seed))) for seed in range(6)]
    network = weights.load(weights.STANDARD)
    trials = [play_out(network, start(standard_set(), 2), Random(seed)) for seed in range(6)]
    assert sum(weak) > sum(most_open(state for state, _ in trial.turns) for trial in trials)


def test_a_file_without_an_edge_is_played_as_it_always_was():
    (path,) = (Path(__file__).parents[1] / "release" / "6f30e72" / "weights").glob("safehouse-*.npz")
    assert weights.load(path)["edge"].tolist() == pytest.approx([0.35, 0.2, 0.2, 0.2])


def test_invented_sets_are_valid():
    rng = Random(0)
    for game_set in (invent_set(rng) for _ in range(200)):
        assert GAMES["safehouse"].read_set(game_set.to_data()) == game_set


def test_saving_keeps_weights_to_within_a_hundredth(tmp_path):
    network = blank_network(3)
    network["edge"] = 0.3, 0.2, 0.1, -0.1
    weights.save(network, tmp_path / "weights.npz")
    loaded = weights.load(tmp_path / "weights.npz")
    for name in ("value_in", "value_out", "throw_in", "throw_out", "edge"):
        assert np.abs(loaded[name] - network[name]).max() < np.abs(network[name]).max() / 100


def test_stored_weights_keep_their_meaning():
    """If this fails, weights that users have trained would be misread: keep reading the old format beside the new."""
    moves = "1 throw RRGBW", "dice R2 R5 G3 B1 W2", "1 keep", "2 write R 2.3", "2 write G+W2 8.2", "1 done", "2 done"
    state = after(*moves, "1 continue", players=2)
    inputs = np.zeros(INPUTS, np.int64)
    count = jit(describe)(to_board(state.set), to_position(state), 1, inputs)
    digest = hashlib.sha256(str(inputs[:count].tolist()).encode()).hexdigest()[:12]
    assert (weights.FORMAT, INPUTS, digest) == (1, 3832, "d5f42db8b6ca")
    assert weights.user_file(standard_set()).name == "safehouse-26bed169154c68676353-0-16.npz"


def cut_short(path):
    weights.save(blank_network(0), path)
    path.write_bytes(path.read_bytes()[:5000])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b""), "cannot be read"),
        (cut_short, "cannot be read"),
        (lambda path: np.savez(path, format=1), "cannot be read"),
        (lambda path: np.savez(path, format=np.array([{}])), "cannot be read"),
        (lambda path: np.savez(path, format=1, value_in=np.ones(3), value_in_scale=1), "cannot be read"),
        (lambda path: np.savez(path, format=2), "newer Getaway"),
    ],
    ids=["empty", "cut short", "no layers", "pickled", "wrong shape", "newer"],
)
def test_a_bad_file_is_named_and_stops_no_game(spoil, message):
    path = weights.user_file(CUSTOM)
    path.parent.mkdir(parents=True)
    spoil(path)
    with pytest.raises(GetawayError, match=message):
        weights.load(path)
    method = Expert().method(CUSTOM)
    assert "weights for any set" in method
    assert str(path) in method
    assert Expert().rank(start(CUSTOM, 1).view(1), Random(0))
