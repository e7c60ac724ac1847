change:
  rules:
    shootout:
      formulas:
        - formula: wound = wounds(BODY, lost + defender.taken, save_penalty=defender.save_penalty)
          source: GORY OPTION
          assumed: false
      repeat:
        until: drops
        next: [taken = lost, armour_wear = worn, SDP_lost = SDP_gone, bleeding = bleeds]
        at_most: at_most
        source: BLEEDERS

add:
  rules:
    skirmish:
      modifiers:
        blood loss:
          when: fighter.bleeding
          effects: fighter = with(fighter, taken=fighter.taken + BLEED_RATE)
          hidden: true
          source: BLEEDERS
          assumed: false
          topic: wounds
        told of blood loss:
          when: live and fighter.bleeding
          effects: deed = text("bleeds ({fighter.taken} lost in all), then {deed}")
          hidden: true
        told of a new bleeder:
          when: attacks and blow.bleeds and not blow.after.out
          effects: outcome = text("{outcome}, and bleeds")
          hidden: true
    shootout:
      inputs:
        bleeding: {type: boolean, default: false, about: Whether an earlier wound bleeds.}
      formulas:
        - formula: bleeds = bleeding or shot.bleed_check and d10 > wound.stun_target
          source: BLEEDERS
          assumed: false
      modifiers:
        bleeding:
          effects: lost + BLEED_RATE
          source: BLEEDERS
          assumed: false
          ruling: It starts in the round after the wound, and nobody stops it under fire.
        already bleeding:
          when: defender.bleeding and not bleeding
          effects: lost + BLEED_RATE
          hidden: true

examples:
  - name: Over in one turn
    about: >-
      The Old Veteran has initiative 8 + 7 = 15, and Razor 2 + 8 = 10. He hits her torso with a margin
      of 8. Her AR 3 counts as 1, so 3 gets through, which three stages down and one up make 1
      rating, or 4 pips. She sold an arm, so she saves on 5 or less, and rolls 6.
    rule: skirmish
    inputs: {red: [Old Veteran], blue: [Razor]}
    given:
      red_initiative: [8]
      blue_initiative: [2]
      blow.attack_roll: 8
      blow.location_roll: 3
      blow.stun_roll: 6
    expect: {winner: Red}
  - name: Four nicks cost the coat a rating, so the fifth shot does a whole one
    hidden: true
    rule: shootout
    inputs: {REF: 20, called: Torso, weapon_dice: 4, SP: 14, BODY: 12, at_most: 5}
    given: {shot.attack_roll: 7}
    expect: {shot.AR: 3, lost: 8, drops: false, passes: 5}
