constants:
  - formula: LOCATIONS = ["Head", "Torso", "Right Arm", "Left Arm", "Right Leg", "Left Leg"]
    hidden: true
    source: Hit location

tables:
  weapons:
    about: A short list to start with. Prices are in eurobucks.
    key_label: Weapon
    source: Equipment
    topic: weapons
    assumed: true
    ruling: The list is made up, with dice in the style of the published game.
    columns: {using: {label: Used as}, cost: {label: Price}}
    rows:
      Light Pistol: {using: Gun, skill: Handgun, damage: 1d6+1, cost: 100}
      Medium Pistol: {using: Gun, skill: Handgun, damage: 2d6+1, cost: 250}
      Heavy Pistol: {using: Gun, skill: Handgun, damage: 3d6, cost: 350}
      Magnum: {using: Gun, skill: Handgun, damage: 4d6, cost: 450}
      Assault Rifle: {using: Gun, skill: Rifle, damage: 5d6, cost: 600}
      Heavy Rifle: {using: Gun, skill: Heavy Weapons, damage: 4d10, cost: 2000}
      Knife: {using: Weapon, skill: Melee, damage: 1d6, cost: 20}
      Club: {using: Weapon, skill: Melee, damage: 1d6, cost: 10}
      Monoknife: {using: Weapon, skill: Melee, damage: 2d6, cost: 200}
      Sword: {using: Weapon, skill: Melee, damage: 2d6+2, cost: 300}
  armours:
    label: Armour list
    about: SP is stopping power. Prices are in eurobucks.
    key_label: Armour
    source: Equipment
    topic: encumbrance
    assumed: true
    ruling: The SP and EV of the first seven rows are the published game's. The rest is made up.
    columns:
      {covers: {type: list, default: [Torso]}, cost: {type: number, default: 0, label: Price}}
    rows:
      Kevlar: {SP: 10, EV: 0, covers: [Torso], cost: 100}
      Light Jacket: {SP: 14, EV: 0, covers: [Torso, Arms], cost: 150}
      Medium Jacket: {SP: 18, EV: 1, covers: [Torso, Arms], cost: 200}
      Heavy Jacket: {SP: 20, EV: 2, covers: [Torso, Arms], cost: 250}
      Flak: {SP: 20, EV: 1, covers: [Torso], cost: 200}
      Door Gunner: {SP: 25, EV: 3, covers: [Torso], cost: 250}
      MetalGear: {SP: 25, EV: 2, covers: [Head, Torso, Arms, Legs], cost: 600}
      Leathers: {SP: 4, EV: 0, covers: [Torso, Arms, Legs], cost: 50}
      Trench Coat: {SP: 14, EV: 0, covers: [Torso, Arms, Legs], cost: 300}
      Helmet: {SP: 14, EV: 0, covers: [Head], cost: 50}
  regions:
    about: The word in the armour list for each location.
    hidden: true
    source: Equipment
    topic: hit location
    rows:
      {Head: Head, Torso: Torso, Right Arm: Arms, Left Arm: Arms, Right Leg: Legs, Left Leg: Legs}
  ammunition:
    about: Whether a round gives up damage to pierce armour.
    key_label: Round
    holds: {label: Piercing}
    source: Ammunition
    topic: armour piercing
    rows: {Standard: false, AP: true, Hollowpoint: false}
  limbs:
    about: Machines have structural damage points, or SDP, in place of hit points.
    key_label: Grade
    source: Cyberlimbs
    topic: unarmed combat
    columns:
      multiplier: {label: Blows multiplied by}
      useless: {label: SDP to disable}
      destroyed: {label: SDP to destroy}
    rows:
      Meat: {multiplier: 1, useless: 0, destroyed: 0}
      Cyberlimb: {multiplier: 1, useless: 20, destroyed: 30}
      Myomar: {multiplier: 2, useless: 25, destroyed: 35}
      Rams: {multiplier: 3, useless: 30, destroyed: 40}

rules:
  weapon:
    about: A weapon from the list. A gun is loaded with one kind of round.
    source: Equipment
    topic: weapons
    show: [skill, damage, ammo]
    inputs:
      model: {one_of: weapons}
      ammo: {one_of: ammunition, default: Standard}
    formulas:
      - {formula: name = model, hidden: true}
      - {formula: "using = weapons[model].using", hidden: true}
      - {formula: "skill = weapons[model].skill", reads: as listed}
      - {formula: "damage = weapons[model].damage", reads: as listed}
    constraints:
      loaded:
        require: using == "Gun" or ammo == "Standard"
        reads: only a gun takes special rounds
        message: "A {model} takes no rounds"

  garment:
    label: Piece of armour
    about: A piece of armour from the list.
    source: Equipment
    topic: armour
    show: [SP, covers, EV]
    inputs:
      model: {one_of: armours}
    formulas:
      - {formula: name = model, hidden: true}
      - {formula: "SP = armours[model].SP", reads: as listed}
      - {formula: "covers = armours[model].covers", reads: as listed}
      - {formula: EV = encumbrance(model).EV, reads: as listed}

  encumbrance:
    about: How much armour slows its wearer.
    hidden: true
    source: Armour
    topic: encumbrance
    show: [EV]
    inputs:
      armour: {one_of: armours}
    formulas:
      - {formula: "EV = armours[armour].EV", label: Encumbrance (EV), about: Taken off REF.}

  cyberlimb:
    about: >-
      A machine in place of an arm or a leg. This book assumes that kicks use the stronger leg, and
      all other blows the stronger arm.
    source: Cyberlimbs
    topic: unarmed combat
    show: [location, grade]
    inputs:
      location: {one_of: [Right Arm, Left Arm, Right Leg, Left Leg]}
      grade: {one_of: limbs, default: Cyberlimb}

  strongest:
    hidden: true
    source: Cyberlimbs
    topic: unarmed combat
    assumed: true
    inputs: {grades: {list_of: {one_of: limbs}}}
    formulas:
      - grade = nth(sort(grades, [-limbs[g].useless for g in grades]), 1)
    returns: grade

  hit_zone:
    label: Hit location record
    about: What protects one location, and what it has lost. Keep one for each of the six.
    source: Armour
    topic: hit location
    show: [protection, wear, limb, SDP, lost]
    inputs:
      name: {one_of: regions, label: Location}
      armour: {list_of: garment, hidden: true}
      cyberlimbs: {list_of: cyberlimb, hidden: true}
      wear: {type: integer, min: 0, default: 0, about: What the armour here has lost to hits.}
      lost: {type: integer, min: 0, default: 0, label: SDP lost}
    formulas:
      - {formula: "worn = [a for a in armour if regions[name] in a.covers]", hidden: true}
      - formula: SP = max(0, [a.SP for a in worn])
        reads: the best SP of the armour that covers it, or 0
        assumed: true
        ruling: Layers do not add up.
      - formula: limb = nth(join([c.grade for c in cyberlimbs if c.location == name], "Meat"), 1)
        reads: the grade of the cyberlimb here, or else Meat
      - {formula: "SDP = limbs[limb].useless", reads: the SDP that disable that grade}
      - {formula: "protection = max(0, SP - wear)", label: SP now}
      - {formula: wrecked = SDP > 0 and lost >= SDP, hidden: true}
      - formula: >-
          summary = if wear + lost == 0 then text("{name} {protection}")
          else if lost == 0 then text("{name} {protection} (wear {wear})")
          else text("{name} {protection} (wear {wear}, {lost} SDP lost)")
        hidden: true

examples:
  - {name: A flak vest, rule: encumbrance, inputs: {armour: Flak}, expect: {EV: 1}, hidden: true}
