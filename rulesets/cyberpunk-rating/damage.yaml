remove:
  - rules.damage.inputs.points
  - rules.damage.inputs.SP
  - rules.damage.inputs.BODY
  - rules.damage.modifiers.toughness

change:
  rules:
    damage:
      about: >-
        What one hit does to armour and to what is behind it. Subtract the armour first. Then add up
        all the stages that apply, and move that far along the damage ratings.
      formulas:
        - formula: armour = protection(AR)
          reads: AR
          source: THE RATING
        - formula: through = WR - armour
          source: THE RATING
          ruling: Armour is subtracted, not stepped, or AR 7 would not stop the shot at Bob.
        - formula: stopped = through < 0
          source: THE RATING
        - formula: damage = rating(through)
          reads: Through as a damage rating, where 0 is ZERO
          source: THE RATING
          ruling: All stages are added up before the floor of ZERO applies.
        - formula: >-
            pips = if stopped then 0 else if damage == ZERO then 1 else if damage == HALF then 2
            else damage * pips_per_rating
          label: Pips lost
          source: THE RATING
        - formula: armour_pips_lost = if AR > 0 and not stopped then 1 else 0
          source: THE RATING
          ruling: One pip at the place hit, however much gets through.
        - formula: maimed = location != "Torso" and not structure and real_pips > 8
          source: [THE RATING, CALLED SHOTS]
      modifiers:
        AP: {effects: armour -2 stage, source: THE RATING}
        piercing:
          effects: damage -2 stages
          source: [THE RATING, HEAVY WEAPONS]
          ruling: It comes after armour, as the example works it. HV rounds lose the same as AP.
        Hollowpoint:
          effects: damage +1 stage
          source: THE RATING
          assumed: false
          ruling: The author says nothing of armour counting for more, so it does not.
        Head:
          effects: damage +2 stages
          source: THE RATING
          ruling: The published doubling becomes two stages, after armour.

