"""The `odds` command's sweeps, conditions, estimates and workers."""

import csv
import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import Executor, wait
from contextlib import suppress

import loky
import pytest

from rulewright import LimitError
from rulewright.cli.workers import workers

GAME = """
scales:
  size: [SMALL = 1/2, 1, BIG = 3]
rules:
  hero:
    inputs: {Aim: {type: integer, min: 0, max: 2}}
  shot:
    inputs:
      who: {type: hero, default: Ann}
      bonus: {type: number, default: 0}
      mark: {type: size, default: 1}
      fog: {type: boolean, default: false}
      cry: {type: text, default: Ha}
    formulas:
      - roll = d6
      - hit = roll + who.Aim + bonus + mark >= 6 and not fog and cry != "Oh"
      - share = roll / (bonus + 1)
sheets:
  hero: {Ann: {Aim: 0}, Bo: {Aim: 2}}
"""


@pytest.fixture
def odds(run, write_ruleset):
    path = write_ruleset(GAME)
    return lambda words: run("odds", path, *words.split())


@pytest.mark.parametrize(
    ("vary", "sixths"),
    [
        ("bonus=0..2", {"0": 2, "1": 3, "2": 4}),
        ("bonus=-2..3:2", {"-2": 0, "0": 2, "2": 4}),
        ("bonus=3,0..1", {"3": 5, "0": 2, "1": 3}),
        ("mark", {"SMALL": 1, "1": 2, "BIG": 4}),
        ("fog", {"false": 2, "true": 0}),
        ("who", {"Ann": 2, "Bo": 4}),
        ("who.Aim", {"0": 2, "1": 3, "2": 4}),
        ("who --jobs 2", {"Ann": 2, "Bo": 4}),
    ],
)
def test_vary(odds, vary, sixths):
    rows = csv.DictReader(odds(f"shot.hit --csv --vary {vary}").output.splitlines())
    found = [(next(iter(row.values())), round(6 * float(row["P(true)"]), 9)) for row in rows]
    assert found == list(sixths.items())


@pytest.mark.parametrize(
    ("vary", "says"),
    [
        ("bonus=3..1", "not a range"),
        ("bonus", "bonus=1..8"),
        ("cry", "cry=A,B"),
        ("bonsu", "did you mean `bonus`"),
        ("bonus=-1..200 --jobs 2", "with bonus=-1"),
    ],
)
def test_bad_vary(odds, vary, says):
    result = odds(f"shot.share --vary {vary}")
    assert result.exit_code == 2 and says in result.output
    assert not multiprocessing.active_children()


def test_joint_odds_under_a_condition(odds):
    found = json.loads(odds("shot.hit,roll --when roll>3 --json").output)
    assert found["condition_chance"] == "1/2"
    assert found["odds"] == [
        {"outcome": each, "chance": "1/3"} for each in ([False, 4], [True, 5], [True, 6])
    ]


@pytest.mark.parametrize("form", ["", "--csv", "--json"])
@pytest.mark.parametrize("vary", ["", "--vary who", "--vary who --vary fog"])
@pytest.mark.parametrize("value", ["hit", "roll"])
def test_an_estimate_always_says_so_and_gives_its_seed(odds, value, vary, form):
    asked = f"shot.{value} {vary} {form} --samples 40 --seed 987654"
    printed = odds(asked).output
    assert "estimate" in printed and "95" in printed and "987654" in printed
    assert odds(asked).output == printed


def test_interrupted_workers_are_stopped():
    with pytest.raises(KeyboardInterrupt), workers(2) as pool:
        first, *_ = [pool.submit(sum, range(size)) for size in (4, 10**12, 10**12)]
        assert first.result() == 6
        raise KeyboardInterrupt
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_is_an_error():
    with pytest.raises(LimitError, match="worker"), workers(2) as pool:
        pool.submit(os._exit, 1).result()


