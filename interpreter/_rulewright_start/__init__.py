"""Starts the `rulewright` command.

It stands outside the package, whose import takes long enough for someone to press Ctrl-C.
"""

import gc
import sys


def main() -> None:
    # Importing makes many objects and no garbage, so collections only slow it down.
    gc.set_threshold(500_000)
    # Where this is installed, Lark spends longer on checking its grammars than on building them.
    sys.modules.setdefault("interegular", None)  # type: ignore[arg-type]
    try:
        from rulewright.cli.main import main as command

        # Imports the subcommand here, since click would answer Ctrl-C in its own way.
        command.commands.get("".join(sys.argv[1:2]))
    except KeyboardInterrupt:
        print("stopped", file=sys.stderr)
        sys.exit(130)
    gc.freeze()
    try:
        command(prog_name="rulewright")
    finally:
        gc.freeze()  # The system takes the memory back sooner than a last collection would.
