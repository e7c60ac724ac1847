tables:
  wound_levels:
    key_label: Level
    columns: {REF_penalty: {label: Taken off REF}, divisor: {label: "Divides REF, INT and COOL"}}
    source: Wounds
    topic: wounds
    rows:
      0: {state: Unhurt, REF_penalty: 0, divisor: 1}
      1: {state: Light, REF_penalty: 0, divisor: 1}
      2: {state: Serious, REF_penalty: 2, divisor: 1}
      3: {state: Critical, REF_penalty: 0, divisor: 2}
      4..: {state: Mortal, REF_penalty: 0, divisor: 3}

rules:
  wounds:
    about: >-
      Where on the wound track a loss of hit points puts someone. A save is a d10, which fails if it
      is above its target.
    source: Wounds
    topic: wounds
    show: [state, wounded_REF, stun_target, death_target]
    inputs:
      BODY: {type: integer, min: 0, default: 6}
      taken: {type: integer, min: 0, label: Hit points lost}
      REF: {type: integer, min: 0, default: 6, about: Before wounds.}
    formulas:
      - {formula: capacity = 40, about: The length of the track.}
      - {formula: total = taken, hidden: true}
      - {formula: width = 4, label: Level length}
      - formula: level = ceil(total / width)
        about: Light is 1, and Mortal 0 to 6 are 4 to 10.
      - formula: dead = total > capacity
        topic: death
        assumed: true
        ruling: Not verified. Damage past the end of the track kills without a save.
      - formula: state = if not dead then wound_levels[level].state else "Dead"
        reads: the name of that Level in the table, unless Dead
      - formula: divisor = wound_levels[level].divisor
        about: Divides REF, INT and COOL, rounding up.
        hidden: true
      - formula: wounded_REF = max(0, ceil(REF / divisor) - wound_levels[level].REF_penalty)
        label: REF after wounds
        reads: REF, lowered as the table says for that Level, rounding up, and at least 0
      - formula: stun_target = BODY - max(0, level - 1)
        about: Save against it after each wound, or be stunned.
        source: Saves
        topic: stun
        ruling: It is not verified that a save is a d10 that must not be above its target.
      - formula: death_target = if level >= 4 then BODY - (level - 4) else 10
        about: Save against it every turn, or die. Nobody can fail it before Mortal.
        source: Saves
        topic: death

examples:
  - name: Mortal 1
    about: Seventeen points reach into the fifth level, which leaves a third of REF.
    rule: wounds
    inputs: {BODY: 8, taken: 17, REF: 7}
    expect: {state: Mortal, stun_target: 4, death_target: 7, wounded_REF: 3}
