format: 1
name: weak-joints
title: Armour is thinner at the joints
about: The author's option of 1 AR less for borgs and power suits, and 2 less for others.
extends: ../ruleset.yaml

add:
  rules:
    attack:
      inputs:
        powered_armour:
          type: boolean
          default: false
          section: From the defender's sheet
          about: A borg or a power suit.
      modifiers:
        defender's shell:
          {when: length(defender.shell) > 0, effects: powered_armour = true, hidden: true}
        joint:
          when: part == "Middle" and location not in ["Head", "Torso"]
          effects: AR = max(0, AR - (if powered_armour then 1 else 2))
          reads: the Part is the middle of an arm or a leg
          source: CINEMATIC DETAIL
          topic: armour
          ruling: The joint is the middle of a limb, which is the elbow or the knee.

examples:
  - name: Bob's elbow
    rule: attack
    inputs: Shot at Bob
    given: {location_roll: 5, part_roll: 6}
    expect: {AR: 2}
  - name: A power suit's knee
    rule: attack
    inputs: {REF: 8, SP: 28, powered_armour: true}
    given: {location_roll: 9, part_roll: 6}
    expect: {AR: 7}
