rules:
  shootout:
    about: One shot a round at a target that does not shoot back, until it drops.
    source: Combat
    topic: fights
    ruling: >-
      Armour wears only at the called location, or else the torso, which is hit most. Keeping count
      for all six would multiply the work of exact odds, and other places are seldom hit often.
    inputs:
      REF: {type: integer, about: The shooter's.}
      skill: {type: integer, default: 0}
      bonus: {type: integer, default: 0}
      range: {one_of: ranges, default: Medium}
      called: {one_of: called_shots, default: Anywhere}
      weapon_dice: {type: integer, min: 0}
      weapon_die: {one_of: [6, 10], default: 6}
      weapon_add: {type: integer, default: 0}
      ammo: {one_of: ammunition, default: Standard}
      SP: {type: integer, min: 0, default: 0}
      BODY: {type: integer, min: 0, default: 6, about: The target's.}
      taken: {type: integer, min: 0, default: 0, about: Hit points lost before this round.}
      armour_wear: {type: integer, min: 0, default: 0, about: Pips lost before this round.}
      at_most: {type: integer, min: 1, default: 10, about: The shots to hand.}
    formulas:
      - formula: worn_location = if called == "Anywhere" then "Torso" else called
        source: Armour
      - formula: >-
          shot = attack(REF=REF, skill=skill, bonus=bonus, range=range, called=called,
          weapon_dice=weapon_dice, weapon_die=weapon_die, weapon_add=weapon_add, ammo=ammo, SP=SP,
          BODY=BODY, armour_wear=armour_wear, worn_location=worn_location)
        about: The shot by itself. Earlier wounds and the saves are dealt with below.
        source: Combat
      - formula: >-
          worn = armour_wear + (if shot.location == worn_location then shot.armour_pips_lost else 0)
        source: Armour
      - formula: lost = taken + shot.hit_points
        source: Wounds
      - formula: wound = wounds(BODY=BODY, taken=lost)
        source: Wounds
      - formula: stunned = shot.hit_points > 0 and d10 > wound.stun_target
        source: Saves
      - formula: dies = wound.dead or d10 > wound.death_target
        source: Saves
      - formula: drops = shot.maimed or stunned or dies
        source: [Wounds, Saves]
        ruling: Assumption, not verified. Losing a limb ends the fight, as a failed save does.
    repeat:
      until: drops
      next: [taken = lost, armour_wear = worn]
      at_most: at_most
      source: Combat

sheets:
  shootout:
    Shots at Bob: {REF: 8, skill: 6, range: Medium, weapon_dice: 4, ammo: AP, SP: 14, BODY: 6}

examples:
  - name: Each nick takes a point off the armour
    rule: shootout
    inputs: {REF: 20, called: Torso, weapon_dice: 0, weapon_add: 8, SP: 7, BODY: 12, at_most: 3}
    given: {shot.attack_roll: 5}
    expect: {worn: 3, lost: 3, drops: false, passes: 3}
