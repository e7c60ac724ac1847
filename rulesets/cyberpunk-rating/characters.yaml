remove:
  - rules.character.formulas.pickup_points
  - rules.encumbrance.inputs.armour
  - tables.armours

change:
  rules:
    stat:
      formulas:
        - formula: points = if supplanted > 0 then 5 else natural
          source: CHARACTER GENERATION
          ruling: A stat that cyberware replaces from the start costs 5, whatever the flesh had.
    skill_cost:
      formulas:
        - formula: points = DIF * level * (level + 1) / 2
          unit: IP
          source: [CHARACTER GENERATION, DAMAGE RANDOMIZER]
          ruling: Paying a martial art's difficulty at creation means multiplying the cost by it.
    martial_move:
      formulas:
        - formula: points = skill_cost(level=level, DIF=art.DIF).points
          source: DAMAGE RANDOMIZER
    encumbrance:
      formulas:
        - formula: EV = if locations == 0 then 0 else max(0, bulk - 5 + (locations - 1) // 2)
          source: ENCUMBRANCE
          ruling: >-
            The author gives four cases and no formula. This one fits them all, with a point for
            each rating and for every two further locations.
  sheets:
    character:
      Old Veteran:  # The same made-up sample, now paying for cash and for the DIF of Karate.
        INT: {natural: 6}
        REF: {natural: 5, cyber_bonus: 2}
        TECH: {natural: 5}
        COOL: {natural: 8}
        ATTR: {natural: 3}
        LUCK: {natural: 4}
        MOV: {supplanted: 8}
        BODY: {natural: 6}
        EMP: {natural: 4}
        skills:
          - {name: Handgun, level: 8}
          - {name: Awareness, level: 7}
          - {name: Streetwise, level: 6}
          - {name: Karate, level: 4, DIF: 2}
        cash: 6000
    martial_art:
      Brawling:
        source: DAMAGE RANDOMIZER
        ruling: The +1 with every move is a real bonus, and not only leave to try it.
        DIF: 1
        punch: 1
        kick: 1
        block: 1
        dodge: 1
        throw: 1
        hold: 1
        escape: 1
        choke: 1
        sweep: 1
        grapple: 1

add:
  rules:
    stat:
      formulas:
        - formula: flesh = if supplanted > 0 then 0 else natural
          about: The part of the score that is still the character's own.
          source: CHARACTER SHEETS
      bars:
        score:
          segments: {flesh: green, supplanted: pink, cyber_bonus: blue}
          max: 15
          glow: true
          source: CHARACTER SHEETS
          ruling: The author gives no length. 15 leaves room for cyberware above a natural 10.
    skill_cost:
      inputs:
        DIF: {type: integer, min: 1, default: 1, about: The difficulty of a martial art.}
    life_event:
      about: An event that the player picks from the lifepath.
      source: CHARACTER GENERATION
      topic: character building
      inputs:
        year: integer
        worth: {type: integer, about: "Above 0 if good, below if bad, as the referee weighs it."}
    character:
      inputs:
        CP_budget:
          type: integer
          min: 0
          default: 0
          ruling: The author names no total, so the referee does. At 0 there is no limit.
        cash: {type: integer, min: 0, default: 0, unit: eb, about: Starting money.}
        lifepath: {list_of: life_event}
        organ_prices:
          list_of: {type: integer, min: 0}
          unit: eb
          ruling: One price for each limb or organ sold. The author lists none.
      formulas:
        - formula: cash_bought = max(0, cash - sum(organ_prices))
          unit: eb
          source: [CHARACTER GENERATION, GORY OPTION]
        - formula: CP = ceil(attribute_points + skill_points / 4 + cash_bought / 1000)
          source: CHARACTER GENERATION
          ruling: All skills draw on one pool, and only the total is rounded up.
        - formula: donor_BODY = BODY.score - min(1, length(organ_prices))
          about: BODY for a check that a sold limb or organ bears on.
          source: GORY OPTION
          ruling: The loss is 1, however many were sold.
        - formula: >-
            recommended_missing = [name for name in ["Grooming", "Wardrobe", "Persuasion",
            "Seduction", "Athletics", "Mathematics", "Language", "General Knowledge", "Perception",
            "Awareness"] if name not in skills_known]
          about: Which of the ten skills that the author advises for everyone are not on the sheet.
          source: CHARACTER GENERATION
          topic: skills
      constraints:
        budget:
          require: CP_budget == 0 or CP <= CP_budget
          message: "{CP} CP are spent, of {CP_budget}"
          source: CHARACTER GENERATION
        lifepath_balance:
          require: >-
            all(count(b.worth == a.worth for b in lifepath)
            == count(b.worth == -a.worth for b in lifepath) for a in lifepath)
          message: Each good event needs a bad one of the same worth, and each bad one a good
          source: CHARACTER GENERATION
        one_event_a_year:
          require: all(count(b.year == a.year for b in lifepath) == 1 for a in lifepath)
          message: Two lifepath events fall in one year
          source: CHARACTER GENERATION
          ruling: The yearly limit counts single events, not pairs.

    encumbrance:
      inputs:
        AR: {type: integer, min: 0}
        locations: {type: integer, min: 0, max: 5, default: 5, about: Not counting the head.}
        specialty_layers: {type: integer, min: 0, default: 0, about: Fireproofing and the like.}
        gear_bulk: {type: integer, min: 0, default: 0, about: Ratings that the referee adds.}
      formulas:
        - formula: bulk = AR + specialty_layers + gear_bulk
          source: ENCUMBRANCE
          ruling: A specialty layer adds to the bulk, but not to the protection.
        - formula: MOV_penalty = EV // 2
          source: ENCUMBRANCE
          topic: movement
    outfit:
      about: Encumbrance where the armour differs from place to place.
      source: ENCUMBRANCE
      topic: encumbrance
      inputs:
        bulks:
          list_of: {type: integer, min: 0}
          about: AR and specialty layers, for each covered location but the head.
      formulas:
        - formula: >-
            EV = max(0, [encumbrance(AR=a, locations=count(b >= a for b in bulks)).EV
            for a in bulks])
          source: ENCUMBRANCE
          ruling: Each thickness is tried with all the places that reach it, and the worst counts.
        - formula: MOV_penalty = EV // 2
          source: ENCUMBRANCE
          topic: movement

    martial_art:
      formulas:
        - formula: bonuses = [punch, kick, block, dodge, throw, hold, escape, choke, sweep, grapple]
          source: DAMAGE RANDOMIZER
        - formula: budget = 10 * DIF
          source: DAMAGE RANDOMIZER
          ruling: >-
            The rule pays only for difficulty above 1, but its example has 20 points at DIF 2, and
            brawling needs 10 at DIF 1. The example holds.
        - formula: spent = sum(b * (b + 1) / 2 for b in bonuses)
          source: DAMAGE RANDOMIZER
        - formula: left = budget - spent
          source: DAMAGE RANDOMIZER
      constraints:
        within_budget:
          require: spent <= budget
          message: "The bonuses cost {spent}, and DIF {DIF} allows {budget}"
          source: DAMAGE RANDOMIZER
        bonus_limit: {require: max(bonuses) <= 4, source: DAMAGE RANDOMIZER}
        difficulty_limit: {require: DIF <= 4, source: DAMAGE RANDOMIZER}
    martial_move:
      modifiers:
        untaught: {when: "art[move] == 0", effects: skill = 0, source: DAMAGE RANDOMIZER}

  notes:
    concepts:
      about: >-
        Choose a look and a past instead of rolling them, and buy the cheap skills that the role
        calls for. The referee says which checks a missing organ affects.
      source: [CHARACTER GENERATION, GORY OPTION]
      topic: character building

examples:
  - {name: Skill 1, rule: skill_cost, inputs: {level: 1}, expect: {points: 1}}
  - {name: Skill 2, rule: skill_cost, inputs: {level: 2}, expect: {points: 3}}
  - {name: Skill 3, rule: skill_cost, inputs: {level: 3}, expect: {points: 6}}
  - {name: Skill 4, rule: skill_cost, inputs: {level: 4}, expect: {points: 10}}
  - {name: Skill 5, rule: skill_cost, inputs: {level: 5}, expect: {points: 15}}
  - {name: Skill 6, rule: skill_cost, inputs: {level: 6}, expect: {points: 21}}
  - {name: Skill 7, rule: skill_cost, inputs: {level: 7}, expect: {points: 28}}
  - {name: Skill 8, rule: skill_cost, inputs: {level: 8}, expect: {points: 36}}
  - {name: Skill 9, rule: skill_cost, inputs: {level: 9}, expect: {points: 45}}
  - {name: Skill 10, rule: skill_cost, inputs: {level: 10}, expect: {points: 55}}
  - name: New legs are paid for as MOV 5
    rule: character
    inputs: Old Veteran
    expect: {MOV.points: 5, MOV.score: 8, attribute_points: 46, skill_points: 105, CP: 79}
  - {name: AR 4 all over, rule: encumbrance, inputs: {AR: 4}, expect: {EV: 1}}
  - {name: AR 5 on three, rule: encumbrance, inputs: {AR: 5, locations: 3}, expect: {EV: 1}}
  - {name: A flak vest, rule: encumbrance, inputs: {AR: 6, locations: 1}, expect: {EV: 1}}
  - {name: AR 3 all over, rule: encumbrance, inputs: {AR: 3}, expect: {EV: 0}}
  - name: Fireproofing over AR 3
    rule: encumbrance
    inputs: {AR: 3, specialty_layers: 1}
    expect: {bulk: 4, EV: 1}
  - {name: A style's punch, rule: martial_art, inputs: {DIF: 2, punch: 3}, expect: {left: 14}}
  - {name: Its kick, rule: martial_art, inputs: {DIF: 2, punch: 3, kick: 3}, expect: {left: 8}}
  - name: Its block and dodge
    rule: martial_art
    inputs: {DIF: 2, punch: 3, kick: 3, block: 2, dodge: 2}
    expect: {left: 2}
  - name: The whole style
    rule: martial_art
    inputs: {DIF: 2, punch: 3, kick: 3, block: 2, dodge: 2, escape: 1, sweep: 1}
    expect: {budget: 20, left: 0}
  - {name: Brawling, rule: martial_art, inputs: Brawling, expect: {spent: 10}}
  - name: Karate cannot throw
    rule: martial_move
    inputs: {art: Karate, level: 4, move: throw}
    expect: {skill: 0, points: 20}
