remove:
  - tables.reactions

change:
  scales:
    footing:
      rungs: [READY = 0, STUNNED = 1, PRONE = 2, SHOCKED = 3]
      source: STUN, SHOCK and TRAUMA
  rules:
    injury:
      formulas:
        - formula: stun_threshold = 5 + spare_ST // 4
          source: STUN, SHOCK and TRAUMA
        - formula: shock_threshold = 8 + spare_ST // 2
          source: STUN, SHOCK and TRAUMA
        - formula: dead = false
          hidden: true
          source: DEATH vs INCAP
          ruling: >-
            Neither wounds nor fatigue kill, whatever the section on psionics says. Only a Killing
            Blow does.
    condition:
      modifiers:
        traumatised:
          effects: dice +1
          source: "STUN, SHOCK and TRAUMA"
          ruling: >-
            The die replaces the published -3 DX. It goes on attribute rolls, not on damage, for as
            long as ST is 3 or less.
    wound:
      modifiers:
        shock:
          when: now.loses_action and not was.loses_action
          reads: these hits bring the turn's total up to the shock threshold
          effects: footing at least SHOCKED
          about: The figure loses its next action, and must then spend another to get up.
          source: STUN, SHOCK and TRAUMA
    disarm:
      inputs:
        mishap: {one_of: [None, Drop, Break, Jam, Gun break], default: Drop}

add:
  rules:
    status_of:
      modifiers:
        shocked: {when: who.footing == SHOCKED, effects: status = "Shocked"}
        out: {when: who.out, effects: status = if who.killed then "Dead" else "INCAP"}

    injury:
      formulas:
        - formula: spare_ST = max(0, ST - 12)
          source: STUN, SHOCK and TRAUMA
          ruling: High ST raises the two thresholds. It is counted from full ST, and rounds down.
        - formula: loses_action = shocked
          source: STUN, SHOCK and TRAUMA
          ruling: >-
            A shocked figure is stunned too. Losing the action lifts both, but leaves it prone.

    fate:
      about: >-
        What becomes of a figure who is INCAP. A Killing Blow takes the killer's next action and
        needs no roll, so the victim's friends each have one action in which to stop it.
      source: DEATH vs INCAP
      topic: death
      show: [outcome]
      inputs:
        deadly_foe: {type: boolean, default: false}
        to_the_death: {type: boolean, default: false, about: Whether a side said so beforehand.}
        killing_blow: {type: boolean, default: false, about: Whether a foe sets about one.}
        prevented: {type: boolean, default: false, about: Whether friends stop it in one action.}
        luck: {type: boolean, default: false, about: Whether a point of Luck is spent on it.}
        side_wins: {type: boolean, default: true}
      formulas:
        - deadly = deadly_foe or to_the_death
        - formula: dead = deadly and killing_blow and not prevented
          ruling: A Killing Blow takes one action and needs no roll.
        - outcome = if side_wins then "Revived" else "Captured"
      modifiers:
        luck: {effects: dead = false, source: Luck, topic: luck}
        dead: outcome = "Dead"

    morale:
      about: If the referee wishes, each friend who sees a Killing Blow must roll IQ or be hurt.
      source: DEATH vs INCAP
      topic: death
      show: [hits]
      inputs:
        IQ: integer
        traumatised: {type: boolean, default: false}
        reroll: {one_of: [Nothing, Failure, Success], default: Nothing, section: Luck}
        adjust: {type: integer, default: 0, section: Luck}
      formulas:
        - formula: attempt = success_roll(..., score=IQ, attribute="IQ")
          reads: a "Success roll" against IQ
        - formula: hits = if attempt.success then 0 else 1
          ruling: A wound is one hit.

    disarm:
      modifiers:
        Jam: {effects: 'after = with(after, weapon_state="Jammed")', hidden: true, source: Guns}
        Gun break:
          effects: after = with(after, gun="None", load="Solid shot", both_barrels=false)
          hidden: true
          source: Guns

  notes:
    captivity:
      about: The referee warns of deadly foes, and decides how captives are ransomed or get away.
      source: DEATH vs INCAP
      topic: death

examples:
  - name: Five hits stun
    hidden: true
    rule: injury
    inputs: {ST: 12, hits: 5}
    expect: {stunned: true, shocked: false}
  - name: Eight hits shock
    hidden: true
    rule: injury
    inputs: {ST: 12, hits: 8}
    expect: {shocked: true, loses_action: true, traumatised: false}
  - name: ST 16 raises both thresholds
    rule: injury
    inputs: {ST: 16, hits: 13}
    expect: {stun_threshold: 6, shock_threshold: 10, ST_left: 3, traumatised: true}
  - name: ST 0 is INCAP
    hidden: true
    rule: injury
    inputs: {ST: 10, hits: 10}
    expect: {incapacitated: true}
  - name: Stun costs DX and trauma adds a die
    rule: condition
    inputs: {stunned: true, traumatised: true}
    expect: {DX_modifier: -2, dice: 4}
  - name: A deadly foe finishes the job
    rule: fate
    inputs: {deadly_foe: true, killing_blow: true}
    expect: {outcome: Dead}
  - name: Even odds of losing heart
    hidden: true
    rule: morale
    inputs: {IQ: 10}
    odds:
      hits: {1: 1/2}
