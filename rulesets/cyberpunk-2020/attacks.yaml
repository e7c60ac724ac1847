tables:
  ranges:
    about: >-
      Point Blank is a metre. Long is as far as the weapon is meant to shoot, Medium is half of that,
      Close a quarter, and Extreme double. The referee says which it is.
    key_label: Range
    holds: {label: Total needed}
    source: Ranged combat
    topic: range
    rows: {Point Blank: 10, Close: 15, Medium: 20, Long: 25, Extreme: 30}
  hit_locations:
    key_label: d10
    holds: {label: Location}
    source: Hit location
    topic: hit location
    rows: {1: Head, 2..4: Torso, 5: Right Arm, 6: Left Arm, 7..8: Right Leg, 9..10: Left Leg}
  called_shots:
    about: How much harder it is to hit a chosen place.
    key_label: Aimed at
    holds: {label: Added to the total needed}
    source: Called shots
    topic: aimed shots
    rows:
      {Anywhere: 0, Head: +4, Torso: +4, Right Arm: +4, Left Arm: +4, Right Leg: +4, Left Leg: +4}
  unarmed_moves:
    key_label: Attack
    holds: {label: Move}
    about: The move of a style that each unarmed attack uses.
    source: Martial arts
    topic: unarmed combat
    assumed: true
    rows: {Punch: punch, Kick: kick, Crush: choke}

