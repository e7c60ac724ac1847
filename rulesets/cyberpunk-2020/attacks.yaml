tables:
  ranges:
    about: The total that hits. Point Blank is a metre, and Long is the weapon's listed range.
    source: Ranged combat
    topic: range
    rows: {Point Blank: 10, Close: 15, Medium: 20, Long: 25, Extreme: 30}
  hit_locations:
    source: Hit location
    topic: hit location
    rows: {1: Head, 2..4: Torso, 5: Right Arm, 6: Left Arm, 7..8: Right Leg, 9..10: Left Leg}
  called_shots:
    about: How much harder it is to hit a chosen place.
    source: Called shots
    topic: aimed shots
    rows: {Anywhere: 0, Head: 4, Torso: 4, Right Arm: 4, Left Arm: 4, Right Leg: 4, Left Leg: 4}
  ammunition:
    about: Whether a round gives up damage to pierce armour.
    source: Ammunition
    topic: armour piercing
    rows: {Standard: false, AP: true, Hollowpoint: false}
  limbs:
    about: What a limb multiplies its blows by, and the SDP that disables and destroys it.
    source: Cyberlimbs
    topic: unarmed combat
    rows:
      Meat: {multiplier: 1, useless: 0, destroyed: 0}
      Cyberlimb: {multiplier: 1, useless: 20, destroyed: 30}
      Myomar: {multiplier: 2, useless: 25, destroyed: 35}
      Rams: {multiplier: 3, useless: 30, destroyed: 40}

