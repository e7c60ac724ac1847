tables:
  difficulties:
    source: USING SKILLS
    topic: task resolution
    key_label: The task is
    holds: {label: Target Number}
    rows: {Easy: 14, Hard: 18, Really Hard: 22, Mega Hard: 26}
  skills:
    source: SKILLS
    topic: skills
    about: Power goes with Mental instead when the referee says so.
    ruling: Power goes with Physical or Mental. Physical stands unless the referee names Mental.
    key_label: Skill
    holds: {label: Usual stat}
    rows:
      Body: Physical
      Mind: Mental
      Evasion: Combat
      Fighting: Combat
      Weapon: Combat
      Power: Physical
  stats_in_play:
    about: The value on a sheet that each stat stands for, once size is counted.
    source: [SKILLS, POWER AREAS]
    topic: stats
    hidden: true
    rows: {Physical: total_physical, Mental: Mental, Combat: Combat, Move: Move}

rules:
  skill_check:
    about: A stat, a skill and three dice against a Target Number.
    source: USING SKILLS
    topic: task resolution
    inputs:
      stat: {type: integer, about: The level of the stat.}
      skill: {type: integer, default: 0, about: The level of the skill.}
      difficulty: {one_of: difficulties, about: How hard the task is.}
      harder_by: {type: integer, default: 0, about: What the referee adds to the Target Number.}
    formulas:
      - formula: target_number = difficulties[difficulty] + harder_by
        label: Target Number
        reads: the number for the difficulty + Harder by
      - {formula: roll = 3d6, source: [DICE, USING SKILLS]}
      - {formula: action_total = stat + skill + roll, label: Action Total}
      - success = action_total >= target_number
    show: [success, action_total, target_number]

  task:
    label: A character's task
    about: A skill check with the levels read from a character's sheet.
    source: [SKILLS, USING SKILLS]
    topic: task resolution
    inputs:
      character: {type: character, about: Who tries it.}
      skill: {one_of: skills, about: The skill used.}
      stat:
        one_of: [Usual, Physical, Mental, Combat, Move]
        default: Usual
        about: The stat that the referee pairs with it.
      difficulty: {one_of: difficulties, about: How hard the task is.}
      harder_by: {type: integer, default: 0, about: What the referee adds to the Target Number.}
    formulas:
      - formula: stat_used = if stat == "Usual" then skills[skill] else stat
        reads: the skill's usual stat, unless the referee names another
      - formula: stat_level = character[stats_in_play[stat_used]]
        reads: that stat on the sheet, with size
      - {formula: "skill_level = character[skill]", reads: that skill on the sheet}
      - formula: >-
          field = if skill == "Body" then character.body_field
          else if skill == "Mind" then character.mind_field else ""
        reads: the sheet's field for Body or Mind, by which the referee allows expert tasks
      - formula: check = skill_check(stat_level, skill_level, ...)
        reads: a skill check with those two levels
      - {formula: success = check.success, reads: the check succeeds}
    modifiers:
      Evasion: {effects: skill_level = character.total_evasion, source: POWER AREAS}
    show: [success, check]

  power_stunt:
    about: >-
      To improvise with a power, say what you want of it. The referee sets a difficulty and a price
      in dice.
    source: POWERS
    topic: powers
    inputs:
      character: {type: character, about: Who tries it.}
      using: {type: text, about: The name of the power.}
      stat: {one_of: [Physical, Mental], default: Physical, about: The stat that drives it.}
      difficulty: {one_of: difficulties, about: How tricky the stunt is.}
      harder_by: {type: integer, default: 0, about: What the referee adds to the Target Number.}
      dice_lost: {type: integer, min: 0, default: 0, about: Dice that the referee takes away.}
    formulas:
      - {formula: "used = character.powers[using]", hidden: true}
      - formula: >-
          dice = max(0,
          (if power_areas[used.area].rolled then used.dice else used.points) - dice_lost)
        reads: the power's dice (its points, if it rolls none) − Dice lost, and at least 0
      - formula: attempt = task(..., skill="Power")
        reads: a task with the Power skill
      - {formula: success = attempt.success, reads: the attempt succeeds}
      - effect_roll = dice d6
      - effect = if success then effect_roll else 0
    show: [success, effect]