@pytest.mark.parametrize("asked", ["--samples 950 --seed 4", "--budget 100000"])
@pytest.mark.parametrize("question", ["odds tft attack.hit DX=12", "roll 3d6 --odds"])
def test_jobs_change_no_answer_and_start_only_for_samples(run, monkeypatch, question, asked):
    sent, submit = [], loky.ProcessPoolExecutor.submit
    monkeypatch.setattr(
        loky.ProcessPoolExecutor, "submit", lambda *call: sent.append(call) or submit(*call)
    )
    words = f"{question} {asked}".split()
    shared = run(*words, "--jobs", 2)
    assert shared.exit_code == 0 and shared.stdout == run(*words).stdout
    assert len(sent) > 2 if "--samples" in asked else not sent


def test_workers_are_a_real_executor():
    with workers(2) as pool:
        assert isinstance(pool, Executor)
        assert not wait([pool.submit(sum, range(10**12))], timeout=0).done


# The command, which signals at one call of a function: its whole group, or itself alone.
SIGNALLED = """
import multiprocessing, os, pkgutil, signal, sys
import _rulewright_start

method, owner, name, sent = sys.argv[1:5]
del sys.argv[1:5]
multiprocessing.set_start_method(method)
owner = pkgutil.resolve_name(owner)
original = getattr(owner, name)

def signalling(*arguments):
    setattr(owner, name, original)
    (os.killpg if sent == "SIGINT" else os.kill)(os.getpid(), getattr(signal, sent))
    return original(*arguments)

setattr(owner, name, signalling)
signal.signal(signal.SIGINT, signal.default_int_handler)
_rulewright_start.main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="no process groups")
@pytest.mark.parametrize(
    ("moment", "status", "printed"),
    [
        ("fork rulewright.cli.main import_module SIGINT", 130, "stopped\n"),
        ("fork multiprocessing.process:BaseProcess start SIGINT", 130, "stopped\n"),
        ("fork concurrent.futures:Future result SIGINT", 130, "stopped\n"),
        ("spawn concurrent.futures:Future result SIGINT", 130, "stopped\n"),
        ("fork concurrent.futures:Future result SIGTERM", -signal.SIGTERM, ""),
        ("fork concurrent.futures:Future result SIGHUP", -1, ""),
        ("fork concurrent.futures:Future result SIGKILL", -9, ""),
        ("spawn concurrent.futures:Future result SIGTERM", -signal.SIGTERM, ""),
        ("forkserver concurrent.futures:Future result SIGTERM", -signal.SIGTERM, ""),
    ],
)
@pytest.mark.parametrize("inputs", ["--vary bonus=1..999", "bonus=1"])
def test_stopped_jobs_are_quiet_and_leave_no_process(
    write_ruleset, moment, status, printed, inputs
):
    question = ["shot.hit", *inputs.split(), "--samples", "1000000000", "--jobs", "2"]
    command = [sys.executable, "-c", SIGNALLED, *moment.split(), "odds", write_ruleset(GAME)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*command, *question], start_new_session=True, **pipes) as process:
        try:
            # Every worker holds the pipe, so it ends only when they all have.
            assert process.communicate(timeout=60)[0] == printed
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == status


def test_joint_odds_have_a_column_for_each_value(run, write_ruleset):
    game = write_ruleset("rules: {r: {formulas: [a = d2, b = a * 5]}}")
    assert run("odds", game, "r.a,b", "--csv").stdout == "a,b,chance\n1,5,0.5\n2,10,0.5\n"


@pytest.mark.parametrize("name", ["--json", "fresh.yaml"])
def test_a_page_is_not_named_like_a_flag_or_a_source(run, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert run("odds", "tft", "attack.hit", "DX=12", "--html", name).exit_code == 2
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="no pseudo-terminal")
@pytest.mark.parametrize(
    ("label", "arguments"),
    [
        ("working", ["roll", "sum(d(n) for n in [1..900])", "--odds", "--budget", "10000000000"]),
        ("comparing", ["diff", "cyberpunk-2020", "cyberpunk-rating", "--budget", "10000000000"]),
    ],
)
def test_a_terminal_gets_a_bar_until_ctrl_c(label, arguments):
    import pty

    ours, theirs = pty.openpty()
    command, shown = [sys.executable, "-m", "rulewright", *arguments], b""
    with subprocess.Popen(command, stderr=theirs, env={**os.environ, "TERM": "xterm"}) as process:
        os.close(theirs)
        while not re.search(rf"{label} .*[0-9]%".encode(), shown):
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
    os.close(ours)
    assert process.returncode == 130
