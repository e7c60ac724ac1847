format: 1
title: Greedy
about: Dearer and slower.
extends: ../ruleset.yaml

remove:
  - tables.boats.rows.Punt
  - rules.crossing.modifiers.Tail Wind

change:
  constants:
    - TOLL = 5
  tables:
    boats:
      rows:
        Skiff: {speed: 3, hold: 2}
  rules:
    crossing:
      formulas:
        - fare = inherited * 2
        - roll = 3d4
        - {formula: late = pace < 7, about: Only the wording differs.}

add:
  rules:
    crossing:
      inputs:
        tip: {type: boolean, default: false}
      modifiers:
        tip: {effects: pace * 2, before: Fog}

examples:
  - name: Changed and added definitions
    rule: crossing
    inputs: {by: Bo, cargo: 1, tip: true, weather: [Fog]}
    expect: {fare: 12, harm: CUT}
    odds:
      pace: {6: 1/64, 8: 3/64, 24: 1/64}
  - {name: A changed row, rule: pilot, inputs: Ada, violations: [licensed]}
