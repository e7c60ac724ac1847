tables:
  weapons:
    about: Damage in dice and adds, and the ST needed. Other stands for any weapon not listed.
    source: Weapons
    topic: weapons
    rows:
      Dagger: {dice: 1, adds: -1, ST: 0, missile: false}
      Rapier: {dice: 1, adds: 0, ST: 9, missile: false}
      Shortsword: {dice: 2, adds: -1, ST: 11, missile: false}
      Broadsword: {dice: 2, adds: 0, ST: 12, missile: false}
      Morningstar: {dice: 2, adds: 1, ST: 13, missile: false}
      Two-handed sword: {dice: 3, adds: -1, ST: 14, missile: false}
      Battleaxe: {dice: 3, adds: 0, ST: 15, missile: false}
      Small bow: {dice: 1, adds: -1, ST: 9, missile: true}
      Longbow: {dice: 1, adds: 2, ST: 11, missile: true}
      Light crossbow: {dice: 2, adds: 0, ST: 12, missile: true}
      Heavy crossbow: {dice: 3, adds: 0, ST: 15, missile: true}
      Other: {dice: 0, adds: 0, ST: 0, missile: false}
  armours:
    about: Hits stopped from each attack, the change to DX, and the movement allowance.
    source: Armour
    topic: armour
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
    rows:
      None: {stops: 0, DX: 0}
      Small: {stops: 1, DX: 0}
      Large: {stops: 2, DX: -1}

rules:
  figure:
    about: A starting human and their gear.
    source: Creating a figure
    topic: character building
    inputs:
      ST: {type: integer, min: 1}
      DX: {type: integer, min: 1}
      IQ: {type: integer, min: 1, default: 8}
      weapon: {one_of: weapons, default: Dagger}
      armour: {one_of: armours, default: None}
      shield: {one_of: shields, default: None}
    formulas:
      - formula: points_allowed = 32
        source: Creating a figure
      - formula: points_spent = ST + DX + IQ
        source: Creating a figure
      - formula: adjDX = DX + armours[armour].DX + shields[shield].DX
        source: Armour
      - formula: stops = armours[armour].stops + shields[shield].stops
        source: Armour
      - formula: MA = armours[armour].MA
        source: Armour
    constraints:
      budget:
        require: points_spent <= points_allowed
        message: "{points_spent} attribute points are spent, of {points_allowed}"
        source: Creating a figure
      minimums:
        require: min(ST, DX, IQ) >= 8
        message: no attribute starts below 8
        source: Creating a figure
      strong_enough:
        require: ST >= weapons[weapon].ST
        message: "{weapon} needs ST {weapons[weapon].ST}"
        source: Weapons

sheets:
  figure:
    Swordsman:
      about: An all-rounder, made up for this ruleset like the other two.
      ST: 12
      DX: 12
      weapon: Broadsword
      shield: Small
    Duellist: {ST: 9, DX: 15, weapon: Rapier, armour: Leather, shield: Small}
    Brute: {ST: 14, DX: 10, weapon: Two-handed sword}

examples:
  - name: Leather slows a duellist
    rule: figure
    inputs: Duellist
    expect: {points_spent: 32, adjDX: 13, stops: 3, MA: 8}
