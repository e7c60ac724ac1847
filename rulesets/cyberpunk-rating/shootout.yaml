change:
  rules:
    shootout:
      repeat:
        until: drops
        next: [taken = lost, armour_wear = worn, bleeding = bleeds]
        at_most: at_most
        source: BLEEDERS

add:
  rules:
    shootout:
      inputs:
        bleeding: {type: boolean, default: false, about: Whether an earlier wound bleeds.}
      formulas:
        - formula: bleeds = bleeding or shot.bleed_check and d10 > wound.stun_target
          source: BLEEDERS
      modifiers:
        bleeding:
          effects: lost +1
          source: BLEEDERS
          ruling: It starts in the round after the wound, and nobody stops it under fire.

examples:
  - name: Four nicks cost the coat a rating, so the fifth shot does a whole one
    rule: shootout
    inputs: {REF: 20, called: Torso, weapon_dice: 4, SP: 14, BODY: 12, at_most: 5}
    given: {shot.attack_roll: 7}
    expect: {shot.AR: 3, lost: 8, drops: false, passes: 5}
