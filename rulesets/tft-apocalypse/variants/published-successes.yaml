format: 1
name: published-successes
title: The published automatic successes
about: Low totals always succeed, up to 5, 8, 11, 14, 17 and 20 on three to eight dice.
extends: ../ruleset.yaml

change:
  rules:
    roll_result:
      formulas:
        - formula: succeeds_up_to = 3 * dice - 4
          source: AIMED SHOTS
          ruling: >-
            The published game's table, as one fan program gives it, stands in for the missing one.
            It may have been meant only for saving rolls. Beyond eight dice it is extrapolated.

examples:
  - name: Anyone hits a head on 14
    rule: attack
    inputs: {DX: 8, aim: Head}
    given: {attack_roll: 14}
    expect: {hit: true}
