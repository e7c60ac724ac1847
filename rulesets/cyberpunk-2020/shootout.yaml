rules:
  shootout:
    about: One attack a round on a target that does not fight back, until it drops.
    hidden: true
    source: Combat
    topic: fights
    assumed: true
    ruling: >-
      Armour wears only at the called location, or else the torso, which is hit most, and all lost
      SDP are counted together. Keeping count for all six would multiply the work of exact odds.
    show: [drops]
    inputs_from: attack
    inputs:  # These are restated to keep their order, and their paths for variants.
      REF: {type: integer, default: 0, about: The shooter's.}
      skill: {type: integer, default: 0}
      bonus: {type: integer, default: 0}
      range: {one_of: ranges, default: Medium}
      called: {one_of: called_shots, default: Anywhere}
      weapon_dice: {type: integer, min: 0, default: 0}
      weapon_die: {one_of: [6, 10], default: 6}
      weapon_add: {type: integer, default: 0}
      ammo: {one_of: ammunition, default: Standard}
      SP: {type: integer, min: 0, default: 0}
      BODY: {type: integer, min: 0, default: 6, about: The target's.}
      taken: {type: integer, min: 0, default: 0, about: Hit points lost before this round.}
      armour_wear: {type: integer, min: 0, default: 0, about: Pips lost before this round.}
      at_most: {type: integer, min: 1, default: 10, about: The shots to hand.}
    formulas:
      - {formula: 'aim = if called == "Anywhere" then attacker.aim else called', hidden: true}
      - {formula: 'worn_location = if aim == "Anywhere" then "Torso" else aim', source: Armour}
      - formula: shot = attack(..., taken=0)
        about: The shot by itself. Earlier wounds and the saves are dealt with below.
      - formula: >-
          worn = armour_wear + (if shot.location == worn_location then shot.armour_pips_lost else 0)
        source: Armour
      - {formula: flesh_lost = if shot.structure then 0 else shot.hit_points, hidden: true}
      - {formula: SDP_gone = SDP_lost + shot.hit_points - flesh_lost, hidden: true}
      - {formula: lost = taken + flesh_lost, source: Wounds}
      - {formula: "wound = wounds(BODY, lost + defender.taken)", source: Wounds}
      - {formula: stunned = flesh_lost > 0 and d10 > wound.stun_target, source: Saves}
      - {formula: dies = wound.dead or d10 > wound.death_target, source: Saves}
      - formula: drops = shot.maimed or shot.wrecked or stunned or dies
        source: [Wounds, Saves]
        ruling: Losing a limb ends the fight, as a failed save does.
    modifiers:
      defender's sheet: {when: defender.present, effects: BODY = defender.BODY.score, hidden: true}
    repeat:
      until: drops
      next: [taken = lost, armour_wear = worn, SDP_lost = SDP_gone]
      at_most: at_most

sheets:
  shootout:
    Shots at Bob: {REF: 8, skill: 6, range: Medium, weapon_dice: 4, ammo: AP, SP: 14, BODY: 6}

examples:
  - name: Each nick takes a point off the armour
    hidden: true
    rule: shootout
    inputs: {REF: 20, called: Torso, weapon_dice: 0, weapon_add: 8, SP: 7, BODY: 12, at_most: 3}
    given: {shot.attack_roll: 5}
    expect: {worn: 3, lost: 3, drops: false, passes: 3}
