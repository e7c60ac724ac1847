examples:
  - name: Meeting the Target Number is enough
    about: Captain Ion studies a strange machine, with Mental 4 and Mind 6. The dice show 8.
    rule: task
    inputs: {character: Captain Ion, skill: Mind, difficulty: Hard}
    given: {check.roll: 8}
    expect: {check.action_total: 18, success: true}
  - name: The referee is told the field
    hidden: true
    rule: task
    inputs: {character: Action Kid, skill: Body, difficulty: Easy}
    expect: {field: Acrobat}
  - name: Shorting out a lock
    about: The referee makes this use of lightning an easy task, at a price of 4 of its 14 dice.
    rule: power_stunt
    inputs: {character: Captain Ion, using: Lightning Bolt, difficulty: Easy, dice_lost: 4}
    given: {attempt.check.roll: 9, effect_roll: 33}
    expect: {dice: 10, success: true, effect: 33}

  - name: The quicker mind acts first
    about: Bison has Mental 5, and Captain Ion 4.
    rule: initiative
    inputs: {red: Captain Ion, blue: Bison}
    expect: {first: Blue}
  - name: Flying and kicking in one Phase
    about: Action Kid flies half of the jet pack's 45 yards, and has time left to attack.
    rule: turn
    inputs: {character: Action Kid, taken: [Move, Attack], travel: Flight}
    expect: {yards: 22}
  - name: A speedster sprints
    about: Three times Move 5 is 15 yards, and 2 points of Run add 10.
    rule: turn
    inputs:
      character: {Physical: 3, Mental: 3, Combat: 3, Move: 5, complications: [Reckless],
                  powers: [{name: Speed, area: Movement, points: 2, effects: [Run]}]}
      taken: [Sprint]
    expect: {yards: 25}

  - name: Action Kid kicks Captain Ion
    about: >-
      The Kid adds Combat 9 and Fighting 4 to the dice. Ion's Target Number is Combat 7, Evasion 7
      and 10. His field stops 20 of the damage. The knockback is 13 dice, less Physical 6 and a die.
    rule: attack
    inputs: {attacker: Action Kid, defender: Captain Ion, using: Karate}
    given: {attack_roll: 11, damage_roll: 45, knockback_roll: 2}
    expect: {action_total: 24, target_number: 24, hit: true, damage: 25, hits_left: 5, knockback: 5}
  - name: Bison blocks the kick
    about: His Combat 7, Fighting 2 and the dice just meet the Kid's Combat 9, Fighting 4 and 10.
    rule: attack
    inputs: {attacker: Action Kid, defender: Bison, using: Karate, defender_action: Block}
    given: {attack_roll: 12, block_roll: 14}
    expect: {block_target: 23, blocked: true, hit: false}
  - name: Captain Ion shapes a bolt to pierce Bison's hide
    about: His lightning is an open pool, so he can give up 4 dice to halve Bison's 30.
    rule: attack
    inputs:
      {attacker: Captain Ion, defender: Bison, using: Lightning Bolt, effects: [Armor Piercing]}
    given: {attack_roll: 9, damage_roll: 35, knockback_roll: 3}
    expect: {hit: true, dice: 10, defense: 15, damage: 20, knockback: 0}
  - name: A Force Wall is met as well as the body
    hidden: true
    rule: attack
    inputs:
      attacker: Bison
      defender: {Physical: 3, Mental: 3, Combat: 3, Move: 3, complications: [Hunted],
                 powers: [{area: Defense, points: 4, effects: [Force Wall]}]}
      behind_wall: true
    expect: {defense: 14}
  - name: A Flash blinds, and knocks nobody back
    hidden: true
    rule: attack
    inputs: {attacker: The Torch, defender: Captain Ion, using: Flame, effects: [Flash]}
    given: {attack_roll: 15}
    expect: {hit: true, blinds: 10, damage: 0, knockback: 0}
  - name: One die does not move a shrunken giant
    hidden: true
    rule: attack
    inputs:
      attacker: {Physical: 1, Mental: 1, Combat: 20, Move: 1, complications: [Frail]}
      defender: {Physical: 15, Mental: 1, Combat: 1, Move: 1, complications: [Slow],
                 powers: [{area: Body, points: 2, effects: [Shrinking]}]}
    expect: {hit: true, knockback: 0}
  - name: Telekinesis strikes with its own Physical
    hidden: true
    rule: attack
    inputs:
      attacker: {Physical: 2, Mental: 9, Combat: 2, Move: 3, complications: [Hunted],
                 powers: [{name: Shove, area: Mental, points: 15, effects: [Telekinesis]}]}
      defender: Captain Ion
      using: Shove
      distance: 30
    given: {attack_roll: 3, damage_roll: 35, knockback_roll: 1}
    expect: {target_number: 12, dice: 10, defense: 20, damage: 15, knockback: 3}
  - name: Stretching punches from afar
    hidden: true
    rule: attack
    inputs:
      attacker: {Physical: 6, Mental: 3, Combat: 8, Move: 3, complications: [Hunted],
                 powers: [{area: Body, points: 3, effects: [Stretching]}]}
      defender: Bison
      distance: 7
    given: {attack_roll: 11}
    expect: {hit: true}
  - name: An ordinary arm does not
    hidden: true
    rule: attack
    inputs: {attacker: Bison, defender: Action Kid, distance: 7}
    expect: {hit: false}
    violations: [within_reach]
  - name: An unseen foe is hard to hit
    hidden: true
    rule: attack
    inputs:
      attacker: Bison
      defender: {Physical: 3, Mental: 3, Combat: 3, Move: 3, complications: [Hunted],
                 powers: [{area: Body, points: 4, effects: [Invisibility]}]}
      invisibility_works: true
    expect: {attack_stat: 3}

  - name: Bruises fade and bullet holes stay
    about: Of 35 Hits, Action Kid has lost 10 to punches and 8 to a gun. Only the 10 can come back.
    rule: wounds
    inputs: {character: Action Kid, normal_damage: 10, killing_damage: 8}
    expect: {hits_left: 17, recovered: 10, hits_next_round: 27}
