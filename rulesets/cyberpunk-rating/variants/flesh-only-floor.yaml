format: 1
name: flesh-only-floor
title: Only flesh always takes a nick
about: The author's option that stages can take damage to SDP below ZERO.
extends: ../ruleset.yaml

change:
  scales:
    rating:
      rungs: [NOTHING = 0, ZERO = 1/4, HALF = 1/2, 1, 2, ...]
      about: Only damage to a machine can fall below ZERO.
  rules:
    damage:
      formulas:
        - formula: damage = max(inherited, ZERO)
          reads: Through as a damage rating, where 0 is ZERO
    multiple:
      formulas:
        - result = max(inherited, ZERO)

add:
  rules:
    damage:
      modifiers:
        flesh:
          when: not structure
          effects: damage at least ZERO
          source: THE RATING
          ruling: The option limits the floor. An attack that just matches armour starts at ZERO.

examples:
  - name: A cyberlimb shrugs off what AR 6 lets through
    rule: damage
    inputs: {WR: 4, AR: 6, ammo: AP, structure: true}
    expect: {stopped: false, pips: 0}
  - {name: Flesh does not, rule: damage, inputs: {WR: 4, AR: 6, ammo: AP}, expect: {pips: 1}}
