rules:
  figure_attack:
    label: One figure attacks another
    about: Read these off the two sheets, follow "The attack", and mark the defender's sheet.
    source: Rolling to hit
    topic: to-hit
    show: [result, rolled, needed, damage, hits, defender_state]
    inputs_from: attack
    inputs:
      attacker: figure
      defender: figure
      last_of_turn: {type: boolean, default: false, hidden: true, about: File the hits at once.}
    formulas:
      - {formula: DX = attacker.adjDX, section: From the sheets}
      - {formula: weapon = attacker.weapon, section: From the sheets}
      - {formula: stunned = attacker.footing == STUNNED, section: From the sheets}
      - formula: traumatised = injury_of(attacker).traumatised
        reads: the attacker is traumatised, by "Injury"
        section: From the sheets
      - {formula: stops = defender.stops, label: Hits stopped, section: From the sheets}
      - formula: prone = defender.footing >= PRONE or defender.out
        reads: the defender is prone or unconscious
        section: From the sheets
      - {formula: target_ST = defender.ST, hidden: true}
      - {formula: earlier_hits = defender.earlier_hits, hidden: true}
      - {formula: turn_hits = defender.turn_hits, hidden: true}
      - formula: >-
          able = not attacker.out and attacker.footing < PRONE and attacker.weapon_state == "Ready"
        hidden: true
      - {formula: swing = attack(...), label: Attack, hidden: true}
      - {formula: rolled = swing.attack_roll, reads: the Attack roll, section: Outcome}
      - {formula: needed = swing.adjDX, reads: the DX to hit, section: Outcome}
      - formula: result = if able then swing.result else "Failure"
        reads: the attack's Result
        section: Outcome
      - {formula: hit = able and swing.hit, hidden: true}
      - {formula: damage = if able then swing.damage else 0, reads: the attack's Damage,
         section: Outcome}
      - {formula: hits = if able then swing.hits else 0, reads: the attack's Hits, section: Outcome}
      - formula: >-
          after = wound(defender, hits, aim, if able then swing.aimed_effect else "None")
        hidden: true
      - formula: >-
          mishap = if result == "Drop" then "Drop" else if result == "Break" then "Break" else
          "None"
        hidden: true
      - formula: turn_total = after.turn_hits
        reads: the Hits this turn that the defender's sheet now shows
        section: Outcome
      - formula: defender_state = status_of(after)
        reads: as "Marking the sheet" leaves it
        section: Outcome
    modifiers:
      last_of_turn: {effects: after = end_turn(after), hidden: true}
    constraints:
      able:
        require: able
        reads: the attacker is conscious and on its feet, with its weapon ready
        message: the attacker must be conscious and on its feet, with its weapon ready

examples:
  - name: The Swordsman cuts at the Duellist
    about: >-
      He needs his DX of 12 or less on three dice, and rolls 9. His broadsword's two dice show 8.
      Her leather and shield stop 3, and the other 5 are enough to stun her.
    rule: figure_attack
    inputs: {attacker: Swordsman, defender: Duellist}
    given: {swing.attack_roll: 9, swing.damage_roll: 8}
    expect: {result: Success, damage: 8, hits: 5, defender_state: "Stunned, ST 4 of 9"}
