format: 1
name: eight-dice
title: At most eight dice
about: No attack rolls more dice than the last row of the aiming table.
extends: ../ruleset.yaml

add:
  rules:
    attack:
      modifiers:
        cap:
          when: dice > 8
          effects: dice = 8
          source: AIMED SHOTS
          ruling: The row for combined penalties is read as a ceiling.

examples:
  - name: Traumatised, at a defender's weapon
    rule: attack
    inputs: {DX: 12, aim: Weapon, defending: true, traumatised: true}
    expect: {dice: 8}
