format: 1
name: stacked-defenses
title: Armor and Force Field add up
about: Worn defences that were bought apart are added together.
extends: ../ruleset.yaml

change:
  rules:
    character:
      formulas:
        - formula: killing_defense = sum(p.killing_defense for p in powers if p.active)
          reads: the ratings of all the Armor and Force Fields that are on, added up
          source: POWERS
          ruling: Powers bought apart work at the same time, so each one stops its share.

examples:
  - name: A field over plate
    rule: character
    inputs:
      Physical: 3
      Mental: 3
      Combat: 3
      Move: 3
      powers:
        - {area: Defense, points: 5, effects: [Armor]}
        - {area: Defense, points: 4, effects: [Force Field]}
      complications: [Gadgets]
    expect: {killing_defense: 18, best_defense: 18}
