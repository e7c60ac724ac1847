scales:
  footing:
    about: How a figure stands when its action comes, best first.
    source: Reactions to injury
    topic: fights
    rungs: [READY = 0, STUNNED = 1, PRONE = 2]

tables:
  reactions:
    about: The hits in one turn that stun, and that knock down.
    source: Reactions to injury
    topic: stun
    key_label: Full ST
    rows:
      ..29: {stun: 5, shock: 8}
      30..49: {stun: 9, shock: 16}
      50..: {stun: 15, shock: 25}

rules:
  # Stun, shock and trauma are the house rules' words, used here so that the two line up.
  injury:
    about: >-
      What one turn's hits do to a figure. A shocked figure falls, and an incapacitated one is out
      of the fight.
    source: Reactions to injury
    topic: wounds
    show: [ST_left, stunned, shocked, traumatised, incapacitated]
    inputs:
      ST: {type: integer, min: 1, about: Full ST.}
      hits: {type: integer, min: 0, default: 0, about: "This turn's, after armour, with fatigue."}
      earlier_hits: {type: integer, min: 0, default: 0, about: ST lost in earlier turns.}
    formulas:
      - ST_left = ST - earlier_hits - hits
      - stun_threshold = reactions[ST].stun
      - shock_threshold = reactions[ST].shock
      - stunned = hits >= stun_threshold
      - shocked = hits >= shock_threshold
      - traumatised = ST_left <= 3
      - incapacitated = ST_left <= 0
      - {formula: dead = ST_left < 0, topic: death}

  condition:
    label: Rolling while hurt
    about: >-
      How many dice a figure rolls against an attribute, and what injury takes off its DX. Stun
      lasts to the end of the figure's next action, and trauma for as long as its ST is that low.
    source: Reactions to injury
    topic: wounds
    show: [dice, DX_modifier]
    inputs:
      stunned: {type: boolean, default: false}
      traumatised: {type: boolean, default: false}
    formulas: [dice = 3, DX_modifier = 0]
    modifiers:
      stunned: {effects: DX_modifier -2, topic: stun}
      traumatised: DX_modifier -3

  injury_of:
    source: Reactions to injury
    topic: wounds
    hidden: true
    inputs:
      who: figure
      more: {type: integer, min: 0, default: 0, about: Hits beyond those on the sheet.}
    formulas:
      - hurt = injury(who.ST, who.turn_hits + more, who.earlier_hits)
    returns: hurt

  status_of:
    source: Reactions to injury
    topic: wounds
    hidden: true
    inputs: {who: figure}
    formulas:
      - >-
        status = if injury_of(who).dead then "Dead" else if who.out then "Unconscious" else if
        who.footing >= PRONE then "Prone" else if who.footing == STUNNED then "Stunned" else if
        who.dazed then "Dazed" else if injury_of(who).traumatised then "Traumatised" else "Ready"
      - line = text("{status}, ST {who.ST_left} of {who.ST}")
    returns: line

  end_turn:
    source: Reactions to injury
    topic: wounds
    hidden: true
    inputs: {who: figure}
    formulas:
      - after = with(who, earlier_hits=who.earlier_hits + who.turn_hits, turn_hits=0)
    returns: after

  disarm:
    label: Losing a weapon
    about: >-
      A figure that drops its weapon must spend an action to ready it again. If the weapon breaks,
      that action readies a spare of the same kind, or a dagger if that was its last.
    source: Weapons
    topic: weapons
    assumed: true
    ruling: Figures are taken to carry spare weapons, unless the sheet says otherwise.
    show: [after]
    inputs:
      who: {type: figure, label: Figure}
      mishap: {one_of: [None, Drop, Break], default: Drop}
    formulas:
      - formula: after = if mishap == "None" then who else with(who, weapon_state="Unready")
        label: The sheet
        reads: the figure's sheet, with its weapon Unready
    modifiers:
      Break:
        when: who.last_weapon
        effects: after = with(after, weapon="Dagger")
        hidden: true
    returns: after

  wound:
    label: Marking the sheet
    about: What to write on a figure's sheet when it takes hits.
    source: Reactions to injury
    topic: wounds
    ruling: A figure is stunned or shocked only by the blow that takes the turn's hits that high.
    show: [after]
    inputs:
      victim: figure
      hits: {type: integer, min: 0}
      aim: {one_of: aims, default: Body}
      effect: {type: text, default: None, label: Aimed effect}
    formulas:
      - {formula: was = injury_of(victim), hidden: true}
      - {formula: "now = injury_of(victim, hits)", hidden: true}
      - {formula: footing = victim.footing, about: It only ever gets worse here.}
      - formula: turn_hits = victim.turn_hits + min(hits, max(0, victim.ST_left + 1))
        label: Hits this turn
        reads: those on the sheet + Hits, but stop marking once ST left is below 0
      - formula: after = with(victim, turn_hits=turn_hits, footing=footing)
        label: The sheet
        reads: the victim's sheet, with that Footing, those Hits this turn and any Aimed effect
    returns: after
    modifiers:
      stun:
        when: now.stunned and not was.stunned
        reads: these hits bring the turn's total up to the stun threshold
        effects: footing at least STUNNED
      shock:
        when: now.shocked and not was.shocked
        reads: these hits bring the turn's total up to the shock threshold
        effects: footing at least PRONE
      # The words for these are in the table of aimed effects.
      Leg: {when: effect != "None", effects: footing at least PRONE, assumed: true}
      daze:
        when: effect == "Dazed"
        effects: after = with(after, dazed=true)
        assumed: true
        hidden: true
      knockout:
        when: effect == "Unconscious"
        effects: after = with(after, knocked_out=true)
        assumed: true
        hidden: true
      Weapon arm:
        when: effect != "None"
        effects: after = disarm(after, if effect == "Drops" then "Drop" else "Break")
        assumed: true
        hidden: true
      Shield arm:
        when: effect != "None"
        effects: after = with(after, shield="None")
        assumed: true
        hidden: true

examples:
  - name: Below 0 is dead
    rule: injury
    inputs: {ST: 10, hits: 11}
    expect: {shocked: true, dead: true}
  - name: A giant stays up
    rule: injury
    inputs: {ST: 30, hits: 9}
    expect: {stunned: true, shocked: false}
