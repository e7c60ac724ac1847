format: 1
name: strict-martial-arts
title: Martial arts get 10 points less
about: Another reading, which follows the rule and not its example.
extends: ../ruleset.yaml

change:
  rules:
    martial_art:
      formulas:
        - formula: budget = 10 * (DIF - 1)
          ruling: Only difficulty above 1 earns points. Brawling is then over budget too.

examples:
  - name: The author's sample style is over budget
    rule: martial_art
    inputs: {DIF: 2, punch: 3, kick: 3, block: 2, dodge: 2, escape: 1, sweep: 1}
    expect: {budget: 10}
    printed: {budget: 20}
    violations: [within_budget]
