add:
  constants:
    - {formula: FREE_ADVANTAGES = 2, source: Mods}
    - {formula: MOST_ADVANTAGES = FREE_ADVANTAGES + 3, source: Mods}
    - {formula: MOST_DISADVANTAGES = 3, source: Mods}

  rules:
    new_mod:
      label: Mods gained in play
      about: What a Mod costs once play has begun.
      source: Mods
      topic: character building
      show: [attribute_cost, luck_cost]
      inputs:
        kind: {one_of: [Advantage, Disadvantage], default: Advantage}
        points: {type: integer, min: 1}
        held: {type: integer, min: 0, default: 0, about: Points of that kind already held.}
        attribute_points: {type: integer, min: 0, default: 0, about: Earned and not yet spent.}
        luck: {type: integer, min: 0, default: 0, about: Good Luck in the pool.}
      formulas:
        - attribute_cost = 0
        - luck_cost = 0
        - limit = MOST_DISADVANTAGES
      modifiers:
        Advantage:
          effects: [attribute_cost + points, luck_cost +1, limit = MOST_ADVANTAGES]
      constraints:
        affordable:
          require: attribute_cost <= attribute_points and luck_cost <= luck
          reads: you must have the Attribute points and the Luck to pay
          message: it costs {attribute_cost} in attribute points and {luck_cost} in Luck
        within_limit:
          require: held + points <= limit
          message: a figure may hold {limit} points of that kind
          ruling: The limits at creation go on holding in play.

  notes:
    mod_list:
      about: The text lists no Mods. The referee says which exist, and what each is worth.
      source: Mods
      topic: character building

examples:
  - name: A hunter with Mods
    about: >-
      She takes 4 points of advantages, 2 of them free, and 1 of disadvantages. That leaves 31
      attribute points. ST 11 is enough for a shortsword, and leather costs her DX and movement.
    rule: figure
    inputs: {ST: 11, DX: 12, IQ: 8, weapon: Shortsword, armour: Leather, shield: Small,
             advantages: 4, disadvantages: 1}
    expect: {points_allowed: 31, points_spent: 31, adjDX: 10, damage: 2d6-1, stops: 3, MA: 8}
  - name: Three extra advantages, paid for by three disadvantages
    hidden: true
    rule: figure
    inputs: {ST: 12, DX: 12, advantages: 5, disadvantages: 3}
    expect: {points_allowed: 32}
  - name: One too many of each
    hidden: true
    rule: figure
    inputs: {ST: 12, DX: 12, advantages: 6, disadvantages: 4}
    expect: {points_allowed: 32}
    violations: [advantage_limit, disadvantage_limit]
  - name: An advantage bought in play
    rule: new_mod
    inputs: {points: 2, held: 2, attribute_points: 2, luck: 1}
    expect: {attribute_cost: 2, luck_cost: 1}
