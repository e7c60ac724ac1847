"""Prints CPU time and peak memory of commands on small files that ask for a great deal.

`python small_files.py` runs them all, and `python small_files.py alias` those named so.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from support.small_files import CASES

MOST_SECONDS, MOST_BYTES = 20, 4 * 2**30


def stop_runaways():
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))


def measure(folder, arguments):
    with tempfile.TemporaryFile("w+") as said:
        command = [sys.executable, "-m", "rulewright", *arguments]
        process = subprocess.Popen(
            command, cwd=folder, stdout=said, stderr=said, preexec_fn=stop_runaways
        )
        _, status, usage = os.wait4(process.pid, 0)
        said.seek(0)
        errors = [line for line in said if "error: " in line[:200] or line.startswith("Traceback")]
    status = os.waitstatus_to_exitcode(status)
    answer = errors[0].rpartition("error: ")[2].strip()[:60] if errors else "answered"
    return (
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss // 1024,
        "KILLED" * (status < 0) or answer,
    )


def main(*wanted):
    found = []
    for name, case in CASES.items():
        if wanted and not any(each in name for each in wanted):
            continue
        with tempfile.TemporaryDirectory() as folder:
            size = case.write(Path(folder))
            for arguments in case.commands():
                seconds, memory, answer = measure(folder, arguments)
                found.append((seconds, memory))
                asked = " ".join(each for each in arguments if each != "game.yaml")[:26]
                figures = f"{size / 1000:4.0f} kB{seconds:6.1f} s{memory:6} MiB"
                print(f"{name:32}{asked:27}{figures}  {answer}", flush=True)
    seconds, memory = map(sorted, zip(*found, strict=True))
    print(
        f"{len(found)} commands: {seconds[0]:.1f} to {seconds[-1]:.1f} s, {memory[-1]} MiB at most"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