rules:
  attack:
    about: >-
      One shot or blow, from the roll to hit to the wound track. Take the figures from the two
      sheets, or make them up for someone who has no sheet.
    source: Combat
    topic: to-hit
    show: [hit, struck, hit_points, state, condition]
    inputs:
      REF: {type: integer, default: 0, section: &A From the attacker's sheet, about: After wounds.}
      skill:
        type: integer
        default: 0
        section: *A
        about: The level of the weapon's skill or, unarmed, of the style. It is 0 without one.
      bonus: {type: integer, default: 0, section: &C Choices, about: Whatever the referee adds.}
      using:
        one_of: [Gun, Weapon, Punch, Kick, Crush]
        default: Gun
        section: *C
        about: A gun, a hand weapon or a limb. Unless told, a character uses their first weapon.
      range: {one_of: ranges, default: Medium, section: *C, about: For a gun.}
      called: {one_of: called_shots, default: Anywhere, label: Called shot, section: *C}
      weapon_dice: {type: integer, min: 0, default: 0, section: *A, about: The 2 of 2d6+1.}
      weapon_die: {one_of: [6, 10], default: 6, section: *A, about: The 6 of 2d6+1.}
      weapon_add: {type: integer, default: 0, section: *A, about: The 1 of 2d6+1.}
      ammo: {one_of: ammunition, default: Standard, section: *A}
      attacker_BODY:
        {type: integer, min: 0, default: 6, label: Attacker's BODY, section: *A}
      limb: {one_of: limbs, default: Meat, section: *A, about: The grade of the limb that strikes.}
      martial_level:
        type: integer
        min: 0
        default: 0
        section: *A
        about: When unarmed, the level of a style that has any bonus. Brawling counts as 0.
      defence:
        type: integer
        default: 0
        section: &D From the defender's sheet
        about: Against a blow. It is 0 for someone who is stunned or out.
      SP: {type: integer, min: 0, default: 0, section: *D, about: "As new, where the hit lands."}
      armour_wear: {type: integer, min: 0, default: 0, hidden: true, about: Lost at worn_location.}
      worn_location: {one_of: called_shots, default: Anywhere, hidden: true}
      BODY: {type: integer, min: 0, default: 6, label: Defender's BODY, section: *D}
      taken: {type: integer, min: 0, default: 0, label: Hit points already lost, section: *D}
      structure:
        type: boolean
        default: false
        section: *D
        about: Whether the hit lands on a machine, such as a cyberlimb, and not on flesh.
      attacker:
        type: character
        default: &blank
          {INT: {}, REF: {}, TECH: {}, COOL: {}, ATTR: {}, LUCK: {}, MOV: {}, BODY: {}, EMP: {}}
        section: *C
      defender: {type: character, default: *blank, section: *C}
      weapon: {type: text, default: "", section: *C, about: Any weapon on the attacker's sheet.}
      EV: {type: integer, min: 0, default: 0, section: *A, about: The encumbrance value.}
      art:
        type: martial_art
        default: {}
        label: Style
        section: *A
        about: When unarmed, Skill becomes this style's skill with the move (see Martial move).
      SDP: {type: integer, min: 0, default: 0, section: *D, about: What disables that machine.}
      SDP_lost: {type: integer, min: 0, default: 0, label: SDP already lost, section: *D}
    formulas:
      - formula: melee = using != "Gun"
        reads: the attack is not made with a gun
        section: &H To hit
        source: Melee
      - {formula: attack_roll = d10!, reads: "a d10; on a 10, roll again and add", section: *H}
      - formula: defence_roll = d10!
        reads: the defender's d10, in melee only; on a 10, roll again and add
        section: *H
        source: Melee
      - formula: needed = if melee then defence + defence_roll + 1 else ranges[range]
        about: The lowest total that hits. A tie in melee goes to the defender.
        section: *H
        source: [Ranged combat, Melee]
      - {formula: margin = REF + skill + bonus + attack_roll - needed, section: *H}
      - {formula: hit = attack_roll != 1 and margin >= 0, section: *H}

      - formula: location_roll = d10
        section: &L Where it lands
        source: Hit location
        topic: hit location
      - formula: rolled_location = hit_locations[location_roll]
        section: *L
        source: Hit location
        topic: hit location
      - formula: as_called = called != "Anywhere"
        reads: a shot was called
        section: *L
        source: Called shots
        topic: aimed shots
      - formula: location = if as_called then called else rolled_location
        section: *L
        source: [Hit location, Called shots]
        topic: hit location
      - formula: struck = if hit then location else "Nowhere"
        label: Hit in
        section: *L
        topic: hit location

      - formula: wear = if worn_location in ["Anywhere", location] then armour_wear else 0
        reads: what the armour at that location has already lost
        section: &M Damage
        source: Armour
        topic: armour
      - formula: damage_roll = weapon_dice d(weapon_die)
        reads: the weapon's dice, rolled
        section: *M
        topic: damage
      - {formula: weapon_points = damage_roll + weapon_add, section: *M, topic: damage}
      - formula: >-
          swing = strike(..., BODY=attacker_BODY, using=if melee then using else "Weapon",
          weapon=weapon_points)
        hidden: true
      - formula: force = if melee then swing.force else weapon_points
        reads: for a gun, Weapon points; in melee, the force of the blow (see Blows)
        about: The damage before armour.
        unit: points
        section: *M
        topic: damage
      - formula: harm = damage(..., points=force, SP=max(0, SP - wear))
        about: What the attack does if it hits.
        hidden: true
        topic: damage
      - formula: hit_points = if hit then harm.pips else 0
        label: Hit points dealt
        reads: on a hit, what this Force does through the armour at that location (see Damage)
        about: A machine loses them as SDP.
        section: *M
        topic: damage
      - formula: armour_pips_lost = if hit then harm.armour_pips_lost else 0
        label: New wear
        reads: on a hit, what the armour at that location loses (see Damage)
        section: *M
        source: Armour
        topic: armour

      - formula: maimed = hit and harm.maimed
        reads: the hit maims (see Damage)
        section: &W Wounds
        topic: wounds
      - formula: wrecked = structure and SDP > 0 and SDP_lost + hit_points >= SDP
        reads: a machine has now lost all its SDP
        section: *W
        topic: wounds
      - formula: wound = wounds(BODY=BODY, taken=taken + (if structure then 0 else hit_points))
        hidden: true
        topic: wounds
      - formula: state = wound.state
        label: Wound level
        reads: the level for all the hit points now lost (see Wounds)
        section: *W
        topic: wounds
      - {formula: stun_roll = d10, section: *W, source: Saves, topic: stun}
      - formula: stunned = hit_points > 0 and not structure and stun_roll > wound.stun_target
        reads: flesh lost hit points, and the Stun roll is above the new stun target (see Wounds)
        section: *W
        source: Saves
        topic: stun
      - formula: >-
          condition = if wound.dead or maimed and location == "Head" or defender.condition == "Dead"
          then "Dead" else if maimed or wrecked or defender.out then "Crippled"
          else if stunned then "Stunned" else defender.condition
        reads: >-
          the defender is Dead if maimed in the head or past the end of the wound track; otherwise
          Crippled if Maimed or Wrecked; otherwise Stunned if stunned; otherwise as before
        section: *W
        source: Skirmish
        topic: wounds
        assumed: true
        ruling: Losing a limb, of flesh or metal, takes a fighter out of the fight.

      # What is read from the sheets, and written back.
      - formula: to_hand = if weapon == "" then attacker.weapons else [attacker.weapons[weapon]]
        hidden: true
      - {formula: "suitable = [w for w in to_hand if w.using == using]", hidden: true}
      - {formula: "held = nth(suitable, 1)", hidden: true}
      - {formula: "spot = place(location, LOCATIONS)", hidden: true}
      - {formula: "zone = nth(defender.body, spot)", hidden: true}
      - formula: >-
          after = if not defender.present or hit_points + armour_pips_lost == 0 then defender
          else with(defender, taken=wound.taken, condition=condition,
          armour_wear=replace([z.wear for z in defender.body], spot, zone.wear + armour_pips_lost),
          SDP_lost=replace([z.lost for z in defender.body], spot,
          zone.lost + (if structure then hit_points else 0)))
        about: The defender's sheet after the attack.
        hidden: true
    modifiers:
      attacker's sheet:
        when: attacker.present
        effects:
          - using = if using != "Gun" then using
            else nth(join([w.using for w in to_hand], attacker.unarmed_attack), 1)
          - called = if called == "Anywhere" then attacker.aim else called
          - REF = attacker.wound.wounded_REF
          - EV + attacker.EV
          - attacker_BODY = attacker.STR
          - art = attacker.art
        hidden: true
      attacker's limb:
        when: attacker.present
        effects: limb = if using == "Kick" then attacker.leg else attacker.arm
        hidden: true
      attacker's weapon:
        when: length(suitable) > 0
        effects:
          - skill = level_in(held.skill, attacker.skills)
          - weapon_dice = held.damage.count
          - weapon_die = held.damage.sides
          - weapon_add = held.damage.bonus
          - ammo = if ammo == "Standard" then held.ammo else ammo
        hidden: true
      attacker's style:
        when: attacker.present and using in unarmed_moves
        effects:
          - skill = attacker.art_level
          - martial_level = if art.has_bonuses then attacker.art_level else 0
        hidden: true
      defender's sheet:
        when: defender.present
        effects:
          - defence = if defender.standing then defender.defence else 0
          - BODY = defender.BODY.score
          - taken + defender.taken
        hidden: true
      defender's location:
        when: defender.present
        effects:
          - SP = zone.SP
          - wear + zone.wear
          - structure = structure or zone.SDP > 0
          - SDP = zone.SDP
          - SDP_lost + zone.lost
        hidden: true
      style:
        when: art.chosen and using in unarmed_moves
        effects: >-
          skill = martial_move(art, clamp(max(skill, martial_level), 0, 10), unarmed_moves[using]).skill
        hidden: true
        source: Martial arts
        topic: unarmed combat
      encumbered: {when: EV > 0, effects: margin - EV, source: Armour, topic: encumbrance}
      called_shot:
        when: called != "Anywhere"
        effects: needed + called_shots[called]
        reads: a shot is called
        source: Called shots
        topic: aimed shots
      Point Blank:
        when: not melee
        effects: weapon_points = weapon_dice * weapon_die + weapon_add
        source: Ranged combat
        topic: range
    constraints:
      armed:
        require: >-
          not attacker.present or length(suitable) > 0
          or weapon == "" and using not in ["Gun", "Weapon"]
        reads: the attacker carries the weapon that is used
        message: The attacker has no such weapon for this attack

examples:
  - name: The Old Veteran shoots Bob
    about: >-
      REF 7, Handgun 8 and a roll of 4 make 19, against 15 for Close range. A 5 finds the right arm,
      where the coat's SP 14 counts as 7 against an AP round. Of 19 points, 12 get through and are
      halved to 6, and Bob's BTM of 4 leaves 2. He makes his stun save.
    rule: attack
    inputs: {attacker: Old Veteran, defender: Bob, range: Close}
    given: {attack_roll: 4, location_roll: 5, damage_roll: 19, stun_roll: 6}
    expect: {margin: 4, location: Right Arm, hit_points: 2, state: Light, condition: Ready}
  - name: An AP round through a light jacket
    hidden: true
    rule: attack
    inputs: Shot at Bob
    given: {attack_roll: 9, location_roll: 3, damage_roll: 14}
    expect: {hit: true, margin: 3, harm.armour: 7, hit_points: 1, armour_pips_lost: 1}
  - name: Point blank does the most that the dice can
    rule: attack
    inputs: {REF: 8, range: Point Blank, weapon_dice: 2, weapon_add: 1}
    given: {attack_roll: 2, location_roll: 1}
    expect: {force: 13, hit_points: 24, maimed: true}
  - name: A martial art adds its level to a kick
    hidden: true
    rule: attack
    inputs: {REF: 8, skill: 4, using: Kick, martial_level: 4, attacker_BODY: 10}
    odds: {force: {7: 1/6, 12: 1/6}}
  - name: A tie in melee misses
    rule: attack
    inputs: Knife fight
    given: {attack_roll: 4, defence_roll: 6}
    expect: {hit: false}
