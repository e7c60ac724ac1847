"""A ruleset and a variant with markup in every place that takes a designer's text."""

import json

EVIL = "</style></title><img src=x onerror=alert(1)><script>alert(1)</script>'**b**[l](x)|`&lt;"
SAID = dict.fromkeys(("about", "source", "topic", "ruling", "unit"), EVIL)
QUOTE = '" onmouseover="alert(1)'

BASE = {
    "format": 1,
    "name": EVIL,
    "title": EVIL + QUOTE,
    "about": f"# {EVIL}\n\n    code \u202e",
    "credit": [f"- {EVIL}"],
    "constants": [{"formula": "TOP = 9", **SAID}],
    "scales": {"rank": {"rungs": ["LOW = 1", 2], **SAID}},
    "tables": {"kinds": {"rows": {EVIL: {"n": 1, EVIL: EVIL}, QUOTE: {"n": 2, EVIL: "x"}}, **SAID}},
    "rules": {
        "hero": {
            **SAID,
            "inputs": {
                "kind": {"one_of": "kinds", "default": EVIL, **SAID},
                "name": {"type": "text", "default": EVIL},
            },
            "reads": [EVIL],
            "formulas": [
                {"formula": "might = kinds[kind].n + TOP", **SAID},
                {"formula": "called = name", "label": EVIL, "reads": EVIL},
            ],
            "modifiers": {EVIL: {"effects": "might +1", **SAID}},
            "constraints": {EVIL: {"require": "might < 0", "message": EVIL + " {name}", **SAID}},
            "bars": {EVIL: {"label": EVIL + QUOTE, "segments": {"might": "red"}, "max": 20}},
        },
        "blow": {
            "inputs": {"who": "hero", "how": {"one_of": [EVIL, QUOTE], "default": EVIL}},
            "formulas": ["harm = d6 + who.might", f'word = if harm > 13 then how else "{EVIL}!"'],
        },
    },
    "sheets": {"hero": {EVIL: {"name": QUOTE}}, "blow": {"one": {"who": EVIL}}},
    "notes": {EVIL: SAID},
    "chapters": {EVIL: {"about": f"{EVIL}\n\n1. {EVIL}", "contents": ["rules.blow"]}},
    "examples": [
        {
            "name": EVIL,
            "rule": "hero",
            "inputs": EVIL,
            "expect": {"called": EVIL},
            "printed": {"might": EVIL},
            **SAID,
        }
    ],
}
VARIANT = {
    "format": 1,
    "name": EVIL + "2",
    "extends": "base.yaml",
    "remove": [f"notes.{EVIL}"],
    "change": {
        "tables": {"kinds": {"rows": {EVIL: {"n": 3, EVIL: QUOTE}}}},
        "rules": {"blow": {"formulas": [f'word = if harm > 15 then how else "{EVIL}?"']}},
    },
}


def commands(folder):
    """Writes the two files, and gives the arguments for each kind of page."""
    base, variant = folder / "base.yaml", folder / "variant.yaml"
    base.write_text(json.dumps(BASE, indent=1))
    variant.write_text(json.dumps(VARIANT, indent=1))
    one = ["--sheet", "one"]
    return {
        "book": ["book", base],
        "variant": ["book", variant],
        "sheet": ["eval", variant, "hero", "--sheet", EVIL],
        "nested": ["eval", variant, "blow", *one],
        "odds": ["odds", base, "blow.word", *one, f"how={QUOTE}"],
        "sweep": ["odds", base, "blow.word", *one, "--vary", "how", "--vary", "who.kind"],
        "diff": ["diff", base, variant, "--all"],
        "table": ["diff", base, variant, "--rule", "blow.word", *one, "--vary", "how"],
    }


KINDS = ["book", "variant", "sheet", "nested", "odds", "sweep", "diff", "table"]
