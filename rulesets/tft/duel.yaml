# The plain one-on-one fight. `skirmish` does all that it does, and more.
rules:
  strike:
    about: One figure's action in a duel, which is a plain attack if it can make one.
    source: Turn sequence
    topic: fights
    hidden: true
    inputs:
      attacker: figure
      defender: figure
      attacker_ST: {type: integer, min: 0, about: What is left.}
      defender_ST: {type: integer, min: 0, about: What is left.}
      attacker_footing: {type: footing, default: READY}
      defender_footing: {type: footing, default: READY}
    formulas:
      - acts = attacker_ST > 0 and attacker_footing < PRONE
      - traumatised = injury(ST=attacker.ST, earlier_hits=attacker.ST - attacker_ST).traumatised
      - >-
          hits = if acts then attack(..., DX=attacker.adjDX, stunned=attacker_footing == STUNNED,
          weapon=attacker.weapon, stops=defender.stops, prone=defender_footing >= PRONE).hits else 0
      - ST_left = max(0, defender_ST - hits)
      - reaction = injury(ST=defender.ST, earlier_hits=defender.ST - defender_ST, hits=hits)
      - inflicted = READY
    modifiers:
      stun: {when: reaction.stunned, effects: inflicted = STUNNED}
      shock: {when: reaction.shocked, effects: inflicted = PRONE}

  duel:
    about: Two figures trade plain blows, a turn to a pass, until one is out or time is up.
    source: Turn sequence
    topic: fights
    hidden: true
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
        assumed: true
        ruling: The higher DX after armour strikes first, and a tie is rolled off each turn.
      - red_ST = max(0, min(red.ST_left, red.ST - red_hits))
      - blue_ST = max(0, min(blue.ST_left, blue.ST - blue_hits))
      - first = if red_first then red else blue
      - second = if red_first then blue else red
      - first_ST = if red_first then red_ST else blue_ST
      - second_ST = if red_first then blue_ST else red_ST
      - first_footing = if red_first then red_footing else blue_footing
      - >-
          opening = strike(attacker=first, defender=second, attacker_ST=first_ST,
          defender_ST=second_ST, attacker_footing=first_footing,
          defender_footing=if red_first then blue_footing else red_footing)
      - second_footing = max(opening.inflicted, if red_first then blue_footing else red_footing)
      - >-
          reply = strike(attacker=second, defender=first, attacker_ST=opening.ST_left,
          defender_ST=first_ST, attacker_footing=second_footing,
          defender_footing=after_acting[first_footing])
      - first_after = max(reply.inflicted, after_acting[first_footing])
      - second_after = after_acting[second_footing]
      - red_left = if red_first then reply.ST_left else opening.ST_left
      - blue_left = if red_first then opening.ST_left else reply.ST_left
      - >-
          winner = if (red_left == 0) == (blue_left == 0) then "Neither" else if blue_left == 0 then
          "Red" else "Blue"
    constraints:
      hand_to_hand:
        require: not any(weapons[red.weapon].missile, weapons[blue.weapon].missile)
        message: a duel is not fought with missile weapons
    repeat:
      until: min(red_left, blue_left) == 0
      at_most: at_most
      next:
        - red_hits = red.ST - red_left
        - blue_hits = blue.ST - blue_left
        - red_footing = if red_first then first_after else second_after
        - blue_footing = if red_first then second_after else first_after

examples:
  - name: A fallen figure gets up and cannot strike
    rule: duel
    hidden: true
    inputs: {red: Swordsman, blue: Brute, red_footing: PRONE, at_most: 1}
    expect: {blue_left: 14}
