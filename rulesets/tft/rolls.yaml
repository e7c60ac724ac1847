tables:
  automatic_results:
    about: By number of dice, the totals that settle a roll whatever its target.
    source: Rolling to hit
    topic: task resolution
    ruling: Editions differ on the lowest totals of four dice. These are the Legacy edition's.
    rows:
      3: {success: 5, failure: 16, breakage: 18}
      4: {success: 5, failure: 20, breakage: 23}
  results:
    about: Whether each result succeeds, and what it multiplies damage by.
    source: Rolling to hit
    topic: task resolution
    rows:
      Triple: {success: true, multiplier: 3}
      Double: {success: true, multiplier: 2}
      Success: {success: true, multiplier: 1}
      Failure: {success: false, multiplier: 0}
      Drop: {success: false, multiplier: 0}
      Break: {success: false, multiplier: 0}

rules:
  roll_result:
    about: What a total means, on so many dice against a target.
    source: Rolling to hit
    topic: task resolution
    inputs:
      dice: {type: integer, min: 3, default: 3}
      total: {type: integer, about: What the dice show.}
      target: {type: integer, default: 10, about: The adjusted attribute.}
    formulas:
      - formula: succeeds_up_to = automatic_results[dice].success
        source: Rolling to hit
      - formula: fails_from = automatic_results[dice].failure
        source: Rolling to hit
      - formula: breaks_from = automatic_results[dice].breakage
        source: Rolling to hit
      - formula: result = if total <= max(succeeds_up_to, target) then "Success" else "Failure"
        source: Rolling to hit
      - formula: success = results[result].success
        source: Rolling to hit
    modifiers:
      triple: {when: total == dice, effects: result = "Triple", source: Rolling to hit}
      double: {when: total == dice + 1, effects: result = "Double", source: Rolling to hit}
      failure: {when: total == fails_from, effects: result = "Failure", source: Rolling to hit}
      drop: {when: total > fails_from, effects: result = "Drop", source: Rolling to hit}
      breakage: {when: total >= breaks_from, effects: result = "Break", source: Rolling to hit}

  success_roll:
    about: A roll against ST, DX or IQ.
    source: Rolling to hit
    topic: task resolution
    inputs:
      score: {type: integer, about: The attribute with its modifiers.}
      attribute: {one_of: [ST, DX, IQ], default: DX}
      stunned: {type: boolean, default: false}
      traumatised: {type: boolean, default: false}
    formulas:
      - formula: state = condition(stunned=stunned, traumatised=traumatised)
        source: Rolling to hit
      - formula: dice = state.dice
        source: Rolling to hit
      - formula: target = score
        source: Rolling to hit
      - formula: roll = dice d6
        source: Rolling to hit
      - formula: success = roll_result(dice=dice, total=roll, target=target).success
        source: Rolling to hit
    modifiers:
      DX: {effects: target + state.DX_modifier, source: Reactions to injury}

examples:
  - name: A 16 always fails
    rule: success_roll
    inputs: {score: 18}
    odds:
      success: {false: 10/216}
  - name: A 5 always succeeds
    rule: success_roll
    inputs: {score: 2}
    odds:
      success: {true: 10/216}
