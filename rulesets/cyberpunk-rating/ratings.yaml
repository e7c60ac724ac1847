add:
  scales:
    rating:
      rungs: [ZERO = 1/4, HALF = 1/2, 1, 2, ...]
      about: Damage. ZERO is still a nick.
      source: THE RATING
      topic: damage
    protection:
      rungs: [0, 1, ...]
      about: Armour, which has no stages between 1 and none.
      source: THE RATING
      topic: armour
  tables:
    multiples:
      about: The stages that stand for each multiple of damage or armour.
      source: THE RATING
      topic: damage
      ruling: Triple and quarter carry on the author's series. Wounds still divide stats.
      rows: {Quarter: -4, Third: -3, Halve: -2, Add Half: 1, Double: 2, Triple: 3}
  rules:
    armour_rating:
      about: SP as a rating.
      source: THE RATING
      topic: armour
      inputs:
        SP: {type: integer, min: 0}
      formulas:
        - formula: AR = round(SP / 3.5)
          source: THE RATING
          ruling: Only rounding to the nearest takes the author's eight steps of SP to 1 through 8.
    weapon_rating:
      about: Dice of damage as a rating.
      source: THE RATING
      topic: weapons
      inputs:
        dice: {type: integer, min: 0}
        die: {one_of: [6, 10], default: 6}
        ammo: {one_of: ammunition, default: Standard}
        grenade: {type: boolean, default: false}
      formulas:
        - formula: WR = if die == 10 then 2 * dice else dice
          source: [THE RATING, HEAVY WEAPONS]
          ruling: Points added to the dice are dropped.
      modifiers:
        HEAT:
          when: not grenade
          effects: WR * 3 // 2
          source: HEAVY WEAPONS
          ruling: >-
            The added half is a true half, rounded down, and not one stage. The author wants rockets
            to stand well apart from rifles.
    hit_rating:
      about: Hit points or SDP as ratings.
      source: THE RATING
      topic: wounds
      inputs:
        points: {type: integer, min: 0}
        structure: {type: boolean, default: false}
      formulas:
        - formula: ratings = points / (if structure then 5 else 4)
          source: THE RATING
    multiple:
      about: A published multiple of damage, done in stages.
      source: THE RATING
      topic: damage
      inputs:
        start: rating
        by: {one_of: multiples}
      formulas:
        - formula: result = start + multiples[by] stages
          source: THE RATING

examples:
  - {name: SP 4, rule: armour_rating, inputs: {SP: 4}, expect: {AR: 1}}
  - {name: SP 7, rule: armour_rating, inputs: {SP: 7}, expect: {AR: 2}}
  - {name: SP 11, rule: armour_rating, inputs: {SP: 11}, expect: {AR: 3}}
  - {name: SP 14, rule: armour_rating, inputs: {SP: 14}, expect: {AR: 4}}
  - {name: SP 18, rule: armour_rating, inputs: {SP: 18}, expect: {AR: 5}}
  - {name: SP 21, rule: armour_rating, inputs: {SP: 21}, expect: {AR: 6}}
  - {name: SP 25, rule: armour_rating, inputs: {SP: 25}, expect: {AR: 7}}
  - {name: SP 28, rule: armour_rating, inputs: {SP: 28}, expect: {AR: 8}}
  - {name: A .44, rule: weapon_rating, inputs: {dice: 4}, expect: {WR: 4}}
  - {name: HEAT, rule: weapon_rating, inputs: {dice: 4, die: 10, ammo: HEAT}, expect: {WR: 12}}
  - {name: Four hit points, rule: hit_rating, inputs: {points: 4}, expect: {ratings: 1}}
  - name: The SDP that destroys a cyberlimb
    rule: hit_rating
    inputs: {points: 30, structure: true}
    expect: {ratings: 6}
  - {name: Halving 1, rule: multiple, inputs: {start: 1, by: Halve}, expect: {result: ZERO}}
  - name: Bob's wound by the stated rules alone, without the example's extra stage
    rule: multiple
    inputs: {start: 2, by: Halve}
    expect: {result: HALF}
    printed: {result: ZERO}
  - name: The chart's myomar punch, by stages
    rule: multiple
    inputs: {start: 1, by: Double}
    expect: {result: 3}
    printed: {result: 2}
  - name: The chart's punch with rams, by stages
    rule: multiple
    inputs: {start: 1, by: Triple}
    expect: {result: 4}
    printed: {result: 3}
  - name: The chart's kick with rams, by stages
    rule: multiple
    inputs: {start: 2, by: Triple}
    expect: {result: 5}
    printed: {result: 6}
  - name: The chart's myomar crush, by stages
    rule: multiple
    inputs: {start: 2, by: Double}
    expect: {result: 4}
    printed: {result: 3}
  - name: The chart's crush with rams, by stages
    rule: multiple
    inputs: {start: 2, by: Triple}
    expect: {result: 5}
    printed: {result: 4}
