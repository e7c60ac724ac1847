remove:
  - rules.damage.inputs.points
  - rules.damage.inputs.SP
  - rules.damage.inputs.BODY
  - rules.damage.modifiers.toughness

change:
  rules:
    damage:
      formulas:
        - formula: armour = protection(AR)
          source: THE RATING
        - formula: through = WR - armour
          source: THE RATING
          ruling: Armour is subtracted, not stepped, or AR 7 would not stop the shot at Bob.
        - formula: stopped = through < 0
          source: THE RATING
        - formula: damage = rating(through)
          source: THE RATING
          ruling: All stages are added up before the floor of ZERO applies.
        - formula: >-
            pips = if stopped then 0 else if damage == ZERO then 1 else if damage == HALF then 2
            else damage * pips_per_rating
          source: THE RATING
        - formula: armour_pips_lost = if AR > 0 and not stopped then 1 else 0
          source: THE RATING
          ruling: One pip at the place hit, however much gets through.
        - formula: maimed = location != "Torso" and not structure and real_pips > 8
          source: [THE RATING, CALLED SHOTS]
      modifiers:
        AP: armour -2 stage
        piercing:
          effects: damage -2 stages
          source: [THE RATING, HEAVY WEAPONS]
          ruling: It comes after armour, as the example works it. HV rounds lose the same as AP.
        Hollowpoint:
          effects: damage +1 stage
          source: THE RATING
          ruling: The author says nothing of armour counting for more, so it does not.
        Head:
          effects: damage +2 stages
          source: THE RATING
          ruling: The published doubling becomes two stages, after armour.

add:
  tables:
    ammunition:
      rows: {HV: true, EAP: true, SLAP: true, Rail: true, HEAT: false, HEDP: false, HE: false}
    margins:
      about: Stages for the margin of a hit, before one more for every full 5.
      source: DAMAGE RANDOMIZER
      topic: damage
      ruling: The text skips 1 and 4. A margin of 1 is a bare hit, and 4 changes nothing.
      rows: {0..1: -2, 2..3: -1, 4..: 0}
  rules:
    damage:
      inputs:
        WR: {type: number, about: The weapon's rating. HALF is 1/2.}
        AR: {type: integer, min: 0, default: 0, about: The armour's rating.}
        margin: {type: integer, min: 0, default: 4, about: How far the roll beat the lowest hit.}
        kind: {one_of: [Lethal, Blunt, Stun, Electric], default: Lethal}
        heavy: {type: boolean, default: false, about: Whether it is a heavy weapon.}
        composite: {type: boolean, default: false, about: Whether the armour is.}
        sealed: {type: boolean, default: false, about: Whether it has an air barrier.}
        blast_AR: {type: integer, min: 0, default: 0, about: How much of it counts against HE.}
      formulas:
        - formula: hypervelocity = piercing and ammo != "AP"
          source: HEAVY WEAPONS
          topic: armour piercing
          ruling: HV, EAP, SLAP and rail rounds are alike. A plain cannon shell is Standard.
        - formula: reduction = if ammo == "AP" then 2 else 4
          about: The armour that a piercing round takes off.
          source: THE RATING
          topic: armour piercing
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
          source: HEAVY WEAPONS
          topic: armour piercing
        HEAT:
          when: not composite
          effects: armour -4 stages
          source: HEAVY WEAPONS
          topic: armour piercing
          ruling: It has the benefit of an HV round, and loses no damage for it.
        HE:
          effects: armour at most blast_AR
          source: HEAVY WEAPONS
          topic: armour
          ruling: >-
            The author points to the published rule for falls, which could not be established. The
            referee gives the rating that counts.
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
  notes:
    exotic_rounds:
      about: Uranium cores, flechettes and blasts under water have no figures. The referee decides.
      source: [HEAVY WEAPONS, BLEEDERS]
      topic: weapons

examples:
  - name: Bob's trench coat
    rule: damage
    inputs: {WR: 4, AR: 4, ammo: AP}
    expect: {armour: 2, through: 2, damage: ZERO, pips: 1, armour_pips_lost: 1}
  - name: Bob's shot if it really fell to 2 before meeting AR 2
    rule: damage
    inputs: {WR: 2, AR: 2}
    expect: {through: 0}
    printed: {through: 2}
  - {name: AR 6, rule: damage, inputs: {WR: 4, AR: 6, ammo: AP}, expect: {damage: ZERO, pips: 1}}
  - {name: AR 7, rule: damage, inputs: {WR: 4, AR: 7, ammo: AP}, expect: {through: -1, pips: 0}}
  - {name: A bare hit, rule: damage, inputs: {WR: 2, margin: 0}, expect: {damage: HALF, pips: 2}}
  - {name: A margin of 15, rule: damage, inputs: {WR: 2, margin: 15}, expect: {damage: 5}}
  - name: HEDP splits five ratings
    rule: damage
    inputs: {WR: 8, AR: 3, ammo: HEDP, heavy: true}
    expect: {real_pips: 12, stun_pips: 8, armour_pips_lost: 4}
