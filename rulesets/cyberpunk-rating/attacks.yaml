remove:
  - rules.attack.formulas.damage_roll
  - rules.attack.formulas.weapon_points

change:
  tables:
    called_shots:
      source: &called CALLED SHOTS
      ruling: The torso is harder than a leg, as printed. These replace the published penalty.
      rows: {Torso: +3, Right Arm: +3, Left Arm: +3, Right Leg: +2, Left Leg: +2}
  rules:
    attack:
      show: [hit, struck, hit_points, state, condition, bleeds]
      inputs:
        martial_level:
          {type: integer, min: 0, default: 0, hidden: true, about: "Unarmed, used as Skill if higher."}
      formulas:
        - formula: >-
            struck = if hit and called_part != "Any" then text("{location}, {part}") else inherited
          reads: on a hit, the Location, with the Part if one was called
          source: *called
        - {formula: hit = attack_roll != 1 and margin >= -leeway, source: *called}
        - formula: as_called = called != "Anywhere" and margin > -leeway
          reads: a shot was called, and Margin is above −Leeway
          source: *called
        - formula: >-
            swing = strike(..., BODY=attacker_BODY, using=if melee then using else "Weapon", weapon=WR)
          source: STRENGTH DAMAGE
        - formula: force = if melee then swing.force else WR
          reads: for a gun, WR; in melee, the force of the blow (see Blows)
          unit: WR
          source: [THE RATING, STRENGTH DAMAGE]
        - formula: harm = damage(..., WR=force, margin=damage_margin, heavy=weapon_die == 10)
          source: [THE RATING, HEAVY WEAPONS]
          ruling: A weapon that rolls d10s is heavy.
        - formula: >-
            wound = wounds(BODY, taken + (if structure then 0 else hit_points),
            save_penalty=defender.save_penalty)
          source: GORY OPTION
      modifiers:
        Point Blank:
          when: not melee and ammo not in ["HE", "HEAT", "HEDP"]
          effects: force +2
          source: KINETIC-ENERGY BULLETS
          ruling: >-
            The author treats +2 as the standing rule, so it replaces maximum damage even without
            his range table. It comes before armour, and no explosive round has it.
        style:
          when: using in unarmed_moves and (art.chosen or martial_level > 0)
          effects: >-
            skill = if not art.chosen then max(skill, martial_level)
            else martial_move(art, clamp(max(skill, martial_level), 0, 10), unarmed_moves[using]).skill
          source: DAMAGE RANDOMIZER

add:
  tables:
    close_locations:
      label: Hit locations at close quarters
      about: The chart with arms and legs exchanged.
      key_label: d10
      holds: {label: Location}
      source: *called
      topic: hit location
      rows: {1: Head, 2..4: Torso, 5..6: Right Arm, 7..8: Left Arm, 9: Right Leg, 10: Left Leg}
    parts:
      about: Where in a location a hit lands. The base of an arm is the hand.
      key_label: d10
      holds: {label: Part}
      source: CINEMATIC DETAIL
      topic: hit location
      rows: {1: Base, 2..5: Lower, 6: Middle, 7..9: Upper, 10: Top}
    neighbours:
      label: Neighbouring parts
      key_label: Called part
      holds: {label: Slips to}
      source: Near misses
      topic: aimed shots
      assumed: true
      ruling: A shot that just misses a part strikes another. The author does not say which.
      rows: {Base: Lower, Lower: Middle, Middle: Upper, Upper: Top, Top: Upper}
  rules:
    attack:
      inputs:
        called_part:
          {one_of: [Any, Base, Lower, Middle, Upper, Top], default: Any, section: Choices}
        crouching:
          type: boolean
          default: false
          section: Choices
          about: Whether one of the two is crouching and the other is not.
        kind:
          one_of: [Lethal, Blunt, Stun, Electric]
          default: Lethal
          section: &A From the attacker's sheet
          about: As in the weapon list.
        grenade: {type: boolean, default: false, section: *A, about: As in the weapon list.}
        composite:
          type: boolean
          default: false
          section: &D From the defender's sheet
          about: Whether any armour at the location is composite.
        sealed: {type: boolean, default: false, section: *D, about: Whether any of it is sealed.}
        blast_AR: {type: integer, min: 0, default: 0, hidden: true, about: What counts against HE.}
      formulas:
        - formula: leeway = count(called != "Anywhere", called_part != "Any")
          reads: 1 if a location was called, 2 if a part of it was too, otherwise 0
          about: By how much a called shot may miss and still land.
          section: To hit
          source: *called
          topic: aimed shots
          ruling: >-
            A roll near the target is a near miss, not a narrow success, or better rolls would stray
            further. At the limit it goes to the chart. A part missed by 1 stays in its location.
        - formula: part_roll = d10
          about: Finer detail, which you may skip unless a part was called or a rule needs it.
          section: &L Where it lands
          source: CINEMATIC DETAIL
          topic: hit location
        - formula: >-
            part = if called_part != "Any" and margin >= 0 then called_part else parts[part_roll]
          section: *L
          source: [CINEMATIC DETAIL, *called]
          topic: hit location
        - formula: damage_margin = max(0, margin)
          section: Damage
          source: [DAMAGE RANDOMIZER, *called]
          topic: damage
          ruling: >-
            A roll that only just hits has a margin of 0, so calling a shot uses some of it up. A
            near miss is a bare hit.
        - formula: WR = weapon_rating(weapon_dice, weapon_die, ..., add=weapon_add).WR
          reads: the weapon's damage as a rating, or 0 without one
          section: Damage
          source: THE RATING
          topic: weapons
        - formula: new_AR = armour_rating(SP).AR
          label: AR as new
          reads: the SP at that location as a rating
          section: Damage
          source: THE RATING
          topic: armour
        - formula: "AR = max(0, new_AR - wear // 4)"
          section: Damage
          source: THE RATING
          topic: armour
        - formula: bleed_check = hit and not structure and harm.real_pips > 0
          reads: flesh lost real pips (see Damage)
          section: Wounds
          source: BLEEDERS
          topic: wounds
        - {formula: bleed_roll = d10, section: Wounds, source: BLEEDERS, topic: wounds}
        - formula: bleeds = bleed_check and bleed_roll > wound.stun_target
          reads: there is a Bleed check, and the Bleed roll is above the new stun target
          about: If so, mark the defender's sheet (see Bleeding).
          section: Wounds
          source: BLEEDERS
          topic: wounds
          ruling: It is a roll of its own, against the stun target, as every wound level has one.
      modifiers:
        attacker's aim:
          when: called_part == "Any" and called == attacker.aim
          effects: called_part = attacker.aim_part
          hidden: true
        weapon's kind:
          when: length(suitable) > 0
          effects: ['kind = if kind == "Lethal" then held.kind else kind', grenade = held.grenade]
          hidden: true
        defender's armour:
          when: defender.present
          effects:
            - composite = composite or zone.composite
            - sealed = sealed or zone.sealed or length(defender.shell) > 0
          hidden: true
        defender's chassis:
          when: defender.hull > 0
          effects:
            - structure = true
            - SDP = defender.hull
            - SDP_lost + sum(defender.SDP_lost) - zone.lost
          hidden: true
          assumed: true
        small_target:
          when: called_part != "Any"
          effects: needed +3
          reads: a part is called as well
          source: *called
          topic: aimed shots
          ruling: Only the hand has a figure, so every part takes its 3.
        another_part:
          when: as_called and margin < 0 and part == called_part
          effects: part = neighbours[part]
          reads: a called part was missed by 1, and the Part roll shows that very part
          source: *called
          topic: aimed shots
        reversed_chart:
          when: >-
            not crouching and attacker.crouching == defender.crouching
            and (if melee then using != "Kick" else range == "Point Blank")
          effects: rolled_location = close_locations[location_roll]
          reads: >-
            the attack is a hand weapon, a punch, a crush or a shot at Point Blank, unless just one
            of the two is crouching
          source: *called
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
          reads: the attack is unarmed
          source: *called
          topic: unarmed combat
        bleeds:
          when: defender.present and not defender.bleeding
          effects: after = with(after, bleeding=true)
          hidden: true
          source: BLEEDERS
      constraints:
        part_of_a_location:
          require: called_part == "Any" or called != "Anywhere"
          reads: whoever calls a part calls its location too
          message: To call a part, call its location as well
          source: *called
          topic: aimed shots
  notes:
    coverage:
      about: The referee says what each part of a location is, and what covers it, neck included.
      source: [CINEMATIC DETAIL, BLEEDERS, THE RATING, DAMAGE RANDOMIZER]
      topic: hit location
      ruling: The author names a fourth location die and an older damage die, but defines neither.

