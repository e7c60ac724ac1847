tables:
  weapons:
    about: Other stands for any weapon that is not listed. Give its damage with the attack.
    source: Weapons
    topic: weapons
    key_label: Weapon
    columns:
      damage: dice
      ST: {label: ST needed}
      dice: {hidden: true}
      adds: {hidden: true}
    # `dice` and `adds` are older names, which count only where a variant changes them. A game of
    # your own needs neither them, nor `unchanged_weapons`, nor `damage_of`.
    rows: &weapons
      Dagger: {damage: 1d6-1, ST: 0, missile: false, dice: 1, adds: -1}
      Rapier: {damage: 1d6, ST: 9, missile: false, dice: 1, adds: 0}
      Shortsword: {damage: 2d6-1, ST: 11, missile: false, dice: 2, adds: -1}
      Broadsword: {damage: 2d6, ST: 12, missile: false, dice: 2, adds: 0}
      Morningstar: {damage: 2d6+1, ST: 13, missile: false, dice: 2, adds: 1}
      Two-handed sword: {damage: 3d6-1, ST: 14, missile: false, dice: 3, adds: -1}
      Battleaxe: {damage: 3d6, ST: 15, missile: false, dice: 3, adds: 0}
      Small bow: {damage: 1d6-1, ST: 9, missile: true, dice: 1, adds: -1}
      Longbow: {damage: 1d6+2, ST: 11, missile: true, dice: 1, adds: 2}
      Light crossbow: {damage: 2d6, ST: 12, missile: true, dice: 2, adds: 0}
      Heavy crossbow: {damage: 3d6, ST: 15, missile: true, dice: 3, adds: 0}
      Other: {damage: 0, ST: 0, missile: false, dice: 0, adds: 0}
  unchanged_weapons:
    about: The same rows, as they stand before any variant.
    source: Weapons
    topic: weapons
    hidden: true
    columns: {damage: dice}
    rows: *weapons
  armours:
    label: Armour
    about: Armour stops so many hits from each attack.
    source: Armour
    topic: armour
    key_label: Armour
    columns: {stops: {label: Hits stopped}, MA: {label: Movement}}
    rows:
      None: {stops: 0, DX: 0, MA: 10}
      Cloth: {stops: 1, DX: -1, MA: 10}
      Leather: {stops: 2, DX: -2, MA: 8}
      Chain: {stops: 3, DX: -3, MA: 6}
      Half-plate: {stops: 4, DX: -4, MA: 6}
      Plate: {stops: 5, DX: -5, MA: 6}
  shields:
    source: Armour
    topic: armour
    key_label: Shield
    columns: {stops: {label: Hits stopped}}
    rows:
      None: {stops: 0, DX: 0}
      Small: {stops: 1, DX: 0}
      Large: {stops: 2, DX: -1}

rules:
  damage_of:
    source: Weapons
    topic: weapons
    hidden: true
    inputs:
      weapon: {one_of: weapons}
    formulas:
      - row = weapons[weapon]
      - was = unchanged_weapons[weapon]
      - >-
        renumbered = weapon in unchanged_weapons and "dice" in row and row.damage == was.damage and
        (row.dice != was.dice or row.adds != was.adds)
      - >-
        damage = if "damage" not in row or renumbered then dice((row.dice)d6 + row.adds) else
        row.damage
    returns: damage

  figure:
    about: A starting figure and its gear. A new figure leaves all of its condition blank.
    source: Creating a figure
    topic: character building
    show: [adjDX, damage, stops, MA, ST_left]
    inputs:
      ST: {type: integer, min: 1, section: Attributes}
      DX: {type: integer, min: 1, section: Attributes}
      IQ: {type: integer, min: 1, default: 8, section: Attributes}
      weapon: {one_of: weapons, default: Dagger, section: Gear}
      armour: {one_of: armours, default: None, section: Gear}
      shield: {one_of: shields, default: None, section: Gear}
      name: {type: text, default: "", sheet_name: true}
      earlier_hits: {type: integer, min: 0, default: 0, section: Condition}
      turn_hits: {type: integer, min: 0, default: 0, label: Hits this turn, section: Condition}
      footing: {type: footing, default: READY, section: Condition}
      weapon_state: {one_of: [Ready, Unready], default: Ready, section: Condition}
      dazed: {type: boolean, default: false, about: By a hit on the head., section: Condition}
      knocked_out: {type: boolean, default: false, about: By a hit on the head., section: Condition}
      aims_at: {one_of: aims, default: Body, about: Its mark in a skirmish., section: Tactics}
      last_weapon:
        type: boolean
        default: false
        about: It has no spare of the same kind.
        section: Condition
      defends:
        {type: boolean, default: false, about: It only defends in a skirmish., section: Tactics}
    formulas:
      - {formula: points_allowed = 32, section: Points}
      - {formula: points_spent = ST + DX + IQ, section: Points}
      - formula: adjDX = DX + armours[armour].DX + shields[shield].DX
        label: Adjusted DX
        section: Combat
        source: Armour
      - formula: damage = damage_of(weapon)
        reads: the weapon's damage, from the table of weapons
        section: Combat
        source: Weapons
      - formula: stops = armours[armour].stops + shields[shield].stops
        label: Hits stopped
        section: Combat
        source: Armour
      - {formula: "MA = armours[armour].MA", label: Movement, section: Combat, source: Armour}
      - formula: ST_left = injury(..., hits=turn_hits).ST_left
        reads: ST − Earlier hits − Hits this turn
        section: Condition
        source: Reactions to injury
      - {formula: "out = knocked_out or injury(..., hits=turn_hits).incapacitated", hidden: true}
    modifiers:
      dazed: {effects: adjDX -4, source: Aimed shots, topic: aimed shots, assumed: true}
    constraints:
      budget:
        require: points_spent <= points_allowed
        message: "{points_spent} attribute points are spent, of {points_allowed}"
      minimums: {require: "min(ST, DX, IQ) >= 8", message: no attribute starts below 8}
      strong_enough:
        require: ST >= weapons[weapon].ST
        message: "{weapon} needs ST {weapons[weapon].ST}"
        source: Weapons

sheets:
  figure:
    Swordsman: {ST: 12, DX: 12, weapon: Broadsword, shield: Small, assumed: true}
    Duellist: {ST: 9, DX: 15, weapon: Rapier, armour: Leather, shield: Small, assumed: true}
    Brute: {ST: 14, DX: 10, weapon: Two-handed sword, assumed: true}
    Archer: {ST: 11, DX: 13, weapon: Longbow, armour: Cloth, assumed: true}

examples:
  - name: Leather slows a duellist
    about: >-
      She puts all that she can into DX, and keeps just the ST that a rapier needs. Her leather and
      shield both stop hits, and the leather costs her DX and movement.
    rule: figure
    inputs: {ST: 9, DX: 15, IQ: 8, weapon: Rapier, armour: Leather, shield: Small}
    expect: {points_spent: 32, adjDX: 13, damage: 1d6, stops: 3, MA: 8}
