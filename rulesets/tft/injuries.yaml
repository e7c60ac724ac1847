tables:
  reactions:
    about: By full ST, the hits in one turn that stun and that knock down.
    source: Reactions to injury
    topic: stun
    rows:
      ..29: {stun: 5, shock: 8}
      30..49: {stun: 9, shock: 16}
      50..: {stun: 15, shock: 25}

rules:
  injury:
    about: What one turn's hits do to a figure.
    source: Reactions to injury
    topic: wounds
    ruling: Stun, shock and trauma are the house rules' words, used here so that the two line up.
    inputs:
      ST: {type: integer, min: 1, about: Full ST.}
      hits: {type: integer, min: 0, default: 0, about: "This turn's, after armour, with fatigue."}
      earlier_hits: {type: integer, min: 0, default: 0, about: ST lost in earlier turns.}
    formulas:
      - formula: ST_left = ST - earlier_hits - hits
        source: Reactions to injury
      - formula: stun_threshold = reactions[ST].stun
        source: Reactions to injury
      - formula: shock_threshold = reactions[ST].shock
        source: Reactions to injury
      - formula: stunned = hits >= stun_threshold
        source: Reactions to injury
      - formula: shocked = hits >= shock_threshold
        source: Reactions to injury
        about: Whether the figure falls.
      - formula: traumatised = ST_left <= 3
        source: Reactions to injury
      - formula: incapacitated = ST_left <= 0
        source: Reactions to injury
      - formula: dead = ST_left < 0
        source: Reactions to injury
        topic: death

  condition:
    about: What injury does to a figure's attribute rolls.
    source: Reactions to injury
    topic: wounds
    inputs:
      stunned: {type: boolean, default: false}
      traumatised: {type: boolean, default: false}
    formulas:
      - formula: dice = 3
        source: Reactions to injury
      - formula: DX_modifier = 0
        source: Reactions to injury
    modifiers:
      stunned: {effects: DX_modifier -2, source: Reactions to injury, topic: stun}
      traumatised: {effects: DX_modifier -3, source: Reactions to injury}

  casting:
    about: A spell's roll, and what its cost does to the caster.
    source: Casting spells
    topic: powers
    inputs:
      ST: {type: integer, min: 1, about: Full ST.}
      DX: {type: integer, default: 10}
      cost: {type: integer, min: 0, about: The ST that the spell takes.}
      hits: {type: integer, min: 0, default: 0, about: Hits already taken this turn.}
      earlier_hits: {type: integer, min: 0, default: 0, about: ST lost in earlier turns.}
    formulas:
      - formula: fatigue = cost
        source: Casting spells
      - formula: caster = injury(ST=ST, earlier_hits=earlier_hits, hits=hits + fatigue)
        source: Casting spells
      - formula: when_rolling = injury(ST=ST, earlier_hits=earlier_hits, hits=hits)
        source: Casting spells
        ruling: An assumption. The cost is paid after the roll, and in full even if the roll fails.
      - formula: stunned = when_rolling.stunned
        source: Casting spells
      - formula: >-
          attempt = success_roll(score=DX, stunned=stunned, traumatised=when_rolling.traumatised)
        source: Casting spells
      - formula: success = attempt.success
        source: Casting spells
    constraints:
      affordable:
        require: caster.ST_left >= 0
        message: a spell may not take its caster below ST 0
        source: Casting spells

examples:
  - name: Below 0 is dead
    rule: injury
    inputs: {ST: 10, hits: 11}
    expect: {shocked: true, dead: true}
  - name: A giant stays up
    rule: injury
    inputs: {ST: 30, hits: 9}
    expect: {stunned: true, shocked: false}
  - name: A spell too great
    rule: casting
    inputs: {ST: 9, cost: 10}
    expect: {fatigue: 10}
    violations: [affordable]
