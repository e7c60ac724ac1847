remove:
  - rules.casting.constraints.affordable

change:
  rules:
    casting:
      formulas:
        - formula: fatigue = inherited - gem.drawn
          source: SPELLS vs POWERS
          ruling: ST from a battery is not the body's, so it causes no reaction.
        - formula: when_rolling = caster
          source: SPELLS vs POWERS
          ruling: >-
            The cost is paid first, so its stun and trauma hinder the roll. The roll is made even if
            the caster falls or passes out.
        - formula: stunned = inherited or 3 * fatigue >= ST
          source: SPELLS vs POWERS
          ruling: >-
            The text has a third of ST cause a reaction, which is short of the stun threshold up to
            ST 12. Both are kept, so either one stuns. The third is of full ST.

add:
  rules:
    casting:
      inputs:
        stored: {type: integer, min: 0, default: 0, about: ST in a battery that is drawn on first.}
        own_battery: {type: boolean, default: true}
        hand_free: {type: boolean, default: true}
      formulas:
        - formula: >-
            gem = battery_use(stored=stored, wanted=cost, own=own_battery, hand_free=hand_free)
          source: SPELLS vs POWERS

    battery:
      about: What it takes to charge a battery.
      source: SPELLS vs POWERS
      topic: powers
      inputs:
        ST: {type: integer, min: 0, about: The charger's own. Borrowed ST does not count.}
        capacity: {type: integer, min: 1}
        helper: {type: integer, min: 0, default: 0, about: ST in an existing battery.}
        own_helper: {type: boolean, default: true, about: Whether the same person charged that.}
        hand_free: {type: boolean, default: true}
        days: {type: integer, min: 0, default: 7, about: Days of undisturbed meditation.}
      formulas:
        - formula: cost = capacity ^ 2
          source: SPELLS vs POWERS
        - formula: >-
            gem = battery_use(stored=helper, wanted=cost, own=own_helper, hand_free=hand_free)
          source: SPELLS vs POWERS
        - formula: available = ST + gem.drawn
          source: SPELLS vs POWERS
          ruling: >-
            The existing ST that may help is taken to be one battery. With several, ST 9 could
            charge the 4 that the text denies it.
        - formula: possible = cost <= available and days >= 7
          source: SPELLS vs POWERS
          ruling: The whole cost is paid at once, and may take the charger to ST 0.

    battery_use:
      about: What a battery gives when it is touched, which takes no action.
      source: SPELLS vs POWERS
      topic: powers
      inputs:
        stored: {type: integer, min: 0}
        wanted: {type: integer, min: 0}
        own: {type: boolean, default: true, about: Whether the user charged it.}
        hand_free: {type: boolean, default: true}
      formulas:
        - formula: drawn = if own and hand_free then min(stored, wanted) else 0
          source: SPELLS vs POWERS
        - formula: left = stored - drawn
          source: SPELLS vs POWERS
          ruling: Each point is spent once, and does not come back.

    bonded_item:
      about: Whether an item can be bonded, and whether it works for its holder.
      source: SPELLS vs POWERS
      topic: powers
      ruling: Re-use is read as bonding the item afresh to a new owner, on the same terms.
      inputs:
        ST: {type: integer, min: 0, about: The owner's own. An assistant can give none.}
        cost: {type: integer, min: 0, default: 0, about: The ST that the referee asks for it.}
        skill: {one_of: [Owner, Assistant, Nobody], default: Owner, about: Who has the skill.}
        holder: {one_of: [Owner, Other], default: Owner}
      formulas:
        - formula: possible = cost <= ST and skill != "Nobody"
          source: SPELLS vs POWERS
        - formula: works = possible and holder == "Owner"
          source: SPELLS vs POWERS

  notes:
    classless:
      about: Magic is psionics, and anyone may learn any skill, talent or power.
      source: SPELLS vs POWERS
      topic: skills
      ruling: A slip in the text is read as saying that all of them come at the normal cost.

examples:
  - name: A third of ST stuns the caster
    rule: casting
    inputs: {ST: 12, DX: 12, cost: 4}
    expect: {stunned: true, attempt.target: 10}
  - name: As a wound, the same third does not
    rule: injury
    inputs: {ST: 12, hits: 4}
    expect: {stunned: false}
    printed: {stunned: true}
  - name: Overcasting incapacitates
    rule: casting
    inputs: {ST: 9, cost: 10}
    expect: {caster.incapacitated: true, caster.dead: false}
    printed: {caster.dead: true}
  - name: A battery of 2
    rule: battery
    inputs: {ST: 9, capacity: 2}
    expect: {cost: 4, possible: true}
  - name: A battery of 4 is beyond ST 9
    rule: battery
    inputs: {ST: 9, capacity: 4}
    expect: {cost: 16, possible: false}
  - name: A stranger picks up an item
    rule: bonded_item
    inputs: {ST: 10, cost: 8, skill: Assistant, holder: Other}
    expect: {possible: true, works: false}
