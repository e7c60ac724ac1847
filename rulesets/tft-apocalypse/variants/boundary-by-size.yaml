format: 1
name: boundary-by-size
title: Boundary rolls by size
about: An obstacle on a boundary hinders the fast and the slow alike.
extends: ../ruleset.yaml

change:
  rules:
    boundary:
      formulas:
        - formula: DX_modifier = -effective_size
          source: AREA MOVEMENT
          ruling: The -3 of the example is read as the size of the wall.

examples:
  - name: Speed does not help
    rule: boundary
    inputs: {MR: 14, size: 3}
    expect: {DX_modifier: -3, roll_needed: true}
