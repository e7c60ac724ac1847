"""A designer's repository, and commits that break its rulesets or leave them sound."""

import subprocess
from pathlib import Path

FILES = {
    "README.md": "A game.\n",
    "game/ruleset.yaml": "format: 1\ninclude: parts/rules.yaml\nconstants: [TOLL = 2]\n",
    "game/parts/rules.yaml": (
        "format: 1\ntables: {t: {rows: t.csv}}\nsheets: {r: crew.csv}\n"
        "rules: {r: {inputs: {n: integer}, formulas: ['x = t[n]', y = TOLL]}}\n"
        "examples: [{name: Five, rule: r, inputs: Ann, expect: {x: 5}}]\n"
    ),
    "game/parts/t.csv": "key,value\n1,5\n",
    "game/parts/crew.csv": "name,n\nAnn,1\n",
    "game/variants/dear.yaml": "format: 1\nextends: ..\nchange: {constants: [TOLL = 3]}\n",
    "house/höher.yaml": "format: 1\nextends: ../game+dear\n",
    "alone.yaml": "format: 1\nconstants: [A = 1]\n",
    "template.yaml": "format: 1\nextends: $base\n",
    "draft.yaml": "format: 1\nconstants: [A = unfinished]\n",
}

# Each is a shell command, with words that the refusal must hold.
BREAKING = {
    "git rm game/parts/rules.yaml": "no file `parts/rules.yaml`",
    "git mv game/parts/rules.yaml game/parts/laws.yaml": "no file `parts/rules.yaml`",
    "git mv game/parts game/pieces": "no file `parts/rules.yaml`",
    "git rm game/parts/t.csv": "no file `t.csv`",
    "git mv game/parts/t.csv game/parts/u.csv": "no file `t.csv`",
    "git rm game/parts/crew.csv": "no file `crew.csv`",
    "git rm game/ruleset.yaml": "has no `ruleset.yaml`",
    "git rm game/variants/dear.yaml": "no variant or file `dear`",
    "git rm --cached game/parts/t.csv": "t.csv`, which is not in the commit",
    "echo 'notes: {}' > new.yaml; echo 'include: new.yaml' >> alone.yaml": "not in the commit",
    "sed -i s/TOLL/FEE/ game/ruleset.yaml game/parts/rules.yaml": "dear.yaml",
    "sed -i s/,n/,m/ game/parts/crew.csv": "crew.csv",
    "sed -i /format/d alone.yaml": "needs `format`",
    "echo 'rules: [' >> alone.yaml": "alone.yaml:3",
}
SOUND = [
    "echo More. >> README.md",
    "git rm README.md",
    "echo 2,6 >> game/parts/t.csv",
    "sed -i s/TOLL/FEE/ game/ruleset.yaml game/*/*.yaml",
    "git mv game/parts game/pieces; sed -i s/parts/pieces/ game/ruleset.yaml",
    "git rm -r game house",
    "echo 'n: 1' > game/hero.yaml; echo a,b > game/notes.csv; git add .",
    "echo 'logging: {format: 2}' > tool.yaml; git add .",
]


def shell(command):
    return subprocess.run(command, shell=True, check=True, capture_output=True, text=True).stdout


def start_repository():
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    shell("git init && git config user.name A && git config user.email a@example.org")
    shell("git add . && git commit -m Start")
