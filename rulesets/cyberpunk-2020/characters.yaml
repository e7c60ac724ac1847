tables:
  difficulties:
    source: Skill checks
    topic: task resolution
    rows: {Easy: 10, Average: 15, Difficult: 20, Very Difficult: 25, Nearly Impossible: 30}
  body_type_modifiers:
    about: Points of damage that a BODY shrugs off.
    source: Body type
    topic: wounds
    rows: {..2: 0, 3..4: 1, 5..7: 2, 8..9: 3, 10: 4, 11..: 5}
  damage_bonuses:
    source: Body type
    topic: damage
    ruling: Fans give either 5 or 6 for BODY 13 and 14. This takes 6, which keeps the steps even.
    rows: {..2: -2, 3..4: -1, 5..7: 0, 8..9: 1, 10: 2, 11..12: 4, 13..14: 6, 15..: 8}
  armours:
    source: Armour
    topic: encumbrance
    rows:
      Kevlar: {SP: 10, EV: 0}
      Light Jacket: {SP: 14, EV: 0}
      Medium Jacket: {SP: 18, EV: 1}
      Heavy Jacket: {SP: 20, EV: 2}
      Flak: {SP: 20, EV: 1}
      Door Gunner: {SP: 25, EV: 3}
      MetalGear: {SP: 25, EV: 2}

rules:
  skill_check:
    about: A stat, a skill and a d10 against a difficulty.
    source: Skill checks
    topic: task resolution
    inputs:
      stat: integer
      skill: {type: integer, default: 0}
      difficulty: {one_of: difficulties, default: Average}
    formulas:
      - formula: roll = d10!
        source: Skill checks
      - formula: success = roll != 1 and stat + skill + roll >= difficulties[difficulty]
        source: Skill checks

  stat:
    about: One stat, with what is flesh and what is cyberware kept apart.
    source: Characters
    topic: stats
    inputs:
      natural: {type: integer, min: 0, default: 0}
      cyber_bonus: {type: integer, default: 0, about: What cyberware adds.}
      supplanted: {type: integer, min: 0, default: 0, about: "The score of a replacement, if any."}
    formulas:
      - formula: score = (if supplanted > 0 then supplanted else natural) + cyber_bonus
        source: Cyberware
      - formula: points = natural
        about: What the stat costs a new character.
        source: Characters

  skill_cost:
    about: A skill, and what it costs a new character.
    source: Characters
    topic: skills
    inputs:
      name: {type: text, default: Skill}
      level: {type: integer, min: 0, max: 10}
    formulas:
      - formula: points = level
        source: Characters
        ruling: Assumption, not verified. A level costs one point at creation, whatever the skill.

  character:
    about: A new character's stats and skills, and what they cost.
    source: Characters
    topic: character building
    inputs:
      INT: stat
      REF: stat
      TECH: stat
      COOL: stat
      ATTR: stat
      LUCK: stat
      MOV: stat
      BODY: stat
      EMP: stat
      skills: {list_of: skill_cost}
    formulas:
      - formula: >-
          attribute_points = sum(s.points for s in
          [INT, REF, TECH, COOL, ATTR, LUCK, MOV, BODY, EMP])
        source: Characters
      - formula: skill_points = sum(s.points for s in skills)
        source: Characters
      - formula: skills_known = [s.name for s in skills if s.level > 0]
        source: Characters
      - formula: pickup_points = INT.natural + REF.natural
        about: Points for skills outside the career.
        source: Characters
        ruling: Assumption, not verified. The house rules say only that these two stats give them.
      - formula: build = strength(BODY=BODY.score)
        source: Body type

  strength:
    about: What follows from BODY.
    source: Body type
    topic: stats
    inputs:
      BODY: {type: integer, min: 0}
    formulas:
      - formula: lift = 40 * BODY
        unit: kg
        source: Body type
      - formula: BTM = body_type_modifiers[BODY]
        source: Body type
        topic: wounds
      - formula: damage_bonus = damage_bonuses[BODY]
        source: Body type
        topic: damage

  encumbrance:
    about: How much armour slows its wearer.
    source: Armour
    topic: encumbrance
    inputs:
      armour: {one_of: armours}
    formulas:
      - formula: EV = armours[armour].EV
        about: Taken off REF.
        source: Armour

  martial_art:
    about: A style, as its difficulty and its bonus with each of the ten moves.
    source: Martial arts
    topic: unarmed combat
    inputs:
      DIF: {type: integer, min: 1, default: 1}
      punch: &bonus {type: integer, min: 0, default: 0}
      kick: *bonus
      block: *bonus
      dodge: *bonus
      throw: *bonus
      hold: *bonus
      escape: *bonus
      choke: *bonus
      sweep: *bonus
      grapple: *bonus

  martial_move:
    about: The skill that a fighter rolls with one move of a style.
    source: Martial arts
    topic: unarmed combat
    inputs:
      art: martial_art
      level: {type: integer, min: 0, max: 10}
      move: {one_of: [punch, kick, block, dodge, throw, hold, escape, choke, sweep, grapple]}
    formulas:
      - formula: skill = level + art[move]
        source: Martial arts
      - formula: points = skill_cost(level=level).points
        about: What that level of the style costs a new character.
        source: Martial arts
      - formula: IP_multiplier = art.DIF
        about: How many times the usual IP it costs to raise the style in play.
        source: Martial arts
        ruling: Assumption, not verified. Difficulty counts in play, and not at creation.

examples:
  - name: A 10 rolls on
    rule: skill_check
    inputs: {stat: 8, skill: 5, difficulty: Very Difficult}
    odds: {success: {true: 9/100}}
  - name: BODY 4 lifts 160 kg
    rule: strength
    inputs: {BODY: 4}
    expect: {lift: 160, BTM: 1, damage_bonus: -1}
  - name: A flak vest
    rule: encumbrance
    inputs: {armour: Flak}
    expect: {EV: 1}
  - name: Karate does not teach throws, but allows them
    rule: martial_move
    inputs: {art: Karate, level: 4, move: throw}
    expect: {skill: 4}
