format: 1
name: no-growth-rebate
title: Evasion below 0 frees no Defensive X
about: Growth still makes a character easier to hit, but buys no room under the Rule of X.
extends: ../ruleset.yaml

change:
  rules:
    character:
      formulas:
        - formula: defensive_x = inherited - min(0, total_evasion)
          reads: >-
            Combat + Evasion with size, or 0 if that is less, + the higher of half the Normal
            Defense and a fifth of the Hits
          ruling: >-
            Without a floor, 22 points of Growth allow 182 Hits. With it no legal character has
            more than 115, and the sample characters are as they were.

examples:
  - name: The giant is over the limit
    rule: character
    inputs:
      Physical: 1
      Mental: 1
      Combat: 1
      Move: 1
      extra_hits_points: 9
      powers: [{area: Body, points: 22, effects: [Growth]}]
      complications: [Too big for doors]
    expect: {Hits: 182, total_evasion: -14, defensive_x: 187/5}
    violations: [defensive_limit]
  - name: Bison is not
    rule: character
    inputs: Bison
    expect: {defensive_x: 24}
