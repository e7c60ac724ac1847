remove:
  - rules.encumbrance.inputs.armour
  - rules.garment.formulas.EV

change:
  rules:
    encumbrance:
      about: How much one thickness of armour slows its wearer. EV comes off REF.
      hidden: false
      show: [EV, MOV_penalty]
      formulas:
        - formula: >-
            EV = if locations == 0 then max(0, gear_bulk - 5)
            else max(0, bulk - 5 + (locations - 1) // 2)
          reads: >-
            Bulk − 5 on one or two locations, Bulk − 4 on three or four, Bulk − 3 on five, and Gear
            bulk − 5 on none; but at least 0
          source: Encumbrance formula
          assumed: true
          ruling: >-
            The author gives four cases and no formula. This one fits them all, with a point for
            each rating and for every two further locations. Gear alone counts as one location.

add:
  rules:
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
        - {formula: MOV_penalty = EV // 2, label: MOV penalty, source: ENCUMBRANCE, topic: movement}
    outfit:
      label: Mixed armour
      about: Encumbrance where the armour differs from place to place.
      source: ENCUMBRANCE
      topic: encumbrance
      show: [EV, MOV_penalty]
      inputs:
        bulks:
          list_of: {type: integer, min: 0}
          about: AR and specialty layers, for each covered location but the head.
        gear_bulk: {type: integer, min: 0, default: 0, about: Ratings that the referee adds.}
      formulas:
        - formula: >-
            EV = max(encumbrance(..., AR=0, locations=0).EV,
            [encumbrance(..., AR=a, locations=count(b >= a for b in bulks)).EV for a in bulks])
          label: Encumbrance (EV)
          reads: >-
            the worst EV that you find by trying each bulk as the AR, with the number of locations
            that have that bulk or more; with no armour, the EV for 0 locations
          source: Encumbrance formula
          assumed: true
          ruling: Each thickness is tried with all the places that reach it, and the worst counts.
        - {formula: MOV_penalty = EV // 2, label: MOV penalty, topic: movement}

examples:
  - {name: AR 4 all over, rule: encumbrance, inputs: {AR: 4}, expect: {EV: 1}}
  - name: AR 5 on three
    rule: encumbrance
    inputs: {AR: 5, locations: 3}
    expect: {EV: 1}
    hidden: true
  - {name: A flak vest, rule: encumbrance, inputs: {AR: 6, locations: 1}, expect: {EV: 1}}
  - {name: AR 3 all over, rule: encumbrance, inputs: {AR: 3}, expect: {EV: 0}, hidden: true}
  - name: Fireproofing over AR 3
    hidden: true
    rule: encumbrance
    inputs: {AR: 3, specialty_layers: 1}
    expect: {bulk: 4, EV: 1}
  - name: A heavy load with no armour
    hidden: true
    rule: encumbrance
    inputs: {AR: 0, locations: 0, gear_bulk: 8}
    expect: {EV: 3}
  - name: Bob's coat and vest
    about: AR 6 on one location gives 1, and so does AR 4 or more on five. They do not add up.
    rule: outfit
    inputs: {bulks: [6, 4, 4, 4, 4]}
    expect: {EV: 1, MOV_penalty: 0}
