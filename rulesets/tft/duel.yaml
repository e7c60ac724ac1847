scales:
  footing:
    about: How a figure stands when its action comes, best first.
    source: Reactions to injury
    topic: fights
    rungs: [READY = 0, STUNNED = 1, PRONE = 2]

tables:
  after_acting:
    about: A figure's footing once its action has passed.
    source: Reactions to injury
    topic: fights
    ruling: >-
      An unverified assumption. A fallen figure spends an action getting up, and is no easier to hit
      meanwhile.
    rows: {READY: READY, STUNNED: READY, PRONE: READY}

rules:
  strike:
    about: One figure's action in a duel, which is a plain attack if it can make one.
    source: Turn sequence
    topic: fights
    inputs:
      attacker: figure
      defender: figure
      attacker_ST: {type: integer, min: 0, about: What is left.}
      defender_ST: {type: integer, min: 0, about: What is left.}
      attacker_footing: {type: footing, default: READY}
    formulas:
      - formula: acts = attacker_ST > 0 and attacker_footing < PRONE
        source: Reactions to injury
      - formula: >-
          traumatised = injury(ST=attacker.ST, earlier_hits=attacker.ST - attacker_ST).traumatised
        source: Reactions to injury
      - formula: >-
          hits = if acts then attack(DX=attacker.adjDX, stunned=attacker_footing == STUNNED,
          traumatised=traumatised, weapon=attacker.weapon, stops=defender.stops).hits else 0
        source: Rolling to hit
      - formula: ST_left = max(0, defender_ST - hits)
        source: Reactions to injury
      - formula: >-
          reaction = injury(ST=defender.ST, earlier_hits=defender.ST - defender_ST, hits=hits)
        source: Reactions to injury
      - formula: inflicted = READY
        source: Reactions to injury
    modifiers:
      stun: {when: reaction.stunned, effects: inflicted = STUNNED, source: Reactions to injury}
      shock: {when: reaction.shocked, effects: inflicted = PRONE, source: Reactions to injury}

  duel:
    about: Two figures trade plain blows, a turn to a pass, until one is out or time is up.
    source: Turn sequence
    topic: fights
    inputs:
      red: {type: figure, default: Swordsman}
      blue: {type: figure, default: Brute}
      at_most: {type: integer, min: 1, default: 12, about: Turns before the fight is called off.}
      red_hits: {type: integer, min: 0, default: 0, about: ST lost so far.}
      blue_hits: {type: integer, min: 0, default: 0, about: ST lost so far.}
      red_footing: {type: footing, default: READY}
      blue_footing: {type: footing, default: READY}
    formulas:
      - formula: red_first = if red.adjDX == blue.adjDX then d2 == 1 else red.adjDX > blue.adjDX
        source: Turn sequence
        ruling: >-
          An unverified assumption. The higher DX after armour strikes first, injuries aside, and a
          tie is rolled off each turn.
      - formula: red_ST = max(0, red.ST - red_hits)
        source: Turn sequence
      - formula: blue_ST = max(0, blue.ST - blue_hits)
        source: Turn sequence
      - formula: first = if red_first then red else blue
        source: Turn sequence
      - formula: second = if red_first then blue else red
        source: Turn sequence
      - formula: first_ST = if red_first then red_ST else blue_ST
        source: Turn sequence
      - formula: second_ST = if red_first then blue_ST else red_ST
        source: Turn sequence
      - formula: first_footing = if red_first then red_footing else blue_footing
        source: Turn sequence
      - formula: >-
          opening = strike(attacker=first, defender=second, attacker_ST=first_ST,
          defender_ST=second_ST, attacker_footing=first_footing)
        source: Turn sequence
      - formula: >-
          second_footing = max(opening.inflicted, if red_first then blue_footing else red_footing)
        source: Turn sequence
      - formula: >-
          reply = strike(attacker=second, defender=first, attacker_ST=opening.ST_left,
          defender_ST=first_ST, attacker_footing=second_footing)
        source: Turn sequence
      - formula: first_after = max(reply.inflicted, after_acting[first_footing])
        source: Turn sequence
      - formula: second_after = after_acting[second_footing]
        source: Turn sequence
      - formula: red_left = if red_first then reply.ST_left else opening.ST_left
        source: Turn sequence
      - formula: blue_left = if red_first then opening.ST_left else reply.ST_left
        source: Turn sequence
      - formula: >-
          winner = if (red_left == 0) == (blue_left == 0) then "Neither" else if blue_left == 0 then
          "Red" else "Blue"
        source: Turn sequence
    constraints:
      hand_to_hand:
        require: not any(weapons[red.weapon].missile, weapons[blue.weapon].missile)
        message: a duel is not fought with missile weapons
        source: Turn sequence
    repeat:
      until: min(red_left, blue_left) == 0
      at_most: at_most
      next:
        - red_hits = red.ST - red_left
        - blue_hits = blue.ST - blue_left
        - red_footing = if red_first then first_after else second_after
        - blue_footing = if red_first then second_after else first_after
      source: Turn sequence

examples:
  - name: A fallen figure gets up and cannot strike
    rule: duel
    inputs: {red: Swordsman, blue: Brute, red_footing: PRONE, at_most: 1}
    expect: {blue_left: 14}
