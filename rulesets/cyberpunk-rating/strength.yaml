remove:
  - tables.body_type_modifiers
  - tables.damage_bonuses
  - rules.strength.formulas.BTM
  - rules.strike.inputs.martial_level
  - rules.strike.formulas.flesh_roll

change:
  rules:
    strength:
      about: What follows from BODY, or from the strength of a chassis if that is higher.
      formulas:
        - formula: lift = 10 * min(BODY, 20) ^ 2
          unit: lb
          source: STRENGTH CHART
          ruling: Strength is BODY, or that of the frame, suit or borg, and the chart ends at 20.
        - formula: damage_bonus = strength_damage[BODY].bonus
          about: Stages added to a blow that is not a cyberlimb's.
          source: &chart STRENGTH DAMAGE
    strike:
      about: The WR of a blow in melee, before armour.
      formulas:
        - formula: >-
            limb_force =
            strength_damage[limb_strength][if using == "Weapon" then "Punch" else using]
          reads: >-
            the strength chart's Punch, Kick or Crush for that Limb strength; with a weapon, its Punch
          unit: WR
          source: *chart
        - formula: >-
            force = rating(if min(limb_force, weapon) >= 1 then limb_force + weapon - 1
            else max(limb_force, weapon))
          reads: Limb force + the weapon's WR − 1 if both are 1 or more, otherwise the higher of them
          unit: WR
          source: [*chart, DAMAGE RANDOMIZER]
          ruling: >-
            Where one of the two is under a whole rating, the larger counts alone. A martial art no
            longer adds its level, since the margin of the roll now rewards skill.
      modifiers:
        Meat:
          effects: force + strength(BODY).damage_bonus stages
          source: *chart
          ruling: >-
            The chart's bonus is for a frame or borg that strikes as flesh would. It never adds to a
            cyberlimb's figures, or the myomar arm with a knife would not come to 3.

add:
  tables:
    strength_damage:
      label: Strength chart
      about: The first row is assumed. Its punch of ½ is HALF.
      key_label: Strength
      source: *chart
      topic: damage
      ruling: >-
        A strength between rows takes the lower. The first row is not the author's, but converts
        the published half die and whole die of bare flesh.
      rows:
        ..11: {bonus: 0, Punch: 1/2, Kick: 1, Crush: 1}
        12..15: {bonus: +1, Punch: 1, Kick: 2, Crush: 2}
        16..19: {bonus: +2, Punch: 2, Kick: 4, Crush: 3}
        20..: {bonus: +3, Punch: 3, Kick: 6, Crush: 4}
    limb_strengths:
      key_label: Grade
      holds: {label: Strength}
      source: Cyberlimbs
      topic: unarmed combat
      assumed: true
      ruling: The chart's three rows are matched to the three published grades of cyberlimb.
      rows: {Cyberlimb: 12, Myomar: 16, Rams: 20}
    margin_bonuses:
      about: What BODY adds to the margin of a blow that has hit.
      key_label: BODY
      holds: {label: Bonus}
      source: *chart
      topic: damage
      ruling: Weak fighters lose nothing, and from 12 the strength chart takes over.
      rows: {..7: 0, 8..9: +1, 10..11: +2, 12..: 0}
  rules:
    strike:
      formulas:
        - formula: limb_strength = if limb == "Meat" then 0 else max(BODY, limb_strengths[limb])
          source: *chart
          ruling: A cyberlimb on a stronger borg strikes with the strength of the borg.
  notes:
    other_scales:
      about: Fuzion's strength scale would serve as well. Only mecha lift more than the chart.
      source: STRENGTH CHART
      topic: stats
      hidden: true

examples:
  - {name: Granny's lift, rule: strength, inputs: {BODY: 4}, expect: {lift: 160}}
  - name: A myomar arm with a monoknife
    about: The arm has strength 16 and punches for 2. With a WR 2 knife, that is 2 + 2 − 1.
    rule: strike
    inputs: {using: Weapon, limb: Myomar, weapon: 2}
    expect: {limb_force: 2, force: 3}
  - {name: A bare fist, rule: strike, inputs: {using: Punch}, expect: {force: HALF}}
  - name: A kick with rams
    hidden: true
    rule: strike
    inputs: {using: Kick, limb: Rams}
    expect: {force: 6}
