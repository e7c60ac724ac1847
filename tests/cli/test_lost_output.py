"""Real processes, whose streams and disks fail, or which are killed as they write."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a shell")

LONG = "roll d3000 --odds"
each_buffering = pytest.mark.parametrize("unbuffered", ["", "1"])


@pytest.fixture
def shell(tmp_path):
    def shell(line, unbuffered=""):
        script = f'rulewright() {{ "{sys.executable}" -m rulewright "$@"; }}; {line}'
        environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
        return subprocess.run(
            ["bash", "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return shell


@each_buffering
@pytest.mark.parametrize(
    "words", ["--help", "roll --help", "roll 3", "roll 3 --json", f"{LONG} --csv", "roll 1+ --json"]
)
def test_a_full_disk(shell, words, unbuffered):
    done = shell(f"rulewright {words} > /dev/full", unbuffered)
    said = "error: cannot write standard output: no space left on device\n"
    assert (done.returncode, done.stderr) == (2, said)


@pytest.mark.parametrize("words", ["--version", "list", "roll 3 --json", "roll 3 --csv"])
def test_a_closed_output(shell, words):
    done = shell(f"rulewright {words} >&-")
    said = "error: cannot write standard output: it is closed\n"
    assert (done.returncode, done.stderr) == (2, said)


@each_buffering
@pytest.mark.parametrize("form", ["--csv", "--json"])
def test_a_short_write(shell, form, unbuffered):
    done = shell(f"ulimit -f 8; rulewright {LONG} {form} > cut", unbuffered)
    assert (done.returncode, done.stderr.rpartition(": ")[2]) == (2, "file too large\n")


def test_a_file_that_does_not_fit_leaves_the_old_one(shell, tmp_path):
    shell("rulewright roll d2 --odds -o a.xlsx")
    before = (tmp_path / "a.xlsx").read_bytes()
    done = shell(f"ulimit -f 8; rulewright {LONG} -o a.xlsx")
    assert (done.returncode, done.stderr) == (2, "error: cannot write a.xlsx: file too large\n")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]


def test_workers_that_cannot_start(shell):
    done = shell("ulimit -f 0; rulewright roll d6 --samples 9 --jobs 2")
    assert done.returncode == 2 and done.stderr.startswith("error: cannot start worker processes")


def test_a_reader_that_leaves_gets_no_message(shell):
    done = shell(f"set -o pipefail; rulewright {LONG} --json | head -n 1")
    assert (done.returncode, done.stdout, done.stderr) == (2, "{\n", "")


def test_a_pipe_that_does_not_block_gets_it_all():
    ours, theirs = os.pipe()
    os.set_blocking(theirs, False)
    command = [sys.executable, "-m", "rulewright", "roll", "d30000", "--odds", "--csv"]
    with subprocess.Popen(command, stdout=theirs) as process, open(ours, "rb", 0) as pipe:
        os.close(theirs)
        count = sum(piece.count(b"\n") for piece in iter(lambda: pipe.read(16), b""))
    assert (process.returncode, count) == (0, 30_001)


@pytest.mark.parametrize("lost", ["2> /dev/full", "2>&-"])
@pytest.mark.parametrize(
    ("words", "status", "printed"),
    [
        ("roll 1+", 2, ""),
        ("--nonsense", 2, ""),
        ("roll 0*d66 --odds --csv", 0, "result,chance\n0,1\n"),
    ],
)
def test_lost_messages_change_nothing_else(shell, lost, words, status, printed):
    done = shell(f"rulewright {words} {lost}")
    assert (done.returncode, done.stdout) == (status, printed)


KILLED = """
import os, sys, _rulewright_start
sent = int(sys.argv.pop(1))
if sys.argv.pop(1) == "named":
    os.O_TMPFILE = os.O_DIRECTORY  # As on a disk that has no nameless files.
os.fsync = lambda _: os.kill(os.getpid(), sent)
_rulewright_start.main()
"""


@pytest.mark.parametrize(
    ("name", "drafts"), [("SIGTERM", "named"), ("SIGHUP", "named"), ("SIGKILL", "nameless")]
)
def test_a_signal_leaves_no_draft(tmp_path, name, drafts):
    sent = signal.Signals[name]
    if drafts == "nameless":
        try:
            os.close(os.open(tmp_path, os.O_TMPFILE | os.O_WRONLY))
        except OSError:
            pytest.skip("this disk has no nameless files")
    command = [sys.executable, "-c", KILLED, str(sent.value), drafts, "roll", "7", "-o", "a.txt"]
    assert subprocess.run(command, cwd=tmp_path).returncode == -sent
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} in ({}, {"a.txt": "7\n"})
