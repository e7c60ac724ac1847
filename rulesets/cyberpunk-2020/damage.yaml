rules:
  strike:
    label: Blows
    about: The damage of a blow in melee, before armour.
    source: Melee
    topic: unarmed combat
    show: [force]
    inputs:
      BODY: {type: integer, min: 0, default: 6, about: The attacker's.}
      using: {one_of: [Weapon, Punch, Kick, Crush], default: Punch}
      limb: {one_of: limbs, default: Meat}
      weapon: {type: integer, default: 0, about: "The weapon's own damage, or 0 without one."}
      martial_level: {type: integer, min: 0, default: 0, about: The level of a martial art in use.}
    formulas:
      - flesh_roll = d6
      - formula: limb_force = if using == "Punch" then d6 else 2d6
        unit: points
        source: Cyberlimbs
      - formula: force = if using == "Weapon" then weapon else limb_force * limbs[limb].multiplier
        about: The damage before armour.
        unit: points
        source: [Melee, Cyberlimbs]
    modifiers:
      Meat:
        effects:
          - limb_force = if using == "Punch" then ceil(flesh_roll / 2) else flesh_roll
          - force + strength(BODY).damage_bonus + martial_level
        source: [Melee, Martial arts]
        ruling: >-
          Not verified: that half a die rounds up, that a crush is a choke, and that a cyberlimb gets
          neither bonus.

  damage:
    about: What one hit does to armour and to what is behind it.
    source: Damage
    topic: damage
    show: [pips, armour_pips_lost, maimed]
    inputs:
      points: {type: integer, about: The force of the attack.}
      SP: {type: integer, min: 0, default: 0, about: "At the location, less its wear."}
      BODY: {type: integer, min: 0, default: 6, about: The defender's.}
      ammo: {one_of: ammunition, default: Standard}
      location: {one_of: [Head, Torso, Right Arm, Left Arm, Right Leg, Left Leg], default: Torso}
      structure: {type: boolean, default: false, about: Whether the hit is on a machine.}
    formulas:
      - formula: piercing = ammunition[ammo]
        reads: as listed for the round
        source: Ammunition
        topic: armour piercing
      - {formula: armour = SP, source: Armour, topic: armour}
      - {formula: through = points - armour, source: Armour, topic: armour}
      - {formula: stopped = through <= 0, source: Armour, topic: armour}
      - damage = max(0, through)
      - formula: pips = if stopped then 0 else max(1, damage)
        label: Points lost
        about: Hit points, or a machine's SDP.
      - formula: armour_pips_lost = if SP > 0 and not stopped then 1 else 0
        label: New wear
        source: Armour
        topic: armour
      - formula: maimed = location != "Torso" and not structure and pips > 8
        about: Whether the limb or the head is destroyed.
        source: Wounds
        topic: wounds
        ruling: It is not verified that the threshold for a limb also kills on the head.
    modifiers:
      AP: {effects: armour // 2, source: Ammunition, topic: armour piercing}
      piercing: {effects: damage // 2, source: Ammunition, topic: armour piercing}
      Hollowpoint:
        effects: [armour * 2, damage * 3 // 2]
        source: Ammunition
        assumed: true
        ruling: Not verified. Armour counts double, and the extra half rounds down.
      Head:
        effects: damage * 2
        source: Hit location
        topic: hit location
        ruling: Players dispute whether the doubling comes before BTM. Here it does.
      toughness:
        when: not structure
        effects: damage - strength(BODY).BTM
        source: Body type
        topic: wounds
