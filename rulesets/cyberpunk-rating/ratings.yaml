add:
  scales:
    rating:
      rungs: [ZERO = 1/4, HALF = 1/2, 1, 2, ...]
      label: Damage ratings
      about: Nothing falls below ZERO, which is still a nick.
      source: THE RATING
      topic: damage
    protection:
      rungs: [0, 1, ...]
      label: Armour ratings
      about: Armour has no stages between 1 and none, and nothing below that.
      source: THE RATING
      topic: armour
  tables:
    multiples:
      about: The stages that stand for each multiple of damage or armour.
      key_label: Published rule
      holds: {label: Stages}
      source: THE RATING
      topic: damage
      ruling: Triple and quarter carry on the author's series. Wounds still divide stats.
      rows: {Quarter: -4, Third: -3, Halve: -2, Add Half: +1, Double: +2, Triple: +3}
  rules:
    armour_rating:
      about: Stopping power (SP) as a rating.
      source: THE RATING
      topic: armour
      show: [AR]
      inputs:
        SP: {type: integer, min: 0}
      formulas:
        - formula: AR = round(SP / 3.5)
          label: Armour rating (AR)
          ruling: Only rounding to the nearest takes the author's eight steps of SP to 1 through 8.
    weapon_rating:
      about: Dice of damage as a rating.
      source: THE RATING
      topic: weapons
      show: [WR]
      inputs:
        dice: {type: integer, min: 0, about: The 2 of 2d6+1.}
        die: {one_of: [6, 10], default: 6, about: The 6 of 2d6+1. A weapon with d10s is heavy.}
        ammo: {one_of: ammunition, default: Standard}
        grenade: {type: boolean, default: false}
        add: {type: integer, default: 0, label: Added points, about: The 1 of 2d6+1.}
      formulas:
        - formula: WR = max(0, (if die == 10 then 2 * dice else dice) + round(add / 3.5))
          label: Weapon rating (WR)
          source: [THE RATING, HEAVY WEAPONS]
          ruling: Added points count as armour does, a rating for each 3.5, to the nearest.
      modifiers:
        HEAT:
          when: not grenade
          effects: WR * 3 // 2
          source: HEAVY WEAPONS
          ruling: >-
            The added half is a true half, rounded down, and not one stage. The author wants rockets
            to stand well apart from rifles.
    hit_rating:
      label: Hit point rating
      about: Hit points, or a machine's structural damage points (SDP), as ratings.
      source: THE RATING
      topic: wounds
      show: [ratings]
      inputs:
        points: {type: integer, min: 0}
        structure: {type: boolean, default: false, about: Whether they are a machine's SDP.}
      formulas:
        - ratings = points / (if structure then 5 else 4)
    multiple:
      label: Halving and doubling
      about: Wherever a published rule multiplies damage or armour, move by stages instead.
      source: THE RATING
      topic: damage
      show: [result]
      inputs:
        start: rating
        by: {one_of: multiples}
      formulas:
        - {formula: "result = start + multiples[by] stages", label: Rating}
  notes:
    aims:
      about: >-
        The author reworks character creation and the strength chart, and trades multiplying and
        dividing for ratings. All else stays as published.
      source: [WHY, THE CHANGES]
      topic: task resolution
      hidden: true

examples:
  - {name: SP 4, rule: armour_rating, inputs: {SP: 4}, expect: {AR: 1}, hidden: true}
  - {name: SP 7, rule: armour_rating, inputs: {SP: 7}, expect: {AR: 2}, hidden: true}
  - {name: SP 11, rule: armour_rating, inputs: {SP: 11}, expect: {AR: 3}, hidden: true}
  - {name: SP 14, rule: armour_rating, inputs: {SP: 14}, expect: {AR: 4}}
  - {name: SP 18, rule: armour_rating, inputs: {SP: 18}, expect: {AR: 5}, hidden: true}
  - {name: SP 21, rule: armour_rating, inputs: {SP: 21}, expect: {AR: 6}, hidden: true}
  - {name: SP 25, rule: armour_rating, inputs: {SP: 25}, expect: {AR: 7}, hidden: true}
  - {name: SP 28, rule: armour_rating, inputs: {SP: 28}, expect: {AR: 8}, hidden: true}
  - {name: A .44, rule: weapon_rating, inputs: {dice: 4}, expect: {WR: 4}}
  - {name: Added points count, rule: weapon_rating, inputs: {dice: 2, add: 6}, expect: {WR: 4}}
  - {name: HEAT, rule: weapon_rating, inputs: {dice: 4, die: 10, ammo: HEAT}, expect: {WR: 12}}
  - name: Four hit points
    rule: hit_rating
    inputs: {points: 4}
    expect: {ratings: 1}
    hidden: true
  - name: The SDP that destroys a cyberlimb
    hidden: true
    rule: hit_rating
    inputs: {points: 30, structure: true}
    expect: {ratings: 6}
  - {name: Halving 1, rule: multiple, inputs: {start: 1, by: Halve}, expect: {result: ZERO}}
  - name: Bob's wound by the stated rules alone, without the example's extra stage
    hidden: true
    rule: multiple
    inputs: {start: 2, by: Halve}
    expect: {result: HALF}
    printed: {result: ZERO}
  - name: The chart's myomar punch, by stages
    hidden: true
    rule: multiple
    inputs: {start: 1, by: Double}
    expect: {result: 3}
    printed: {result: 2}
  - name: The chart's punch with rams, by stages
    hidden: true
    rule: multiple
    inputs: {start: 1, by: Triple}
    expect: {result: 4}
    printed: {result: 3}
  - name: The chart's kick with rams, by stages
    hidden: true
    rule: multiple
    inputs: {start: 2, by: Triple}
    expect: {result: 5}
    printed: {result: 6}
  - name: The chart's myomar crush, by stages
    hidden: true
    rule: multiple
    inputs: {start: 2, by: Double}
    expect: {result: 4}
    printed: {result: 3}
  - name: The chart's crush with rams, by stages
    hidden: true
    rule: multiple
    inputs: {start: 2, by: Triple}
    expect: {result: 5}
    printed: {result: 4}
