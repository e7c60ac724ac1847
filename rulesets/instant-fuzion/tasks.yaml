tables:
  difficulties:
    about: The Target Number of a task.
    source: USING SKILLS
    topic: task resolution
    rows: {Easy: 14, Hard: 18, Really Hard: 22, Mega Hard: 26}
  skills:
    about: Each skill's usual stat.
    source: SKILLS
    topic: skills
    ruling: Power goes with Physical or Mental. Physical stands unless the referee names Mental.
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
        source: USING SKILLS
      - formula: roll = 3d6
        source: [DICE, USING SKILLS]
      - formula: action_total = stat + skill + roll
        source: USING SKILLS
      - formula: success = action_total >= target_number
        source: USING SKILLS

  task:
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
        source: SKILLS
      - formula: stat_level = character[stats_in_play[stat_used]]
        source: SKILLS
      - formula: skill_level = character[skill]
        source: SKILLS
      - formula: >-
          check = skill_check(stat=stat_level, skill=skill_level, difficulty=difficulty,
          harder_by=harder_by)
        source: USING SKILLS
      - formula: success = check.success
        source: USING SKILLS
    modifiers:
      Evasion: {effects: skill_level = character.total_evasion, source: POWER AREAS}

  power_stunt:
    about: An improvised use of a power, at a price in dice and a difficulty set by the referee.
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
      - formula: used = only(p for p in character.powers if p.name == using)
        source: POWERS
      - formula: >-
          dice = max(0,
          (if power_areas[used.area].rolled then used.dice else used.points) - dice_lost)
        source: POWERS
      - formula: >-
          attempt = task(character=character, skill="Power", stat=stat, difficulty=difficulty,
          harder_by=harder_by)
        source: POWERS
      - formula: success = attempt.success
        source: POWERS
      - formula: effect_roll = dice d6
        source: POWERS
      - formula: effect = if success then effect_roll else 0
        source: POWERS

examples:
  - name: Meeting the Target Number is enough
    rule: task
    inputs: {character: Captain Ion, skill: Mind, difficulty: Hard}
    given: {check.roll: 8}
    expect: {check.action_total: 18, success: true}