add:
  tables:
    margins:
      about: Stages for the margin of a hit, before one more for every full 5.
      key_label: Margin
      holds: {label: Stages}
      source: DAMAGE RANDOMIZER
      topic: damage
      ruling: The text skips 1 and 4. A margin of 1 is a bare hit, and 4 changes nothing.
      rows: {0..1: -2, 2..3: -1, 4..: 0}
  rules:
    damage:
      inputs:
        WR: {type: number, about: The force of the attack. HALF is ½.}
        AR: {type: integer, min: 0, default: 0, about: "At the location, after wear."}
        margin: {type: integer, min: 0, default: 4, about: The attack's damage margin.}
        kind:
          {one_of: [Lethal, Blunt, Stun, Electric], default: Lethal, about: As in the weapon list.}
        heavy: {type: boolean, default: false, about: Whether the weapon's damage is in d10s.}
        composite: {type: boolean, default: false, about: Whether the armour is composite.}
        sealed: {type: boolean, default: false, about: Whether it is sealed.}
        blast_AR:
          type: integer
          min: 0
          default: 0
          about: "The referee's own figure for armour against HE, if any."
      formulas:
        - formula: hypervelocity = piercing and ammo != "AP"
          hidden: true
          source: HEAVY WEAPONS
          topic: armour piercing
          ruling: HV, EAP, SLAP and rail rounds are alike. A plain cannon shell is Standard.
        - formula: reduction = if ammo == "AP" then 2 else 4
          about: The armour that a piercing round takes off.
          source: THE RATING
          topic: armour piercing
        - formula: blast_armour = if blast_AR > 0 then blast_AR else AR // 4
          source: Armour against blasts
          topic: armour
          assumed: true
          ruling: >-
            The author wants armour to help a little, by the published rule for falls, which could
            not be established. A quarter of it counts, unless the referee gives a rating.
        - formula: margin_stages = margins[margin] + margin // 5
          source: DAMAGE RANDOMIZER
        - formula: pips_per_rating = if structure then 5 else 4
          source: THE RATING
          ruling: HALF is 2 pips and ZERO is 1 against SDP too.
        - formula: lethal = kind not in ["Stun", "Electric"]
          source: A FEW FIXES
          topic: stun
          ruling: >-
            Stun and electric ratings fill the same track as any others, and can kill at its end.
            They neither draw blood nor maim.
        - formula: stun_pips = if lethal then 0 else pips
          source: A FEW FIXES
          topic: stun
        - formula: real_pips = pips - stun_pips
          source: A FEW FIXES
        - formula: concussion = (damage // 2) * pips_per_rating
          about: The pips of an HEDP hit that would be stun.
          source: HEAVY WEAPONS
          topic: stun
          ruling: Whole ratings are split after armour. The odd one, or less than one, is real.
      modifiers:
        hypervelocity:
          effects: armour -4 stages
          reads: the round is piercing, and is not AP
          source: HEAVY WEAPONS
          topic: armour piercing
        HEAT:
          when: not composite
          effects: armour -4 stages
          source: HEAVY WEAPONS
          topic: armour piercing
          ruling: It has the benefit of an HV round, and loses no damage for it.
        HE:
          effects: armour at most blast_armour
          source: HEAVY WEAPONS
          topic: armour
        slowed_by_armour:
          when: piercing and AR >= reduction
          effects: damage -1 stage
          before: piercing
          source: THE RATING
          topic: armour piercing
          ruling: >-
            Only the example has this step. It is taken to apply when a piercing round meets at
            least as much armour as it takes off.
        randomizer:
          when: margin_stages != 0
          effects: damage + margin_stages stages
          source: DAMAGE RANDOMIZER
          ruling: It comes after armour, since a light gun is never to get through heavy armour.
        stopped:
          effects: damage = ZERO
          about: No stage helps an attack that was stopped, and it does no pips.
          source: THE RATING
        HEDP:
          when: lethal and not (sealed or structure)
          effects: stun_pips = concussion
          reads: a lethal HEDP round strikes flesh that is not sealed in
          source: HEAVY WEAPONS
          topic: stun
        no_concussion:
          when: ammo == "HEDP" and (sealed or structure)
          effects: pips - concussion
          source: [BLEEDERS, HEAVY WEAPONS]
          topic: stun
          ruling: The stun half is lost on sealed armour, and on a structure, which feels nothing.
        heavy:
          when: AR > 0
          effects: armour_pips_lost = if stopped then 1 else 4
          source: HEAVY WEAPONS
          topic: armour
          ruling: The author speaks of personal armour. Any other is taken to wear in the same way.

examples:
  - name: Bob's trench coat
    about: >-
      The AP round takes the coat from 4 to 2, so 2 gets through. Being slowed by the armour costs a
      stage, and being piercing two more: from 2 to 1, to HALF, to ZERO.
    rule: damage
    inputs: {WR: 4, AR: 4, ammo: AP}
    expect: {armour: 2, through: 2, damage: ZERO, pips: 1, armour_pips_lost: 1}
  - name: Bob's shot if it really fell to 2 before meeting AR 2
    hidden: true
    rule: damage
    inputs: {WR: 2, AR: 2}
    expect: {through: 0}
    printed: {through: 2}
  - name: AR 6
    rule: damage
    inputs: {WR: 4, AR: 6, ammo: AP}
    expect: {damage: ZERO, pips: 1}
    hidden: true
  - {name: AR 7, rule: damage, inputs: {WR: 4, AR: 7, ammo: AP}, expect: {through: -1, pips: 0}}
  - name: A bare hit
    rule: damage
    inputs: {WR: 2, margin: 0}
    expect: {damage: HALF, pips: 2}
    hidden: true
  - name: A margin of 15
    rule: damage
    inputs: {WR: 2, margin: 15}
    expect: {damage: 5}
    hidden: true
  - name: Heavy armour helps a little against a blast
    hidden: true
    rule: damage
    inputs: {WR: 6, AR: 8, ammo: HE}
    expect: {armour: 2, pips: 16}
  - name: HEDP splits five ratings
    about: Five ratings get through. Two are stun, and the other three are real.
    rule: damage
    inputs: {WR: 8, AR: 3, ammo: HEDP, heavy: true}
    expect: {real_pips: 12, stun_pips: 8, armour_pips_lost: 4}
