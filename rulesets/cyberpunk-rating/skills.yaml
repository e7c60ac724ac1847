change:
  rules:
    skill_cost:
      formulas:
        - formula: points = DIF * level * (level + 1) / 2
          unit: IP
          source: [CHARACTER GENERATION, DAMAGE RANDOMIZER]
          assumed: false
          ruling: Paying a martial art's difficulty at creation means multiplying the cost by it.
    martial_art:
      show: [name, left]
    martial_move:
      formulas:
        - formula: points = skill_cost(level=level, DIF=art.DIF).points
          source: DAMAGE RANDOMIZER

add:
  rules:
    skill_cost:
      inputs:
        DIF: {type: integer, min: 1, default: 1, about: "A martial art's difficulty, or else 1."}
    martial_art:
      formulas:
        - formula: bonuses = [punch, kick, block, dodge, throw, hold, escape, choke, sweep, grapple]
          hidden: true
          source: &arts DAMAGE RANDOMIZER
        - formula: budget = 10 * DIF
          source: *arts
          ruling: >-
            The rule pays only for difficulty above 1, but its example has 20 points at DIF 2, and
            brawling needs 10 at DIF 1. The example holds.
        - formula: spent = sum(b * (b + 1) / 2 for b in bonuses)
          reads: 1 for each bonus of +1, 3 for each +2, 6 for each +3 and 10 for each +4
          source: *arts
        - {formula: left = budget - spent, label: Points left, source: *arts}
      constraints:
        within_budget:
          require: spent <= budget
          message: "The bonuses cost {spent}, and DIF {DIF} allows {budget}"
          source: *arts
        bonus_limit: {require: max(bonuses) <= 4, reads: no bonus is above +4, source: *arts}
        difficulty_limit: {require: DIF <= 4, source: *arts}
    martial_move:
      modifiers:
        untaught:
          when: art[move] == 0
          effects: skill = 0
          reads: the style has no bonus with that move
          source: *arts
    break_restraints:
      label: Breaking restraints
      about: An attempt to break out of motion restraints.
      source: A FEW FIXES
      topic: task resolution
      show: [success]
      inputs:
        BODY: {type: integer, about: Or the strength of a chassis.}
        skill: {type: integer, default: 0}
      formulas:
        - formula: success = skill_check(BODY, skill, "Very Difficult").success
          label: Breaks free
          reads: a Very Difficult skill check with BODY succeeds

examples:
  - {name: Skill 1, rule: skill_cost, inputs: {level: 1}, expect: {points: 1}, hidden: true}
  - {name: Skill 2, rule: skill_cost, inputs: {level: 2}, expect: {points: 3}, hidden: true}
  - {name: Skill 3, rule: skill_cost, inputs: {level: 3}, expect: {points: 6}, hidden: true}
  - name: A skill at level 4
    about: Each level costs its own number, so this is 1 + 2 + 3 + 4.
    rule: skill_cost
    inputs: {level: 4}
    expect: {points: 10}
  - {name: Skill 5, rule: skill_cost, inputs: {level: 5}, expect: {points: 15}, hidden: true}
  - {name: Skill 6, rule: skill_cost, inputs: {level: 6}, expect: {points: 21}, hidden: true}
  - {name: Skill 7, rule: skill_cost, inputs: {level: 7}, expect: {points: 28}, hidden: true}
  - {name: Skill 8, rule: skill_cost, inputs: {level: 8}, expect: {points: 36}, hidden: true}
  - {name: Skill 9, rule: skill_cost, inputs: {level: 9}, expect: {points: 45}, hidden: true}
  - {name: Skill 10, rule: skill_cost, inputs: {level: 10}, expect: {points: 55}, hidden: true}
  - {name: A punch, rule: martial_art, inputs: {DIF: 2, punch: 3}, expect: {left: 14}, hidden: true}
  - name: And a kick
    hidden: true
    rule: martial_art
    inputs: {DIF: 2, punch: 3, kick: 3}
    expect: {left: 8}
  - name: And a block and a dodge
    hidden: true
    rule: martial_art
    inputs: {DIF: 2, punch: 3, kick: 3, block: 2, dodge: 2}
    expect: {left: 2}
  - name: Designing a style
    about: Two moves at +3 cost 12, two at +2 cost 6, and two at +1 use up the last 2.
    rule: martial_art
    inputs: {DIF: 2, punch: 3, kick: 3, block: 2, dodge: 2, escape: 1, sweep: 1}
    expect: {budget: 20, left: 0}
  - {name: Brawling, rule: martial_art, inputs: Brawling, expect: {spent: 10}, hidden: true}
  - name: Karate cannot throw
    about: The style has no bonus with throws, so its four levels are no help.
    rule: martial_move
    inputs: {art: Karate, level: 4, move: throw}
    expect: {skill: 0}
  - name: A style costs its DIF times over
    hidden: true
    rule: martial_move
    inputs: {art: Karate, level: 4, move: throw}
    expect: {points: 20}
  - name: Restraints
    hidden: true
    rule: break_restraints
    inputs: {BODY: 20}
    odds: {success: {true: 3/5}}
