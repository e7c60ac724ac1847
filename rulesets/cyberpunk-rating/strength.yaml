remove:
  - tables.body_type_modifiers
  - tables.damage_bonuses
  - rules.strength.formulas.BTM
  - rules.strike.inputs.martial_level

change:
  rules:
    strength:
      formulas:
        - formula: lift = 10 * min(BODY, 20) ^ 2
          unit: lb
          source: STRENGTH CHART
          ruling: Strength is BODY, or that of the frame, suit or borg, and the chart ends at 20.
        - formula: damage_bonus = strength_damage[BODY].bonus
          about: Ratings added to a blow that is not a cyberlimb's.
          source: STRENGTH DAMAGE
    strike:
      formulas:
        - formula: >-
            limb_force =
            strength_damage[limb_strength][if using == "Weapon" then "Punch" else using]
          unit: WR
          source: STRENGTH DAMAGE
        - formula: >-
            force = rating(if min(limb_force, weapon) >= 1 then limb_force + weapon - 1
            else max(limb_force, weapon))
          about: The WR of the blow.
          unit: WR
          source: [STRENGTH DAMAGE, DAMAGE RANDOMIZER]
          ruling: >-
            Where one of the two is under a whole rating, the larger counts alone. A martial art no
            longer adds its level, since the margin of the roll now rewards skill.
      modifiers:
        Meat:
          effects: force + strength(BODY=BODY).damage_bonus stages
          source: STRENGTH DAMAGE
          ruling: >-
            The chart's bonus is for a frame or borg that strikes as flesh would. It never adds to a
            cyberlimb's figures, or the myomar arm with a knife would not come to 3.

add:
  tables:
    strength_damage:
      source: STRENGTH DAMAGE
      topic: damage
      ruling: >-
        A strength between rows takes the lower. The first row is not the author's, but converts
        the published half die and whole die of bare flesh.
      rows:
        ..11: {bonus: 0, Punch: 0.5, Kick: 1, Crush: 1}
        12..15: {bonus: 1, Punch: 1, Kick: 2, Crush: 2}
        16..19: {bonus: 2, Punch: 2, Kick: 4, Crush: 3}
        20..: {bonus: 3, Punch: 3, Kick: 6, Crush: 4}
    limb_strengths:
      source: STRENGTH DAMAGE
      topic: unarmed combat
      ruling: The chart's three rows are matched to the three published grades of cyberlimb.
      rows: {Cyberlimb: 12, Myomar: 16, Rams: 20}
    margin_bonuses:
      about: What BODY adds to the margin of a blow that has hit.
      source: STRENGTH DAMAGE
      topic: damage
      ruling: Weak fighters lose nothing, and from 12 the strength chart takes over.
      rows: {..7: 0, 8..9: 1, 10..11: 2, 12..: 0}
    extra_ratings:
      about: Ratings of hit points that BODY adds, in place of BTM.
      source: THE RATING
      topic: wounds
      ruling: The author doubts his own figures from 12 up. Each is added to the 2 of BODY 10.
      rows: {..2: -2, 3..4: -1, 5..7: 0, 8..9: 1, 10..11: 2, 12..15: 3, 16..19: 4, 20..: 5}
  rules:
    strike:
      formulas:
        - formula: limb_strength = if limb == "Meat" then 0 else max(BODY, limb_strengths[limb])
          source: STRENGTH DAMAGE
          ruling: A cyberlimb on a stronger borg strikes with the strength of the borg.
    chassis:
      about: A linear frame, power suit or full conversion borg.
      source: STRENGTH CHART
      topic: stats
      inputs:
        STR: {one_of: [12, 16, 20]}
        SDP: {type: integer, min: 0, default: 0, ruling: The author gives no figure for it.}
      formulas:
        - formula: build = strength(BODY=STR)
          source: STRENGTH CHART
        - formula: ratings = hit_rating(points=SDP, structure=true).ratings
          source: [STRENGTH CHART, THE RATING]
    break_restraints:
      about: An attempt to break out of motion restraints.
      source: A FEW FIXES
      topic: task resolution
      inputs:
        BODY: integer
        skill: {type: integer, default: 0}
      formulas:
        - formula: >-
            success = skill_check(stat=BODY, skill=skill, difficulty="Very Difficult").success
          source: A FEW FIXES
  notes:
    other_scales:
      about: Fuzion's strength scale would serve as well. Only mecha lift more than the chart.
      source: STRENGTH CHART
      topic: stats

examples:
  - {name: Granny's lift, rule: strength, inputs: {BODY: 4}, expect: {lift: 160}}
  - name: A heavy borg
    rule: chassis
    inputs: {STR: 20, SDP: 40}
    expect: {build.lift: 4000, build.damage_bonus: 3, ratings: 8}
  - name: A myomar arm with a monoknife
    rule: strike
    inputs: {using: Weapon, limb: Myomar, weapon: 2}
    expect: {limb_force: 2, force: 3}
  - {name: A bare fist, rule: strike, inputs: {using: Punch}, expect: {force: HALF}}
  - {name: A kick with rams, rule: strike, inputs: {using: Kick, limb: Rams}, expect: {force: 6}}
  - {name: Restraints, rule: break_restraints, inputs: {BODY: 20}, odds: {success: {true: 3/5}}}
