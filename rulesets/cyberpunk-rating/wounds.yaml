change:
  rules:
    wounds:
      formulas:
        - formula: capacity = inherited + 4 * extra
          source: THE RATING
        - formula: total = taken + stun_taken
          source: A FEW FIXES
        - formula: level = 10 * (inherited - 1) // (10 + max(0, extra)) + 1
          source: THE RATING
          ruling: >-
            The author asks only for a good spread. Extra ratings lengthen levels at even intervals,
            starting with Light. With fewer ratings, the track just ends sooner.

add:
  rules:
    wounds:
      inputs:
        stun_taken: {type: integer, min: 0, default: 0, about: Further pips that are not lethal.}
      formulas:
        - formula: extra = extra_ratings[BODY]
          unit: ratings
          source: THE RATING
    bleeding:
      about: Rounds of blood loss after a failed check, until help or death comes.
      source: BLEEDERS
      topic: wounds
      inputs:
        BODY: {type: integer, min: 0, default: 6}
        taken: {type: integer, min: 0, about: Pips lost when the round starts.}
        rounds: {type: integer, min: 1, default: 10, about: How long until someone stabilises it.}
      formulas:
        - formula: wound = wounds(BODY=BODY, taken=taken + 1)
          source: BLEEDERS
          ruling: One pip a round, however many wounds bleed.
        - formula: death_roll = d10
          source: BLEEDERS
          topic: death
        - formula: dies = wound.dead or death_roll > wound.death_target
          source: BLEEDERS
          topic: death
      repeat:
        until: dies
        next: [taken = wound.total]
        at_most: rounds
        source: BLEEDERS
  notes:
    bruises:
      about: >-
        The referee may let blunt wounds heal sooner and more cleanly, and may let heavy stun damage
        turn blunt or lethal. The author gives no figures.
      source: CALLED SHOTS
      topic: recovery

examples:
  - {name: Good BODY, rule: wounds, inputs: {BODY: 8, taken: 8}, expect: {extra: 1, state: Light}}
  - {name: Very good BODY, rule: wounds, inputs: {BODY: 10, taken: 0}, expect: {capacity: 48}}
  - name: Stun adds to other damage
    rule: wounds
    inputs: {taken: 4, stun_taken: 8}
    expect: {state: Critical}
  - name: Three rounds bleed a critical wound into a mortal one
    rule: bleeding
    inputs: {taken: 10, rounds: 3}
    expect: {wound.total: 13}
    odds: {dies: {true: 2/5}}
