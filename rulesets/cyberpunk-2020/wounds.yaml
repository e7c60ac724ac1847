tables:
  wound_levels:
    about: What each level takes off REF, and what it divides REF, INT and COOL by.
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
    about: Where on the wound track a loss of hit points puts someone.
    source: Wounds
    topic: wounds
    inputs:
      BODY: {type: integer, min: 0, default: 6}
      taken: {type: integer, min: 0, about: Hit points lost.}
      REF: {type: integer, min: 0, default: 6, about: Before wounds.}
    formulas:
      - formula: capacity = 40
        source: Wounds
      - formula: total = taken
        source: Wounds
      - formula: level = ceil(total / 4)
        about: Light is 1, and Mortal 0 to 6 are 4 to 10.
        source: Wounds
      - formula: dead = total > capacity
        source: Wounds
        topic: death
        ruling: Assumption, not verified. Damage past the end of the track kills without a save.
      - formula: state = if not dead then wound_levels[level].state else "Dead"
        source: Wounds
      - formula: divisor = wound_levels[level].divisor
        about: Divides REF, INT and COOL, rounding up.
        source: Wounds
      - formula: wounded_REF = max(0, ceil(REF / divisor) - wound_levels[level].REF_penalty)
        source: Wounds
      - formula: stun_target = BODY - max(0, level - 1)
        source: Saves
        topic: stun
        ruling: Assumption, not verified. A save is a d10 that must not be above its target.
      - formula: death_target = if level >= 4 then BODY - (level - 4) else 10
        about: Rolled against every turn. Nobody can fail it before Mortal.
        source: Saves
        topic: death

examples:
  - name: Mortal 1
    rule: wounds
    inputs: {BODY: 8, taken: 17, REF: 7}
    expect: {state: Mortal, stun_target: 4, death_target: 7, wounded_REF: 3}
