constants:
  - formula: PHASE_SECONDS = 3
    source: COMBAT
    topic: initiative
  - formula: PHASES_PER_ROUND = 4
    source: COMBAT
    topic: initiative

tables:
  actions:
    about: >-
      Whether an action can include an attack, whether it leaves room for a second action, what it
      adds to Evasion, how many times Move it covers, and what share of a movement power.
    source: ACTIONS
    topic: actions
    ruling: >-
      A change to Evasion starts with the action and lapses when the Phase does. The text halves a
      movement power for Move and never multiplies one, so Run and Sprint allow all of it.
    rows:
      Attack: {attacks: true, second: false, evasion: 0, pace: 0, share: 0}
      Block: {attacks: false, second: false, evasion: 0, pace: 0, share: 0}
      Dodge: {attacks: false, second: false, evasion: 3, pace: 0, share: 0}
      Get Up: {attacks: true, second: true, evasion: 0, pace: 0, share: 0}
      Grab: {attacks: true, second: false, evasion: -3, pace: 0, share: 0}
      Other Action: {attacks: false, second: false, evasion: 0, pace: 0, share: 0}
      Move: {attacks: true, second: true, evasion: 0, pace: 1, share: 0.5}
      Run: {attacks: false, second: false, evasion: 0, pace: 2, share: 1}
      Sprint: {attacks: false, second: false, evasion: 0, pace: 3, share: 1}
      Throw: {attacks: true, second: false, evasion: 0, pace: 0, share: 0}
  first_to_act:
    about: Who acts first, by Red's lead.
    source: COMBAT
    topic: initiative
    ruling: When both act at once, both actions are resolved before either takes effect.
    rows:
      ..-1: Blue
      0: Both
      1..: Red

rules:
  initiative:
    about: Which of two characters acts first in each Phase.
    source: COMBAT
    topic: initiative
    inputs:
      red: {type: character, about: One side.}
      blue: {type: character, about: The other side.}
    formulas:
      - formula: lead = red.Mental - blue.Mental
        source: COMBAT
      - formula: first = first_to_act[lead]
        source: COMBAT
    modifiers:
      tie: {when: lead == 0, effects: lead = red.Combat - blue.Combat, source: COMBAT}

  combat_time:
    about: Where a Phase falls in a fight.
    source: COMBAT
    topic: initiative
    inputs:
      phase: {type: integer, min: 1, about: "The Phase, counted from the start of the fight."}
    formulas:
      - formula: seconds = phase * PHASE_SECONDS
        about: Time gone by when it ends.
        source: COMBAT
      - formula: round_number = ceil(phase / PHASES_PER_ROUND)
        source: COMBAT
      - formula: ends_round = mod(phase, PHASES_PER_ROUND) == 0
        about: Whether everyone recovers after it.
        source: COMBAT

  turn:
    about: Whether a character's actions fit in one Phase, and how far they go.
    source: ACTIONS
    topic: actions
    inputs:
      character: {type: character, about: Who acts.}
      taken: {list_of: {one_of: actions}, about: The actions taken this Phase.}
      travel:
        one_of: [Run, Leap, Swim, Flight, Tunnel, Teleport]
        default: Run
        about: The way of moving.
    formulas:
      - formula: own_pace = if travel in ["Run", "Leap", "Swim"] then character.Move else 0
        source: STATS
        topic: movement
      - formula: power_pace = character.run_yards
        source: POWER AREAS
        topic: movement
      - formula: >-
          yards = max(0, [max(actions[a].pace * own_pace, floor(actions[a].share * power_pace))
          for a in taken])
        source: ACTIONS
        topic: movement
        ruling: Half of a movement power rounds down, and a power never makes anyone slower.
    modifiers:
      Leap: {effects: power_pace = character.leap_yards, source: POWER AREAS, topic: movement}
      Swim: {effects: power_pace = character.swim_yards, source: POWER AREAS, topic: movement}
      Flight: {effects: power_pace = character.flight_yards, source: POWER AREAS, topic: movement}
      Tunnel: {effects: power_pace = character.tunnel_yards, source: POWER AREAS, topic: movement}
      Teleport:
        {effects: power_pace = character.teleport_yards, source: POWER AREAS, topic: movement}
    constraints:
      one_action:
        require: length(taken) <= 1 + count(any(actions[a].second for a in taken))
        message: a Phase holds one action, or Move or Get Up and one other
        source: [COMBAT, ACTIONS]
        ruling: The second action earns no third, even if it is Move or Get Up, and is not a repeat.
      runs_alone:
        require: length(taken) <= 1 or not any(a in ["Run", "Sprint"] for a in taken)
        message: Run and Sprint take the whole Phase
        source: ACTIONS
      no_repeat:
        require: all(count(a == b for b in taken) == 1 for a in taken)
        message: the second action must differ from the first
        source: ACTIONS

notes:
  open_actions:
    about: The referee decides what Other Action allows, and what follows from a hold or a throw.
    source: ACTIONS
    topic: actions

examples:
  - name: The quicker mind acts first
    rule: initiative
    inputs: {red: Captain Ion, blue: Bison}
    expect: {first: Blue}
  - name: Flying and kicking in one Phase
    rule: turn
    inputs: {character: Action Kid, taken: [Move, Attack], travel: Flight}
    expect: {yards: 22}
