change:
  tables:
    armours:
      ruling: The SP of the first seven rows is the published game's. The rest is made up.
    limbs:
      columns: {multiplier: {hidden: true}}
  rules:
    weapon: {show: [skill, WR, ammo]}
    garment: {show: [SP, AR, covers, layers]}
    hit_zone:
      formulas:
        - {formula: "protection = max(0, AR - wear // 4)", label: AR now, source: THE RATING}

add:
  tables:
    weapons:
      columns:
        kind: {type: text, default: Lethal}
        round: {type: text, default: Standard, label: Usual round}
        grenade: {type: boolean, default: false}
      cells: {Club: {kind: Blunt}}
      rows:
        Taser: {using: Gun, skill: Handgun, damage: 2d6, cost: 100, kind: Electric}
        Hand Grenade:
          {using: Gun, skill: Athletics, damage: 6d6, cost: 50, round: HE, grenade: true}
        Grenade Launcher:
          {using: Gun, skill: Heavy Weapons, damage: 4d10, cost: 1000, round: HEDP, grenade: true}
        Rocket Launcher: {using: Gun, skill: Heavy Weapons, damage: 4d10, cost: 1500, round: HEAT}
    armours:
      columns:
        EV: {hidden: true}
        composite: {type: boolean, default: false}
        sealed: {type: boolean, default: false}
      rows:
        Composite Plate: {SP: 21, covers: [Torso], cost: 900, composite: true}
        Sealed Suit: {SP: 11, covers: [Head, Torso, Arms, Legs], cost: 800, sealed: true}
    ammunition:
      rows: {HV: true, EAP: true, SLAP: true, Rail: true, HEAT: false, HEDP: false, HE: false}
    limb_prices:
      key_label: Grade
      holds: {label: Price}
      source: Equipment
      topic: character building
      assumed: true
      rows: {Meat: 0, Cyberlimb: 2000, Myomar: 3000, Rams: 4000}
    chassis_kinds:
      about: >-
        A chassis that encloses its owner is sealed, and takes every hit on its own SDP if it has
        any. When those are gone it is wrecked. A borg's limbs strike as cyberlimbs.
      key_label: Kind
      columns: {cost: {label: Price for each point of STR}}
      source: Equipment
      topic: character building
      assumed: true
      rows:
        Frame: {cost: 400, encloses: false}
        Suit: {cost: 1000, encloses: true}
        Borg: {cost: 1200, encloses: true}
  rules:
    weapon:
      formulas:
        - formula: WR = weapon_rating(damage.count, damage.sides, ..., add=damage.bonus).WR
          reads: its damage as a rating
          source: THE RATING
        - {formula: "kind = weapons[model].kind", hidden: true}
        - {formula: "grenade = weapons[model].grenade", hidden: true}
        - {formula: "cost = weapons[model].cost", hidden: true}
      modifiers:
        Standard:
          effects: ammo = weapons[model].round
          hidden: true
    garment:
      inputs:
        layers:
          type: integer
          min: 0
          default: 0
          label: Specialty layers
          about: Fireproofing and the like.
      formulas:
        - formula: AR = armour_rating(SP).AR
          reads: its SP as a rating
          source: THE RATING
        - {formula: "cost = armours[model].cost", hidden: true}
    cyberlimb:
      formulas:
        - {formula: "cost = if grade in limb_prices then limb_prices[grade] else 0", hidden: true}
    hit_zone:
      formulas:
        - formula: AR = armour_rating(SP).AR
          reads: that SP as a rating, before wear
          source: THE RATING
        - formula: bulk = AR + sum(a.layers for a in worn)
          reads: AR + the specialty layers that cover it
          source: ENCUMBRANCE
        - {formula: "composite = any(armours[a.model].composite for a in worn)", hidden: true}
        - {formula: "sealed = any(armours[a.model].sealed for a in worn)", hidden: true}
    chassis:
      about: >-
        A linear frame, a power suit or a full conversion borg.
        If its strength is higher than BODY, use it as BODY to strike and to lift.
      source: STRENGTH CHART
      topic: stats
      show: [kind, STR, SDP]
      inputs:
        STR: {one_of: [12, 16, 20], about: Its strength.}
        SDP:
          type: integer
          min: 0
          default: 0
          about: The referee sets it. The sample borg has 40.
          ruling: The author wants the most that a borg could have, but gives no figure.
        kind: {one_of: chassis_kinds, default: Frame}
      formulas:
        - {formula: build = strength(STR), hidden: true}
        - formula: ratings = hit_rating(SDP, structure=true).ratings
          reads: its SDP as ratings
          source: [STRENGTH CHART, THE RATING]
        - formula: cost = STR * chassis_kinds[kind].cost
          label: Price
          unit: eb
          source: Equipment
          assumed: true
      constraints:
        has_structure:
          require: kind != "Borg" or SDP > 0
          reads: a borg has SDP
          message: A borg needs SDP
          assumed: true
  notes:
    exotic_rounds:
      about: Uranium cores, flechettes and blasts under water have no figures. The referee decides.
      source: [HEAVY WEAPONS, BLEEDERS]
      topic: weapons

examples:
  - name: A heavy borg
    hidden: true
    rule: chassis
    inputs: {STR: 20, SDP: 40, kind: Borg}
    expect: {build.lift: 4000, build.damage_bonus: 3, ratings: 8}
