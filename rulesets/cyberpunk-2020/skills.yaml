tables:
  difficulties:
    key_label: Difficulty
    holds: {label: Total needed}
    source: Skill checks
    topic: task resolution
    rows: {Easy: 10, Average: 15, Difficult: 20, Very Difficult: 25, Nearly Impossible: 30}

rules:
  skill_check:
    about: A stat, a skill and a d10 against a difficulty.
    source: Skill checks
    topic: task resolution
    show: [success, roll]
    inputs:
      stat: {type: integer, about: "The stat that suits the task, after wounds and encumbrance."}
      skill: {type: integer, default: 0, about: The level of the skill that suits it.}
      difficulty: {one_of: difficulties, default: Average}
    formulas:
      - {formula: roll = d10!, reads: "a d10; on a 10, roll again and add"}
      - success = roll != 1 and stat + skill + roll >= difficulties[difficulty]

  skill_cost:
    label: Skill
    about: A skill, and what it costs a new character. Any subject can be a skill.
    source: Characters
    topic: skills
    show: [level, points]
    inputs:
      name: {type: text, default: Skill}
      level: {type: integer, min: 0, max: 10}
    formulas:
      - formula: points = level
        label: Cost
        assumed: true
        ruling: Not verified. A level costs one point at creation, whatever the skill.

  martial_art:
    about: A style of unarmed fighting, as its difficulty and its bonus with each of ten moves.
    source: Martial arts
    topic: unarmed combat
    show: [name]
    inputs:
      DIF: {type: integer, min: 1, default: 1, about: How hard the style is to learn.}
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
      name: {type: text, default: "", sheet_name: true}
    formulas:
      - formula: >-
          has_bonuses = max(punch, kick, block, dodge, throw, hold, escape, choke, sweep, grapple) > 0
        hidden: true
      - {formula: chosen = has_bonuses or name != "", hidden: true}

  martial_move:
    about: The skill that a fighter rolls with one move of a style.
    source: Martial arts
    topic: unarmed combat
    show: [skill]
    inputs:
      art: {type: martial_art, label: Style}
      level: {type: integer, min: 0, max: 10, about: The fighter's level in the style.}
      move: {one_of: [punch, kick, block, dodge, throw, hold, escape, choke, sweep, grapple]}
    formulas:
      - formula: skill = level + art[move]
        label: Skill with the move
        reads: Level + the style's bonus with that move
      - formula: points = skill_cost(level=level).points
        about: What that level of the style costs a new character.
        hidden: true
      - formula: IP_multiplier = art.DIF
        about: How many times the usual improvement points it costs to raise the style in play.
        assumed: true
        ruling: It is not verified that difficulty multiplies the cost in play.

notes:
  fumbles:
    about: A 1 on the d10 fails. What else goes wrong, for either side, is left to the referee.
    source: Skill checks
    topic: task resolution

examples:
  - name: A 10 rolls on
    about: A total of 13 before the die needs 12 more, so only a 10 and then a 2 or better will do.
    rule: skill_check
    inputs: {stat: 8, skill: 5, difficulty: Very Difficult}
    odds: {success: {true: 9/100}}
  - name: Karate does not teach throws, but allows them
    rule: martial_move
    inputs: {art: Karate, level: 4, move: throw}
    expect: {skill: 4}
