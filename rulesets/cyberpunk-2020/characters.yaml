tables:
  body_type_modifiers:
    about: Points of damage that a BODY shrugs off.
    key_label: BODY
    holds: {label: BTM}
    source: Body type
    topic: wounds
    rows: {..2: 0, 3..4: 1, 5..7: 2, 8..9: 3, 10: 4, 11..: 5}
  damage_bonuses:
    key_label: BODY
    holds: {label: Damage bonus}
    source: Body type
    topic: damage
    ruling: Fans give either 5 or 6 for BODY 13 and 14. This takes 6, which keeps the steps even.
    rows: {..2: -2, 3..4: -1, 5..7: 0, 8..9: +1, 10: +2, 11..12: +4, 13..14: +6, 15..: +8}

rules:
  stat:
    about: One stat, with what is flesh and what is cyberware kept apart. Flesh runs from 2 to 10.
    source: Characters
    topic: stats
    show: [score]
    inputs:
      natural: {type: integer, min: 0, default: 0, about: What the character was born with.}
      cyber_bonus: {type: integer, default: 0, about: What cyberware adds.}
      supplanted:
        type: integer
        min: 0
        default: 0
        about: "The score of cyberware that replaces the flesh."
    formulas:
      - formula: score = (if supplanted > 0 then supplanted else natural) + cyber_bonus
        source: Cyberware
      - {formula: points = natural, label: Cost}

  strength:
    about: What follows from BODY.
    source: Body type
    topic: stats
    show: [lift, damage_bonus]
    inputs:
      BODY: {type: integer, min: 0}
    formulas:
      - {formula: lift = 40 * BODY, unit: kg}
      - {formula: "BTM = body_type_modifiers[BODY]", about: The Body Type Modifier., topic: wounds}
      - {formula: "damage_bonus = damage_bonuses[BODY]", label: Damage bonus, topic: damage}

  character:
    about: Stats, skills and gear, and the figures that a fight needs.
    source: Characters
    topic: character building
    show: [action_REF, defence, stun_save]
    inputs:
      INT: {type: stat, section: Stats, about: Intelligence.}
      REF: {type: stat, section: Stats, about: Reflexes.}
      TECH: {type: stat, section: Stats, about: Technical ability.}
      COOL: {type: stat, section: Stats, about: Nerve.}
      ATTR: {type: stat, section: Stats, about: Attractiveness.}
      LUCK: {type: stat, section: Stats, about: Good fortune.}
      MOV: {type: stat, section: Stats, about: Movement.}
      BODY: {type: stat, section: Stats, about: Size and strength.}
      EMP: {type: stat, section: Stats, about: Empathy.}
      skills:
        list_of: skill_cost
        section: Skills
        about: A fight uses the skill that each weapon names, Dodge, and the fighter's style.
      name: {type: text, default: "", sheet_name: true}
      art:
        type: martial_art
        default: {}
        label: Style
        section: Combat
        about: One martial art, or Brawling. Buy its level as a skill of the same name.
      weapons: {list_of: weapon, section: Gear, about: The first is the one in hand.}
      armour: {list_of: garment, section: Gear}
      cyberlimbs: {list_of: cyberlimb, section: Gear}
      unarmed_attack:
        one_of: [Punch, Kick, Crush]
        default: Punch
        section: Combat
        about: What the character does without a weapon.
      aim:
        one_of: called_shots
        default: Anywhere
        section: Combat
        about: The shot that the character calls, unless the player says otherwise.
      taken: {type: integer, min: 0, default: 0, label: Hit points lost, section: Wounds}
      condition:
        one_of: [Ready, Stunned, Crippled, Dead]
        default: Ready
        section: Wounds
        about: The stunned may recover. The crippled and the dead are out of the fight.
      armour_wear: &by_location
        list_of: {type: integer, min: 0}
        about: For the head, the torso, the right and left arms, and the right and left legs.
        hidden: true
      SDP_lost: *by_location
    formulas:
      - {formula: "stats = [INT, REF, TECH, COOL, ATTR, LUCK, MOV, BODY, EMP]", hidden: true}
      - formula: attribute_points = sum(s.points for s in stats)
        reads: the costs of the nine stats, added up
        section: Points
      - formula: skill_points = sum(s.points for s in skills)
        reads: the costs of all the skills, added up
        section: Points
      - formula: pickup_points = INT.natural + REF.natural
        about: Points for skills outside the career.
        section: Points
        assumed: true
        ruling: Not verified. The house rules say only that these two stats give them.
      - {formula: "skills_known = [s.name for s in skills if s.level > 0]", hidden: true}
      - {formula: "art_level = level_in(art.name, skills)", hidden: true}
      - {formula: STR = BODY.score, hidden: true}
      - formula: build = strength(BODY=STR)
        reads: what follows from the character's strength
        section: Combat
        source: Body type
      - formula: EV = sum(a.EV for a in armour)
        reads: the EV of all the armour worn, added up
        about: The encumbrance value.
        section: Combat
        source: Armour
        topic: encumbrance
      - formula: action_REF = wound.wounded_REF - EV
        reads: REF after wounds − EV
        label: Action REF
        section: Combat
        topic: encumbrance
      - formula: >-
          defence = action_REF + max(level_in("Dodge", skills),
          [level_in(w.skill, skills) for w in weapons if w.using == "Weapon"],
          [martial_move(art, art_level, move).skill for move in ["block", "dodge"]])
        reads: >-
          Action REF + the best of: Dodge, the skill of a hand weapon carried, and the style's skill
          with block or dodge
        section: Combat
        source: Melee
        topic: to-hit
        assumed: true
        ruling: A defender always takes their best defence, and it costs no action.
      - {formula: pace = MOV.score, reads: MOV, section: Combat, topic: movement}
      - formula: >-
          body = [hit_zone(nth(LOCATIONS, n), ...,
          wear=if n <= length(armour_wear) then nth(armour_wear, n) else 0,
          lost=if n <= length(SDP_lost) then nth(SDP_lost, n) else 0) for n in [1..6]]
        hidden: true
      - formula: cover = [z.summary for z in body]
        label: Armour by location
        reads: what protects each of the six locations now (see Hit location record)
        section: Combat
        topic: hit location
      - formula: arm = strongest([z.limb for z in body if z.name in ["Right Arm", "Left Arm"]])
        hidden: true
      - formula: leg = strongest([z.limb for z in body if z.name in ["Right Leg", "Left Leg"]])
        hidden: true
      - {formula: "wound = wounds(..., BODY=BODY.score, REF=max(0, REF.score))", hidden: true}
      - formula: >-
          wound_track = text("Light to {floor(wound.width)}, Serious to {floor(2 * wound.width)},
          Critical to {floor(3 * wound.width)}, Mortal to {wound.capacity}")
        reads: the hit points at which Light, Serious, Critical and Mortal end (see Wounds)
        section: Wounds
        topic: wounds
      - formula: stun_save = wound.stun_target
        about: A d10 must not be above it.
        reads: the stun target for the hit points lost (see Wounds)
        section: Wounds
        topic: stun
      - {formula: wrecked = any(z.wrecked for z in body), hidden: true}
      - {formula: 'out = condition in ["Crippled", "Dead"] or wound.dead or wrecked', hidden: true}
      - {formula: standing = condition == "Ready" and not out, hidden: true}
      - formula: present = any(s.score != 0 for s in stats)
        about: False for the blank sheet that stands in where an attack is given loose numbers.
        hidden: true
    constraints:
      style_learnt:
        require: not art.chosen or art_level > 0
        reads: a character with a style has a skill of the same name
        message: A style needs a name, and a skill of that name
      one_limb_each:
        require: all(n == 1 for n in sets([c.location for c in cyberlimbs]))
        reads: no two cyberlimbs are in the same place
        message: Two cyberlimbs are in the same place

  level_in:
    hidden: true
    source: Characters
    topic: skills
    inputs: {name: text, skills: {list_of: skill_cost}}
    formulas:
      - level = max(0, [s.level for s in skills if s.name == name])
    returns: level

examples:
  - name: BODY 4 lifts 160 kg
    rule: strength
    inputs: {BODY: 4}
    expect: {lift: 160, BTM: 1, damage_bonus: -1}
  - name: Building Bob
    about: >-
      His nine stats add up to 54, and his skills to 15. The coat and the flak vest cost him 1 REF.
      His best defence is his Melee of 4, with the club.
    rule: character
    inputs: Bob
    expect: {attribute_points: 54, skill_points: 15, EV: 1, action_REF: 6, defence: 10}
