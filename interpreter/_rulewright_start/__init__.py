"""Starts the `rulewright` command.

It stands outside the package, whose import takes long enough for someone to press Ctrl-C.
"""

import sys


def main() -> None:
    try:
        from rulewright.cli.main import main as command
    except KeyboardInterrupt:
        print("stopped", file=sys.stderr)
        sys.exit(130)
    command()
