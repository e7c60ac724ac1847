tables:
  automatic_results:
    about: The totals that settle a roll whatever its target.
    source: Rolling to hit
    topic: task resolution
    ruling: Editions differ on the lowest totals of four dice. These are the Legacy edition's.
    key_label: Dice
    columns:
      success: {label: Succeeds up to}
      failure: {label: Fails from}
      breakage: {label: Breaks from}
    rows:
      3: {success: 5, failure: 16, breakage: 18}
      4: {success: 5, failure: 20, breakage: 23}
  results:
    about: In an attack, Drop and Break are what happens to the attacker's weapon.
    source: Rolling to hit
    topic: task resolution
    key_label: Result
    columns: {multiplier: {label: Damage multiplier}}
    rows:
      Triple: {success: true, multiplier: 3}
      Double: {success: true, multiplier: 2}
      Success: {success: true, multiplier: 1}
      Failure: {success: false, multiplier: 0}
      Drop: {success: false, multiplier: 0}
      Break: {success: false, multiplier: 0}

rules:
  roll_result:
    label: Reading a roll
    about: What a total means. Where several lines fit it, the last of them counts.
    source: Rolling to hit
    topic: task resolution
    show: [result, success]
    inputs:
      dice: {type: integer, min: 3, default: 3, about: How many were rolled.}
      total: {type: integer, about: What the dice show.}
      target: {type: integer, default: 10, about: The attribute with its modifiers.}
    formulas:
      - succeeds_up_to = automatic_results[dice].success
      - fails_from = automatic_results[dice].failure
      - breaks_from = automatic_results[dice].breakage
      - result = if total <= max(succeeds_up_to, target) then "Success" else "Failure"
      - success = results[result].success
    modifiers:
      triple: {when: total == dice, effects: result = "Triple"}
      double: {when: total == dice + 1, effects: result = "Double"}
      failure: {when: total == fails_from, effects: result = "Failure"}
      drop: {when: total > fails_from, effects: result = "Drop"}
      breakage: {when: total >= breaks_from, effects: result = "Break"}

  success_roll:
    about: A roll against ST, DX or IQ.
    source: Rolling to hit
    topic: task resolution
    show: [success, roll, target]
    inputs:
      score: {type: integer, about: The attribute with its modifiers.}
      attribute: {one_of: [ST, DX, IQ], default: DX}
      stunned: {type: boolean, default: false}
      traumatised: {type: boolean, default: false}
    formulas:
      - {formula: state = condition(...), hidden: true}
      - {formula: dice = state.dice, reads: the Dice of "Rolling while hurt"}
      - target = score
      - roll = dice d6
      - formula: result = roll_result(..., total=roll).result
        reads: what the Roll means against the Target
      - formula: success = roll_result(..., total=roll).success
        reads: the Result is Success, Double or Triple
    modifiers:
      DX:
        effects: target + state.DX_modifier
        source: Reactions to injury

examples:
  - name: A stunned leap
    about: Stun takes DX 12 down to 10, so an 11 fails.
    rule: success_roll
    inputs: {score: 12, stunned: true}
    given: {roll: 11}
    expect: {target: 10, success: false}
  - {name: A 16 always fails, rule: success_roll, inputs: {score: 18}, hidden: true,
     odds: {success: {false: 10/216}}}
  - {name: A 5 always succeeds, rule: success_roll, inputs: {score: 2}, hidden: true,
     odds: {success: {true: 10/216}}}
