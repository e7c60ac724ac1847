remove:
  - rules.attack.formulas.damage_roll
  - rules.attack.formulas.weapon_points

change:
  tables:
    called_shots:
      source: CALLED SHOTS
      ruling: The torso is harder than a leg, as printed. These replace the published penalty.
      rows: {Torso: 3, Right Arm: 3, Left Arm: 3, Right Leg: 2, Left Leg: 2}
  rules:
    attack:
      formulas:
        - formula: hit = attack_roll != 1 and margin >= -leeway
          source: CALLED SHOTS
        - formula: as_called = called != "Anywhere" and margin > -leeway
          source: CALLED SHOTS
        - formula: >-
            force = if melee
            then strike(BODY=attacker_BODY, using=using, limb=limb, weapon=WR).force else WR
          unit: WR
          source: [THE RATING, STRENGTH DAMAGE]
        - formula: >-
            harm = damage(WR=force, AR=AR, ammo=ammo, location=location, margin=damage_margin,
            structure=structure, kind=kind, heavy=weapon_die == 10, composite=composite,
            sealed=sealed, blast_AR=blast_AR)
          source: [THE RATING, HEAVY WEAPONS]
          ruling: A weapon that rolls d10s is heavy.
      modifiers:
        Point Blank:
          when: not melee
          effects: force +2
          source: KINETIC-ENERGY BULLETS
          ruling: >-
            The author treats +2 as the standing rule, so it replaces maximum damage even without
            his range table. It comes before armour.

add:
  tables:
    close_locations:
      about: The chart with arms and legs exchanged.
      source: CALLED SHOTS
      topic: hit location
      rows: {1: Head, 2..4: Torso, 5..6: Right Arm, 7..8: Left Arm, 9: Right Leg, 10: Left Leg}
    parts:
      about: Where in a location a hit lands. The base of an arm is the hand.
      source: CINEMATIC DETAIL
      topic: hit location
      rows: {1: Base, 2..5: Lower, 6: Middle, 7..9: Upper, 10: Top}
  rules:
    attack:
      inputs:
        called_part: {one_of: [Any, Base, Lower, Middle, Upper, Top], default: Any}
        crouching: {type: boolean, default: false, about: Whether just one of the two is.}
        kind: {one_of: [Lethal, Blunt, Stun, Electric], default: Lethal}
        grenade: {type: boolean, default: false}
        composite: {type: boolean, default: false, about: Whether the armour is.}
        sealed: {type: boolean, default: false, about: Whether it has an air barrier.}
        blast_AR: {type: integer, min: 0, default: 0, about: How much of it counts against HE.}
      formulas:
        - formula: leeway = count(called != "Anywhere", called_part != "Any")
          about: By how much a called shot may miss and still land.
          source: CALLED SHOTS
          topic: aimed shots
          ruling: >-
            A roll near the target is a near miss, not a narrow success, or better rolls would stray
            further. At the limit it goes to the chart. A part missed by 1 stays in its location.
        - formula: part_roll = d10
          source: CINEMATIC DETAIL
          topic: hit location
        - formula: >-
            part = if called_part != "Any" and margin >= 0 then called_part else parts[part_roll]
          source: [CINEMATIC DETAIL, CALLED SHOTS]
          topic: hit location
        - formula: damage_margin = max(0, margin)
          source: [DAMAGE RANDOMIZER, CALLED SHOTS]
          topic: damage
          ruling: >-
            A roll that only just hits has a margin of 0, so calling a shot uses some of it up. A
            near miss is a bare hit.
        - formula: >-
            WR = weapon_rating(dice=weapon_dice, die=weapon_die, ammo=ammo, grenade=grenade).WR
          source: THE RATING
          topic: weapons
        - formula: new_AR = armour_rating(SP=SP).AR
          source: THE RATING
          topic: armour
        - formula: AR = max(0, new_AR - wear // 4)
          source: THE RATING
          topic: armour
        - formula: bleed_check = hit and not structure and harm.real_pips > 0
          source: BLEEDERS
          topic: wounds
        - formula: bleed_roll = d10
          source: BLEEDERS
          topic: wounds
        - formula: bleeds = bleed_check and bleed_roll > wound.stun_target
          source: BLEEDERS
          topic: wounds
          ruling: It is a roll of its own, against the stun target, as every wound level has one.
      modifiers:
        small_target:
          when: called_part != "Any"
          effects: needed +3
          source: CALLED SHOTS
          topic: aimed shots
          ruling: Only the hand has a figure, so every part takes its 3.
        reversed_chart:
          when: not crouching and (if melee then using != "Kick" else range == "Point Blank")
          effects: rolled_location = close_locations[location_roll]
          source: CALLED SHOTS
          topic: hit location
          ruling: A later remark keeps hand attacks on the published chart. The rule itself holds.
        strong_blow:
          when: melee and margin >= 0
          effects: damage_margin + margin_bonuses[attacker_BODY]
          source: STRENGTH DAMAGE
          topic: damage
        unarmed:
          when: using in ["Punch", "Kick", "Crush"] and weapon_dice == 0 and kind == "Lethal"
          effects: kind = "Blunt"
          source: CALLED SHOTS
          topic: unarmed combat
      constraints:
        part_of_a_location:
          require: called_part == "Any" or called != "Anywhere"
          message: To call a part, call its location as well
          source: CALLED SHOTS
          topic: aimed shots
  notes:
    coverage:
      about: >-
        The referee says what each part of a location is and what covers it, neckpieces included,
        and how a full helmet goes down in company. The author names a fourth location die and an
        older damage die, but defines neither.
      source: [CINEMATIC DETAIL, BLEEDERS, THE RATING, DAMAGE RANDOMIZER]
      topic: hit location

examples:
  - name: A whole shot at Bob
    rule: attack
    inputs: Shot at Bob
    given: {attack_roll: 9, location_roll: 3}
    expect: {AR: 4, WR: 4, margin: 3, hit_points: 1, wound.state: Light}
  - name: Bob's 19 just hits, and BODY 10 saves a stage
    rule: attack
    inputs: {REF: 8, skill: 4, using: Weapon, weapon_dice: 3, attacker_BODY: 10, defence: 13}
    given: {attack_roll: 7, defence_roll: 5, location_roll: 3}
    expect: {needed: 19, damage_margin: 2, harm.margin_stages: -1}
  - name: A martial art no longer adds its level to a kick
    rule: attack
    inputs: {REF: 8, skill: 4, using: Kick, martial_level: 4}
    expect: {force: 1}
  - name: A hand is 6 harder, and a miss by 2 can find the head
    rule: attack
    inputs: {REF: 9, skill: 9, weapon_dice: 3, called: Right Arm, called_part: Base}
    given: {attack_roll: 6, location_roll: 1}
    expect: {needed: 26, hit: true, location: Head, harm.margin_stages: -2}
