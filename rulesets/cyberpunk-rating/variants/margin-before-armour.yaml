format: 1
name: margin-before-armour
title: The margin counts before armour
about: Another reading, in which a fine shot can get through armour that would stop it.
extends: ../ruleset.yaml

change:
  rules:
    damage:
      about: >-
        What one hit does to armour and to what is behind it. Move WR by the margin's stages, and
        subtract the armour. Then add up all other stages, and move that far along the damage ratings.
      modifiers:
        randomizer:
          when: margin_stages != 0 and WR > 0
          effects: through = max(ZERO, rating(WR) + margin_stages stages) - armour
          ruling: The example of Bob's strong blow speaks of WR, which is taken at its word.

examples:
  - name: A light gun beats AR 4
    rule: damage
    inputs: {WR: 3, AR: 4, margin: 10}
    expect: {stopped: false, pips: 4}
  - name: A bare hit is stopped by less armour
    rule: damage
    inputs: {WR: 4, AR: 3, margin: 0}
    expect: {stopped: true}
