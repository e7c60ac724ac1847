remove:
  - rules.casting.constraints.affordable

change:
  rules:
    casting:
      formulas:
        - formula: fatigue = inherited - gem.drawn
          source: SPELLS vs POWERS
          ruling: ST from a battery is not the body's, so it causes no reaction.
        - formula: when_rolling = injury(..., hits=hits + fatigue)
          reads: the caster's "Injury", with the Fatigue added to this turn's Hits
          about: The roll is made even if that fells the caster.
          source: SPELLS vs POWERS
          assumed: false
          ruling: >-
            The cost is paid first, so its stun and trauma hinder the roll. The roll is made even if
            the caster falls or passes out. A cheap miss gives ST back afterwards.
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
        own_battery: {type: boolean, default: true, about: Whether the caster charged it.}
        hand_free: {type: boolean, default: true, about: To touch it with.}
        size: {type: integer, min: 0, default: 0, about: Of a wall or the like.}
        reroll: {one_of: [Nothing, Failure, Success], default: Nothing, section: Luck}
        adjust: {type: integer, default: 0, section: Luck}
        soak:
          {type: integer, min: 0, default: 0, about: The most hits that Luck soaks., section: Luck}
      formulas:
        - formula: gem = battery_use(..., wanted=cost, own=own_battery)
          reads: what the battery gives towards the Cost
          source: SPELLS vs POWERS
        - formula: stored_left = if cheap_miss then stored - min(1, gem.drawn) else gem.left
          reads: Stored, less what was drawn; after a Cheap miss, less 1 at most
          source: SPELLS vs POWERS
        - formula: tokens = if success and size > 0 then spell_tokens(size).tokens else 0
          reads: on a success, one for each point of Size
          source: SIZE & TOKENS
        - {formula: soaked = 0, source: Luck}
        - formula: luck_spent = attempt.luck_spent + soaked * luck_uses["Soak wound"].cost
          reads: on the Attempt, by "Luck on a roll", and on each hit Soaked
          source: Luck
      modifiers:
        shocked:
          when: before.loses_action
          reads: the Hits already taken this turn have shocked the caster
          effects: able = false
          source: STUN, SHOCK and TRAUMA
        battery pays:
          when: cheap_miss and gem.drawn > 0
          effects: ST_spent = 0
          source: SPELLS vs POWERS
        soaking:
          when: soak > 0
          effects: ["soaked = min(soak, fatigue)", fatigue - soaked]
          source: Luck
          topic: luck
          ruling: Fatigue is as real as a wound, so it can be soaked like one.

    figure_casting:
      formulas:
        - {formula: stored = caster.battery, section: From the sheet, source: SPELLS vs POWERS}
        - formula: stored_left = cast.stored_left
          reads: as in "Casting"
          section: Outcome
          source: SPELLS vs POWERS
        - formula: tokens = if success then cast.tokens else 0
          reads: as in "Casting"
          section: Outcome
          source: SIZE & TOKENS
      modifiers:
        shocked:
          when: caster.footing == SHOCKED
          effects: awake = false
          hidden: true
          source: STUN, SHOCK and TRAUMA

    battery:
      label: Charging a battery
      about: A battery is charged once, over days of calm. It cannot be topped up.
      source: SPELLS vs POWERS
      topic: powers
      show: [cost, possible]
      inputs:
        ST: {type: integer, min: 0, about: The charger's own. Borrowed ST does not count.}
        capacity: {type: integer, min: 1}
        helper: {type: integer, min: 0, default: 0, about: ST in an existing battery.}
        own_helper: {type: boolean, default: true, about: Whether the same person charged that.}
        hand_free: {type: boolean, default: true}
        days: {type: integer, min: 0, default: 7, about: Days of undisturbed meditation.}
      formulas:
        - cost = capacity ^ 2
        - formula: gem = battery_use(..., stored=helper, wanted=cost, own=own_helper)
          reads: what the Helper gives towards the Cost
        - formula: available = ST + gem.drawn
          ruling: >-
            The existing ST that may help is taken to be one battery. With several, ST 9 could
            charge the 4 that the text denies it.
        - formula: possible = cost <= available and days >= 7
          ruling: The whole cost is paid at once, and may take the charger to ST 0.

    battery_use:
      label: Using a battery
      about: What a battery gives when it is touched, which takes no action.
      source: SPELLS vs POWERS
      topic: powers
      show: [drawn, left]
      inputs:
        stored: {type: integer, min: 0}
        wanted: {type: integer, min: 0}
        own: {type: boolean, default: true, about: Whether the user charged it.}
        hand_free: {type: boolean, default: true}
      formulas:
        - drawn = if own and hand_free then min(stored, wanted) else 0
        - formula: left = stored - drawn
          ruling: Each point is spent once, and does not come back.

    bonded_item:
      about: A psionic item works only for the figure whose own ST went into it.
      source: SPELLS vs POWERS
      topic: powers
      ruling: Re-use is read as bonding the item afresh to a new owner, on the same terms.
      show: [possible, works]
      inputs:
        ST: {type: integer, min: 0, about: The owner's own. An assistant can give none.}
        cost: {type: integer, min: 0, default: 0, about: The ST that the referee asks for it.}
        skill: {one_of: [Owner, Assistant, Nobody], default: Owner, about: Who has the skill.}
        holder: {one_of: [Owner, Other], default: Owner}
      formulas:
        - possible = cost <= ST and skill != "Nobody"
        - works = possible and holder == "Owner"

  notes:
    classless:
      about: Magic is psionics, and anyone may learn any skill, talent or power.
      source: SPELLS vs POWERS
      topic: skills
      ruling: A slip in the text is read as saying that all of them come at the normal cost.

examples:
  - name: The Psion raises a wall
    about: >-
      The power costs 6. Her battery gives 3, and the other 3 are a third of her ST, which stuns
      her. She needs 10, and rolls it.
    rule: figure_casting
    inputs: {caster: Psion, cost: 6, spell: Creation, size: 3}
    given: {cast.attempt.roll: 10}
    expect: {success: true, ST_spent: 3, ST_left: 6, stored_left: 0, tokens: 3}
  - {name: An unconscious caster, rule: casting, inputs: {ST: 9, earlier_hits: 9},
     hidden: true, expect: {success: false}, violations: [conscious]}
  - {name: Stun from the last turn, rule: casting, inputs: {ST: 12, cost: 1, already_stunned: true},
     hidden: true, expect: {attempt.target: 8}}
  - name: A third of ST stuns the caster
    rule: casting
    inputs: {ST: 12, DX: 12, cost: 4}
    expect: {stunned: true, attempt.target: 10}
  - name: A wound of a third of ST is too small to stun
    hidden: true
    rule: injury
    inputs: {ST: 12, hits: 4}
    expect: {stunned: false}
    printed: {stunned: true}
  - name: Overcasting incapacitates
    hidden: true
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
    hidden: true
    rule: bonded_item
    inputs: {ST: 10, cost: 8, skill: Assistant, holder: Other}
    expect: {possible: true, works: false}
