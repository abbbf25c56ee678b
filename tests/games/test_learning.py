import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from games import parse_game
from games.agents import Learner, agent, match
from games.clock import Clock
from games.native.machine import CompiledMachine, Machine

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.slow
def test_the_default_learner_wins(cli, tmp_path):
    file = tmp_path / "polar8.agent"
    trained = cli("game", "train", "polar(8)", "--games", 100_000, "--seed", 1, "--out", file, "--json", "--timeout", 0)
    assert json.loads(trained[1])["win"] >= 0.97
    played = cli("game", "match", "polar(8)", "--x", file, "--o", "win-block", "--games", 300, "--json", "--timeout", 0)
    assert json.loads(played[1])["x"] >= 0.97 * 300


def test_the_table_needs_its_options():
    game = parse_game("polar(8)")
    bare = Learner(game, "table", base=False, symmetry=False).train(100_000, seed=1)
    helped = Learner(game, "table").train(100_000, seed=1)
    assert bare.win < 0.3 < 0.65 < helped.win


@pytest.mark.parametrize("method", ["patterns", "table"])
@pytest.mark.parametrize("against", ["win-block", "self"])
def test_the_compiled_loop_learns_as_the_plain_one(method, against):
    plain, compiled = (Learner(parse_game("polar(4)"), method) for _ in range(2))
    plain._train_on(Machine(), 60, 1, against, 0, Clock())
    compiled._train_on(CompiledMachine(), 60, 1, against, 0, Clock())
    assert plain.curve == compiled.curve


def test_resuming_and_curves(cli, tmp_path):
    file, curve, plot = (tmp_path / name for name in ("a.agent", "curve.csv", "curve.png"))
    assert cli("game", "train", "tictactoe", "--games", 200, "--out", file)[0] == 0
    assert cli("game", "train", "tictactoe", "--games", 100, "--resume", file, "--curve", curve, "--plot", plot)[0] == 0
    assert json.loads(file.read_text())["games"] == 300
    assert curve.read_text().splitlines()[-1].startswith("300,")
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_ctrl_c_saves(tmp_path):
    program = """if True:
        import sys
        from games.agents import Learner
        from prover.cli import main

        def interrupted(self, *arguments):
            original(self, *arguments)
            print("trained", flush=True)
            input()

        original, Learner._train_on = Learner._train_on, interrupted
        sys.exit(main(["game", "train", "tictactoe", "--games", "50", "--out", "a.agent"]))
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    restored = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, preexec_fn=restored, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert json.loads((tmp_path / "a.agent").read_text())["games"] == 50


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.agent")), ids=lambda path: path.name)
def test_stored_agents_still_play(sample):
    game = parse_game("tictactoe")
    learner = Learner.from_json(sample.read_text(), game)
    assert json.loads(learner.to_json()) == json.loads(sample.read_text())
    assert match(game, learner, agent("random", game), 100).x > 85


@pytest.mark.parametrize(
    ("game", "change", "complaint"),
    [
        ("polar(4)", str, "trained for tictactoe"),
        ("tictactoe", lambda text: text[:200], "damaged"),
        ("tictactoe", lambda text: text.replace('"weights":[', '"weights":[1.0,'), "damaged"),
        ("tictactoe", lambda text: text.replace('"format":1', '"format":2'), "newer version"),
    ],
)
def test_a_wrong_file_is_refused_and_kept(cli, tmp_path, game, change, complaint):
    text = change((SAMPLES / "patterns-1.agent").read_text())
    (file := tmp_path / "a.agent").write_text(text)
    for arguments in ["match", game, "--x", file, "--o", "random"], ["train", game, "--resume", file]:
        status, _, error = cli("game", *arguments)
        assert (status, complaint in error, file.read_text()) == (2, True, text)
