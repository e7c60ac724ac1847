format: 1
name: bare-extremities
title: Hands and feet have no armour
about: With weak-joints, this is the author's second version of that option.
extends: ../ruleset.yaml

add:
  rules:
    attack:
      modifiers:
        extremity:
          when: part == "Base" and location not in ["Head", "Torso"] and not (structure or sealed)
          effects: new_AR = 0
          reads: the Part is the base of an arm or a leg, and it is neither a machine nor sealed
          source: CINEMATIC DETAIL
          topic: armour
          ruling: It is for ordinary armour, so a machine or a sealed suit is still covered.

examples:
  - name: Bob's hand
    rule: attack
    inputs: Shot at Bob
    given: {location_roll: 5, part_roll: 1}
    expect: {AR: 0}
