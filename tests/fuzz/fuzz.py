"""Fuzzes with atheris: `fuzz.py formula|loader [libFuzzer options]`. See docs/limits.md."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rulewright"]):
    import targets


def main():
    which = sys.argv.pop(1)
    make = {"formula": targets.formula_from, "loader": targets.ruleset_from}[which]
    with tempfile.TemporaryDirectory() as folder:

        def one_input(data):
            text = make(data)
            try:
                if which == "formula":
                    targets.try_formula(text)
                else:
                    targets.try_ruleset(text, Path(folder) / "game.yaml")
            except Exception:
                print(text)
                raise

        atheris.Setup(sys.argv, one_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
