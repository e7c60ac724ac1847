rules:
  casting:
    about: A spell's roll, and what its cost does to the caster.
    source: Casting spells
    topic: powers
    show: [success, ST_spent, stunned]
    inputs:
      ST: {type: integer, min: 1, about: Full ST.}
      DX: {type: integer, default: 10, about: With its modifiers.}
      cost: {type: integer, min: 0, default: 1, about: The ST that the spell takes.}
      hits: {type: integer, min: 0, default: 0, about: Already taken this turn.}
      earlier_hits: {type: integer, min: 0, default: 0, about: ST lost in earlier turns.}
      spell:
        one_of: [Missile, Thrown, Creation]
        default: Missile
        about: A missile does damage, a thrown spell acts on its target, a creation makes something.
      already_stunned: {type: boolean, default: false, about: Since the caster's last action.}
    formulas:
      - {formula: "before = injury(...)", hidden: true}
      - {formula: able = not before.incapacitated, reads: the caster is not incapacitated}
      - fatigue = cost
      - formula: when_rolling = injury(...)
        reads: the caster's "Injury" before the Fatigue
        assumed: true
        ruling: The cost is paid after the roll.
      - stunned = when_rolling.stunned
      - formula: attempt = success_roll(..., score=DX, traumatised=when_rolling.traumatised)
        reads: a "Success roll" against DX, stunned or traumatised as the caster is When rolling
      - success = able and attempt.success
      - formula: cheap_miss = spell != "Missile" and attempt.result == "Failure"
        reads: a thrown or creation spell is a plain Failure, and not a Drop or a Break
      - ST_spent = fatigue
      - formula: caster = injury(..., hits=hits + ST_spent)
        reads: the caster's "Injury", with the ST spent added to this turn's Hits
    modifiers:
      already_stunned: {effects: stunned = true, topic: stun}
      cheap_miss: ST_spent at most 1
    constraints:
      conscious:
        {require: able, reads: the caster must be Able, message: the caster is in no state to cast}
      affordable:
        require: before.ST_left >= fatigue
        reads: the caster has at least as much ST left as the Fatigue
        message: a spell may not take its caster below ST 0

  figure_casting:
    label: Casting from a sheet
    about: Read these off the caster's sheet, and then follow "Casting".
    source: Casting spells
    topic: powers
    show: [success, ST_spent, ST_left]
    inputs_from: casting
    inputs:
      caster: figure
      DX_modifier: {type: integer, default: 0, about: For range and the like.}
    formulas:
      - {formula: ST = caster.ST, section: From the sheet}
      - {formula: DX = caster.adjDX + DX_modifier, section: From the sheet}
      - {formula: hits = caster.turn_hits, section: From the sheet}
      - {formula: earlier_hits = caster.earlier_hits, section: From the sheet}
      - {formula: already_stunned = caster.footing == STUNNED, section: From the sheet}
      - {formula: cast = casting(...), hidden: true}
      - {formula: awake = not caster.out, hidden: true}
      - {formula: success = cast.success and awake, reads: as in "Casting", section: Outcome}
      - {formula: ST_spent = cast.ST_spent, reads: as in "Casting", section: Outcome}
      - formula: ST_left = cast.caster.ST_left
        reads: the caster's ST left − ST spent
        section: Outcome
    constraints:
      awake: {require: awake, reads: the caster is able to act, message: the caster cannot act}

examples:
  - name: A missed creation
    about: Nothing appears, and the caster loses only 1 ST.
    rule: casting
    inputs: {ST: 10, DX: 12, cost: 4, spell: Creation}
    given: {attempt.roll: 13}
    expect: {success: false, ST_spent: 1, caster.ST_left: 9}
  - {name: A fumbled spell costs it all, rule: casting, hidden: true,
     inputs: {ST: 10, cost: 4, spell: Thrown}, given: {attempt.roll: 17}, expect: {ST_spent: 4}}
  - {name: A spell too great, rule: casting, hidden: true,
     inputs: {ST: 9, cost: 10}, expect: {fatigue: 10}, violations: [affordable]}
