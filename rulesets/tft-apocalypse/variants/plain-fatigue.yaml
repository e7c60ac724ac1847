format: 1
name: plain-fatigue
title: Fatigue stuns only as wounds do
about: Spending a third of ST does nothing by itself.
extends: ../ruleset.yaml

change:
  rules:
    casting:
      formulas:
        - formula: stunned = when_rolling.stunned
          source: SPELLS vs POWERS
          ruling: The third of ST is taken for a loose example, not a rule.

examples:
  - name: A third of ST 12
    rule: casting
    inputs: {ST: 12, cost: 4}
    expect: {stunned: false}
    printed: {stunned: true}
