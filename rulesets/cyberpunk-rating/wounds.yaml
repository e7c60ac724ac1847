change:
  rules:
    wounds:
      formulas:
        - {formula: capacity = inherited + 4 * extra, source: THE RATING}
        - {formula: total = taken + stun_taken, hidden: false, source: A FEW FIXES}
        - formula: width = inherited + 4 * extra / 10
          about: It need not be whole.
          source: THE RATING
          ruling: >-
            The author asks only for a good spread. Ratings gained or lost are shared equally among
            the ten levels.

add:
  constants:
    - {formula: BLEED_RATE = 1, label: Blood loss, unit: pip a round, source: BLEEDERS}
  tables:
    extra_ratings:
      about: Ratings of hit points that BODY adds or takes away.
      key_label: BODY
      holds: {label: Ratings}
      source: THE RATING
      topic: wounds
      ruling: The author doubts his own figures from 12 up. Each is added to the 2 of BODY 10.
      rows: {..2: -2, 3..4: -1, 5..7: 0, 8..9: +1, 10..11: +2, 12..15: +3, 16..19: +4, 20..: +5}
  rules:
    wounds:
      inputs:
        stun_taken:
          {type: integer, min: 0, default: 0, about: "Stun pips, if you count them apart."}
        save_penalty:
          {type: integer, default: 0, about: 1 for someone who has donated a limb or organ.}
      formulas:
        - {formula: "extra = extra_ratings[BODY]", unit: ratings, source: THE RATING}
      modifiers:
        donor:
          when: save_penalty != 0
          effects:
            - stun_target - save_penalty
            - death_target - (if level >= 4 then save_penalty else 0)
          source: Donations and saves
          topic: stun
          assumed: true
          ruling: The author lowers BODY for related checks. Saves are taken to be among them.
    bleeding:
      about: Blood loss after a failed check, until someone stabilises the victim or they die.
      source: BLEEDERS
      topic: wounds
      reads:
        - Each round, lose pips for blood loss, once, however many wounds bleed.
        - Then, if mortally wounded, make a death save.
      show: [dies, lost, state]
      inputs:
        BODY: {type: integer, min: 0, default: 6}
        taken: {type: integer, min: 0, label: Hit points lost, about: When the round starts.}
        rounds: {type: integer, min: 1, default: 10, about: How long until help comes.}
      formulas:
        - {formula: "wound = wounds(BODY, taken + BLEED_RATE)", hidden: true}
        - formula: lost = wound.total
          label: Hit points lost in all
          reads: Hit points lost + Blood loss
          ruling: The loss is the same however many wounds bleed.
        - {formula: state = wound.state, label: Wound level, reads: the level for that loss}
        - {formula: death_roll = d10, topic: death}
        - formula: dies = wound.dead or death_roll > wound.death_target
          reads: the end of the track is passed, or the Death roll is above the death target
          topic: death
      repeat:
        until: dies
        next: [taken = wound.total]
        at_most: rounds
  notes:
    bruises:
      about: >-
        The referee may let blunt wounds heal sooner and more cleanly, and may let heavy stun damage
        turn blunt or lethal. The author gives no figures.
      source: CALLED SHOTS
      topic: recovery

examples:
  - name: Good BODY
    about: With one rating more, each level is 4.4 pips long, so 13 pips are not yet Mortal.
    rule: wounds
    inputs: {BODY: 8, taken: 13, REF: 7}
    expect: {capacity: 44, state: Critical, wounded_REF: 4, stun_target: 6}
  - name: Weak BODY
    rule: wounds
    inputs: {BODY: 2, taken: 4}
    expect: {state: Serious}
    hidden: true
  - name: BODY 10
    rule: wounds
    inputs: {BODY: 10, taken: 0}
    expect: {capacity: 48}
    hidden: true
  - name: Stun adds to other damage
    rule: wounds
    inputs: {taken: 4, stun_taken: 8}
    expect: {state: Critical}
  - name: Three rounds bleed a critical wound into a mortal one
    rule: bleeding
    inputs: {taken: 10, rounds: 3}
    expect: {lost: 13, state: Mortal}
    odds: {dies: {true: 2/5}}
