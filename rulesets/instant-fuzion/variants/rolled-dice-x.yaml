format: 1
name: rolled-dice-x
title: Offensive X counts the dice rolled
about: The dice that No Range adds count towards Offensive X.
extends: ../ruleset.yaml

change:
  rules:
    power:
      formulas:
        - formula: rule_of_x_dice = inherited + dice_added
          reads: Points + Breadth bonus + Dice added, in an area that rolls dice
          ruling: >-
            The closing note adds lost dice back and never takes gained dice off. Read to the
            letter, it makes Action Kid illegal.

examples:
  - name: Action Kid is over the limit
    rule: character
    inputs: Action Kid
    expect: {offensive_x: 26}
    violations: [offensive_limit]
  - name: Captain Ion is not
    rule: character
    inputs: Captain Ion
    expect: {offensive_x: 24}
