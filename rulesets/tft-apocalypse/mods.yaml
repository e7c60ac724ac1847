change:
  rules:
    figure:
      formulas:
        - formula: points_allowed = inherited - max(0, advantages - FREE_ADVANTAGES) + disadvantages
          source: Mods
          ruling: A Mod point is worth one attribute point. Free points left unused earn nothing.

add:
  constants:
    - formula: FREE_ADVANTAGES = 2
      source: Mods
    - formula: MOST_ADVANTAGES = FREE_ADVANTAGES + 3
      source: Mods
    - formula: MOST_DISADVANTAGES = 3
      source: Mods

  rules:
    figure:
      inputs:
        advantages: {type: integer, min: 0, default: 2, about: "Points, the free ones included."}
        disadvantages: {type: integer, min: 0, default: 0, about: Points.}
      constraints:
        advantage_limit: {require: advantages <= MOST_ADVANTAGES, source: Mods}
        disadvantage_limit: {require: disadvantages <= MOST_DISADVANTAGES, source: Mods}

    new_mod:
      about: What a Mod costs once play has begun.
      source: Mods
      topic: character building
      inputs:
        kind: {one_of: [Advantage, Disadvantage], default: Advantage}
        points: {type: integer, min: 1}
        held: {type: integer, min: 0, default: 0, about: Points of that kind already held.}
        attribute_points: {type: integer, min: 0, default: 0, about: Earned and not yet spent.}
        luck: {type: integer, min: 0, default: 0, about: Good Luck in the pool.}
      formulas:
        - formula: attribute_cost = 0
          source: Mods
        - formula: luck_cost = 0
          source: Mods
        - formula: limit = MOST_DISADVANTAGES
          source: Mods
      modifiers:
        Advantage:
          effects: [attribute_cost + points, luck_cost +1, limit = MOST_ADVANTAGES]
          source: Mods
      constraints:
        affordable:
          require: attribute_cost <= attribute_points and luck_cost <= luck
          message: it costs {attribute_cost} in attribute points and {luck_cost} in Luck
          source: Mods
        within_limit:
          require: held + points <= limit
          message: a figure may hold {limit} points of that kind
          source: Mods
          ruling: The limits at creation go on holding in play.

  notes:
    mod_list:
      about: The text lists no Mods. The referee says which exist, and what each is worth.
      source: Mods
      topic: character building

examples:
  - name: Three extra advantages, paid for by three disadvantages
    rule: figure
    inputs: {ST: 12, DX: 12, advantages: 5, disadvantages: 3}
    expect: {points_allowed: 32}
  - name: One too many of each
    rule: figure
    inputs: {ST: 12, DX: 12, advantages: 6, disadvantages: 4}
    expect: {points_allowed: 32}
    violations: [advantage_limit, disadvantage_limit]
  - name: An advantage bought in play
    rule: new_mod
    inputs: {points: 2, held: 2, attribute_points: 2, luck: 1}
    expect: {attribute_cost: 2, luck_cost: 1}