examples:
  - name: The Old Veteran shoots Bob
    about: >-
      REF 7, Handgun 8 and a roll of 9 make 24, against 15 for Close range: a margin of 9, worth one
      stage. A 5 finds the right arm, where the AP round takes the coat from AR 4 to 2, so 2 of the
      Magnum's 4 get through. Three stages down for the round and one up for the margin leave HALF,
      or 2 pips. Bob's BODY of 10 passes both saves.
    rule: attack
    inputs: {attacker: Old Veteran, defender: Bob, range: Close}
    given: {attack_roll: 9, location_roll: 5, stun_roll: 6, bleed_roll: 3}
    expect:
      {margin: 9, location: Right Arm, hit_points: 2, state: Light, condition: Ready, bleeds: false}
  - name: Razor cuts the Young Prodigy
    about: >-
      REF 8, Melee 7 and a 6 make 21. The Prodigy's Defence of 9 and a 7 make 16, so 17 is needed. A
      margin of 4 is worth no stage. The arm and the knife have a force of 3, which just matches the
      Kevlar's AR 3, so ZERO gets through: one pip.
    rule: attack
    inputs: {attacker: Razor, defender: Young Prodigy}
    given: {attack_roll: 6, defence_roll: 7, location_roll: 3, stun_roll: 9, bleed_roll: 2}
    expect: {needed: 17, force: 3, hit_points: 1, condition: Stunned, bleeds: false}
  - name: A whole shot at Bob
    hidden: true
    rule: attack
    inputs: Shot at Bob
    given: {attack_roll: 9, location_roll: 3}
    expect: {AR: 4, WR: 4, margin: 3, hit_points: 1, wound.state: Light}
  - name: Bob's 19 just hits, and BODY 10 saves a stage
    hidden: true
    rule: attack
    inputs: {REF: 8, skill: 4, using: Weapon, weapon_dice: 3, attacker_BODY: 10, defence: 13}
    given: {attack_roll: 7, defence_roll: 5, location_roll: 3}
    expect: {needed: 19, damage_margin: 2, harm.margin_stages: -1}
  - name: A martial art no longer adds its level to a kick
    hidden: true
    rule: attack
    inputs: {REF: 8, skill: 4, using: Kick, martial_level: 4}
    expect: {force: 1}
  - name: A hand is 6 harder, and a miss by 2 can find the head
    rule: attack
    inputs: {REF: 9, skill: 9, weapon_dice: 3, called: Right Arm, called_part: Base}
    given: {attack_roll: 6, location_roll: 1}
    expect: {needed: 26, hit: true, location: Head, damage_margin: 0}
