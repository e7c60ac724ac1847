rules:
  wounds:
    about: What is left of a character after damage, and what comes back at the end of a Round.
    source: [TAKING DAMAGE, COMBAT]
    topic: wounds
    inputs:
      character: {type: character, about: Who is hurt.}
      normal_damage: {type: integer, min: 0, default: 0, about: Hits lost to ordinary attacks.}
      killing_damage: {type: integer, min: 0, default: 0, about: Hits lost to killing attacks.}
      fatal: {type: boolean, default: false, about: Whether the referee rules that 0 Hits is death.}
    formulas:
      - formula: hits_left = max(0, character.Hits - normal_damage - killing_damage)
        source: TAKING DAMAGE
        ruling: Hits stop at 0, and damage beyond that is lost.
      - formula: out = hits_left == 0
        source: TAKING DAMAGE
      - formula: dead = out and fatal
        source: TAKING DAMAGE
        topic: death
      - formula: >-
          recovered = min(character.recovery, max(0, character.Hits - killing_damage) - hits_left)
        source: COMBAT
        topic: recovery
        ruling: >-
          The lethal attacks that do not heal are the killing ones. Their damage is kept apart and
          the rest still comes back, even to someone who is knocked out.
      - formula: hits_next_round = hits_left + recovered
        source: COMBAT
        topic: recovery
    modifiers:
      dead: {effects: recovered = 0, source: TAKING DAMAGE, topic: death}

examples:
  - name: Bruises fade and bullet holes stay
    rule: wounds
    inputs: {character: Action Kid, normal_damage: 10, killing_damage: 8}
    expect: {hits_left: 17, recovered: 10, hits_next_round: 27}