rules:
  attack:
    about: One shot or blow, from the roll to hit to the wound track.
    source: Combat
    topic: to-hit
    inputs:
      REF: {type: integer, about: The attacker's.}
      skill: {type: integer, default: 0}
      bonus: {type: integer, default: 0, about: Any other modifiers to the roll.}
      using: {one_of: [Gun, Weapon, Punch, Kick, Crush], default: Gun}
      range: {one_of: ranges, default: Medium}
      called: {one_of: called_shots, default: Anywhere}
      weapon_dice: {type: integer, min: 0, default: 0}
      weapon_die: {one_of: [6, 10], default: 6}
      weapon_add: {type: integer, default: 0, about: The 1 of 2d6+1.}
      ammo: {one_of: ammunition, default: Standard}
      attacker_BODY: {type: integer, min: 0, default: 6, about: For melee.}
      limb: {one_of: limbs, default: Meat, about: What strikes in melee.}
      martial_level: {type: integer, min: 0, default: 0, about: The level of a martial art in use.}
      defence: {type: integer, default: 0, about: The defender's REF and skill in melee.}
      SP: {type: integer, min: 0, default: 0, about: "The armour, as new, wherever the hit lands."}
      armour_wear: {type: integer, min: 0, default: 0, about: Pips lost at worn_location.}
      worn_location: {one_of: called_shots, default: Anywhere}
      BODY: {type: integer, min: 0, default: 6, about: The target's.}
      taken: {type: integer, min: 0, default: 0, about: Hit points that the target has lost.}
      structure: {type: boolean, default: false, about: Whether the hit is on SDP and not flesh.}
    formulas:
      - formula: melee = using != "Gun"
        source: Melee
      - formula: attack_roll = d10!
        source: Combat
      - formula: defence_roll = d10!
        source: Melee
      - formula: needed = if melee then defence + defence_roll + 1 else ranges[range]
        about: The lowest total that hits. A tie in melee goes to the defender.
        source: [Ranged combat, Melee]
      - formula: margin = REF + skill + bonus + attack_roll - needed
        source: Combat
      - formula: hit = attack_roll != 1 and margin >= 0
        source: Combat
      - formula: location_roll = d10
        source: Hit location
        topic: hit location
      - formula: rolled_location = hit_locations[location_roll]
        source: Hit location
        topic: hit location
      - formula: as_called = called != "Anywhere"
        source: Called shots
        topic: aimed shots
      - formula: location = if as_called then called else rolled_location
        source: [Hit location, Called shots]
        topic: hit location
      - formula: wear = if worn_location in ["Anywhere", location] then armour_wear else 0
        source: Armour
        topic: armour
      - formula: damage_roll = weapon_dice d(weapon_die)
        source: Damage
        topic: damage
      - formula: weapon_points = damage_roll + weapon_add
        source: Damage
        topic: damage
      - formula: >-
          force = if melee
          then strike(BODY=attacker_BODY, using=using, limb=limb, weapon=weapon_points,
          martial_level=martial_level).force
          else weapon_points
        about: The damage before armour.
        unit: points
        source: [Damage, Melee]
        topic: damage
      - formula: >-
          harm = damage(points=force, SP=max(0, SP - wear), ammo=ammo, location=location,
          BODY=BODY, structure=structure)
        about: What the attack does if it hits.
        source: Damage
        topic: damage
      - formula: hit_points = if hit then harm.pips else 0
        source: Damage
        topic: damage
      - formula: armour_pips_lost = if hit then harm.armour_pips_lost else 0
        source: Armour
        topic: armour
      - formula: maimed = hit and harm.maimed
        source: Wounds
        topic: wounds
      - formula: wound = wounds(BODY=BODY, taken=taken + (if structure then 0 else hit_points))
        source: Wounds
        topic: wounds
      - formula: stun_roll = d10
        source: Saves
        topic: stun
      - formula: stunned = hit_points > 0 and not structure and stun_roll > wound.stun_target
        source: Saves
        topic: stun
    modifiers:
      called_shot:
        when: called != "Anywhere"
        effects: needed + called_shots[called]
        source: Called shots
        topic: aimed shots
      Point Blank:
        when: not melee
        effects: weapon_points = weapon_dice * weapon_die + weapon_add
        source: Ranged combat
        topic: range

  strike:
    about: The damage of a blow in melee, before armour.
    source: Melee
    topic: unarmed combat
    inputs:
      BODY: {type: integer, min: 0, default: 6}
      using: {one_of: [Weapon, Punch, Kick, Crush], default: Punch}
      limb: {one_of: limbs, default: Meat}
      weapon: {type: integer, default: 0, about: The weapon's own damage.}
      martial_level: {type: integer, min: 0, default: 0}
    formulas:
      - formula: limb_force = if using == "Punch" then d6 else 2d6
        unit: points
        source: Cyberlimbs
      - formula: force = if using == "Weapon" then weapon else limb_force * limbs[limb].multiplier
        unit: points
        source: [Melee, Cyberlimbs]
    modifiers:
      Meat:
        effects:
          - limb_force = if using == "Punch" then ceil(d6 / 2) else d6
          - force + strength(BODY=BODY).damage_bonus + martial_level
        source: [Melee, Martial arts]
        ruling: >-
          Assumptions, not verified. Half a die rounds up, a crush is a choke, and a cyberlimb gets
          neither bonus.

  damage:
    about: What one hit does to armour and to what is behind it.
    source: Damage
    topic: damage
    inputs:
      points: {type: integer, about: The damage rolled.}
      SP: {type: integer, min: 0, default: 0}
      BODY: {type: integer, min: 0, default: 6}
      ammo: {one_of: ammunition, default: Standard}
      location: {one_of: [Head, Torso, Right Arm, Left Arm, Right Leg, Left Leg], default: Torso}
      structure: {type: boolean, default: false, about: Whether the hit is on SDP and not flesh.}
    formulas:
      - formula: piercing = ammunition[ammo]
        source: Ammunition
        topic: armour piercing
      - formula: armour = SP
        source: Armour
        topic: armour
      - formula: through = points - armour
        source: Armour
        topic: armour
      - formula: stopped = through <= 0
        source: Armour
        topic: armour
      - formula: damage = max(0, through)
        source: Damage
      - formula: pips = if stopped then 0 else max(1, damage)
        about: Hit points or SDP lost.
        source: Damage
      - formula: armour_pips_lost = if SP > 0 and not stopped then 1 else 0
        source: Armour
        topic: armour
      - formula: maimed = location != "Torso" and not structure and pips > 8
        about: Whether the limb or the head is destroyed.
        source: Wounds
        topic: wounds
        ruling: Assumption, not verified. The threshold for a limb also kills on the head.
    modifiers:
      AP:
        effects: armour // 2
        source: Ammunition
        topic: armour piercing
      piercing:
        effects: damage // 2
        source: Ammunition
        topic: armour piercing
      Hollowpoint:
        effects: [armour * 2, damage * 3 // 2]
        source: Ammunition
        ruling: Assumption, not verified. Armour counts double, and the extra half rounds down.
      Head:
        effects: damage * 2
        source: Hit location
        topic: hit location
        ruling: Players dispute whether the doubling comes before BTM. Here it does.
      toughness:
        when: not structure
        effects: damage - strength(BODY=BODY).BTM
        source: Body type
        topic: wounds

notes:
  fumbles:
    about: A 1 on the d10 fails. What else goes wrong, for either side, is left to the referee.
    source: Skill checks
    topic: task resolution

examples:
  - name: An AP round through a light jacket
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
    rule: attack
    inputs: {REF: 8, skill: 4, using: Kick, martial_level: 4, attacker_BODY: 10}
    odds: {force: {7: 1/6, 12: 1/6}}
  - name: A tie in melee misses
    rule: attack
    inputs: Knife fight
    given: {attack_roll: 4, defence_roll: 6}
    expect: {hit: false}
