constants:
  - {formula: PHASE_SECONDS = 3, label: Seconds in a Phase, source: COMBAT, topic: initiative}
  - {formula: PHASES_PER_ROUND = 4, label: Phases in a Round, source: COMBAT, topic: initiative}

tables:
  actions:
    about: A change to Evasion holds from the action until the end of the Phase.
    source: ACTIONS
    topic: actions
    ruling: >-
      A change to Evasion starts with the action and lapses when the Phase does. The text halves a
      movement power for Move and never multiplies one, so Run and Sprint allow all of it.
    key_label: Action
    columns:
      attacks: {label: May attack}
      second: {label: Allows a second action}
      evasion: {label: Evasion}
      pace: {label: Times Move}
      share: {label: Share of a power}
    rows:
      Attack: {attacks: true, second: false, evasion: 0, pace: 0, share: 0}
      Block: {attacks: false, second: false, evasion: 0, pace: 0, share: 0}
      Dodge: {attacks: false, second: false, evasion: +3, pace: 0, share: 0}
      Get Up: {attacks: true, second: true, evasion: 0, pace: 0, share: 0}
      Grab: {attacks: true, second: false, evasion: -3, pace: 0, share: 0}
      Other Action: {attacks: false, second: false, evasion: 0, pace: 0, share: 0}
      Move: {attacks: true, second: true, evasion: 0, pace: 1, share: 0.5}
      Run: {attacks: false, second: false, evasion: 0, pace: 2, share: 1}
      Sprint: {attacks: false, second: false, evasion: 0, pace: 3, share: 1}
      Throw: {attacks: true, second: false, evasion: 0, pace: 0, share: 0}
  first_to_act:
    label: Who acts first
    source: COMBAT
    topic: initiative
    ruling: When both act at once, both actions are resolved before either takes effect.
    key_label: Red's lead
    holds: {label: First}
    rows: {..-1: Blue, 0: Both, 1..: Red}

rules:
  initiative:
    about: >-
      In each Phase the higher Mental acts first, or between equals the higher Combat. Those who tie
      in both act at once: resolve both actions before either takes effect.
    source: COMBAT
    topic: initiative
    inputs:
      red: {type: character, about: One character.}
      blue: {type: character, about: The other.}
    formulas:
      - {formula: lead = red.Mental - blue.Mental, label: Red's lead}
      - first = first_to_act[lead]
    modifiers:
      tie: {when: lead == 0, effects: lead = red.Combat - blue.Combat}
    show: [first]

  combat_time:
    about: Where a Phase falls in a fight.
    hidden: true
    source: COMBAT
    topic: initiative
    inputs:
      phase: {type: integer, min: 1, about: "The Phase, counted from the start of the fight."}
    formulas:
      - {formula: seconds = phase * PHASE_SECONDS, about: Time gone by when it ends.}
      - {formula: round_number = ceil(phase / PHASES_PER_ROUND), label: Round}
      - formula: ends_round = mod(phase, PHASES_PER_ROUND) == 0
        label: Ends the Round
        about: Everyone recovers after such a Phase.
        reads: the Phase is a multiple of the Phases in a Round
    show: [round_number, ends_round]

  turn:
    label: Actions and movement
    about: Whether a character's actions fit in one Phase, and how far they go.
    source: ACTIONS
    topic: movement
    inputs:
      character: {type: character, about: Who acts.}
      taken: {list_of: {one_of: actions}, about: The actions taken this Phase.}
      travel:
        one_of: [Run, Leap, Swim, Flight, Tunnel, Teleport]
        default: Run
        about: The way of moving.
    formulas:
      - formula: own_pace = if travel in ["Run", "Leap", "Swim"] then character.Move else 0
        reads: Move when running, leaping or swimming, and otherwise 0
        source: STATS
      - formula: power_pace = character.run_yards
        label: Full pace
        reads: the yards on the sheet for that way of moving
        source: POWER AREAS
      - formula: >-
          yards = max(0, [max(actions[a].pace * own_pace,
          floor(actions[a].share * (power_pace + max(0, actions[a].pace - 1) * own_pace)))
          for a in taken])
        reads: >-
          Own pace × the action's Times Move. Run and Sprint add the power's yards to that. With
          Move you may go the action's share of the Full pace instead, rounded down
        ruling: >-
          The additional yards of a power go on top of a Run or a Sprint, and are not multiplied.
          Half of a movement power rounds down, and a power never makes anyone slower.
    modifiers:
      Leap: {effects: power_pace = character.leap_yards, hidden: true}
      Swim: {effects: power_pace = character.swim_yards, hidden: true}
      Flight: {effects: power_pace = character.flight_yards, hidden: true}
      Tunnel: {effects: power_pace = character.tunnel_yards, hidden: true}
      Teleport: {effects: power_pace = character.teleport_yards, hidden: true}
    constraints:
      one_action:
        require: length(taken) <= 1 + count(any(actions[a].second for a in taken))
        reads: there is one action, or two if one of them allows a second
        message: a Phase holds one action, or Move or Get Up and one other
        source: [COMBAT, ACTIONS]
        topic: actions
        ruling: The second action earns no third, even if it is Move or Get Up, and is not a repeat.
      runs_alone:
        require: length(taken) <= 1 or not any(a in ["Run", "Sprint"] for a in taken)
        reads: Run and Sprint go with no other action
        message: Run and Sprint take the whole Phase
        topic: actions
      no_repeat:
        require: all(count(a == b for b in taken) == 1 for a in taken)
        reads: no action is taken twice
        message: the second action must differ from the first
        topic: actions
    show: [yards]
