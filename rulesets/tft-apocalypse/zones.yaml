add:
  tables:
    sizes:
      about: SIZE is the hexes that a creature would fill. Dragons vary.
      source: SIZE & TOKENS
      topic: stats
      rows: {Man: 1, Giant: 3, Dragon: 7}

  rules:
    creature:
      about: The SIZE of a creature.
      source: SIZE & TOKENS
      topic: stats
      inputs:
        kind: {one_of: sizes}
      formulas:
        - formula: SIZE = sizes[kind]
          source: SIZE & TOKENS

    spell_tokens:
      about: The tokens that stand for a spell's hexes.
      source: SIZE & TOKENS
      topic: powers
      inputs:
        hexes: {type: integer, min: 1}
        contact: {one_of: [Edge, Corner, Apart], default: Edge, about: The loosest join.}
        square: {type: boolean, default: false, about: Whether the tokens are square.}
      formulas:
        - formula: tokens = hexes
          source: SIZE & TOKENS
      constraints:
        touching:
          require: tokens == 1 or contact == "Edge" or (contact == "Corner" and square)
          message: tokens must touch, and only square ones may do so at a corner
          source: SIZE & TOKENS

    obstacle:
      about: Closing on a target in a zone that holds an obstacle.
      source: AREA MOVEMENT
      topic: movement
      inputs:
        size: {type: integer, min: 0}
        other_sizes: {list_of: {type: integer, min: 0}, about: More obstacles in the zone.}
        target: {one_of: [Alone, InContact], default: Alone}
        immobile: {type: boolean, default: false, about: Whether the target cannot move.}
        run_through: {type: boolean, default: false}
        DX: {type: integer, default: 10}
        stunned: {type: boolean, default: false}
        traumatised: {type: boolean, default: false}
      formulas:
        - formula: effective_size = max(size, other_sizes)
          source: AREA MOVEMENT
          ruling: >-
            The target is taken to choose the largest. For another choice, give that one alone.
        - formula: in_the_way = max(size, other_sizes) > 0 and not immobile
          source: AREA MOVEMENT
        - formula: roll_needed = in_the_way and not run_through
          source: AREA MOVEMENT
        - formula: DX_modifier = if roll_needed then -effective_size else 0
          source: AREA MOVEMENT
        - formula: >-
            attempt = success_roll(score=DX + DX_modifier, stunned=stunned, traumatised=traumatised)
          source: AREA MOVEMENT
        - formula: contact = not roll_needed or attempt.success
          source: AREA MOVEMENT
          ruling: A failed roll means no contact, and no harm from the obstacle.
        - formula: suffers_obstacle = in_the_way and run_through
          source: AREA MOVEMENT
      modifiers:
        InContact: {effects: effective_size // 2, source: AREA MOVEMENT}

    boundary:
      about: Crossing or reaching a boundary along which an obstacle lies.
      source: AREA MOVEMENT
      topic: movement
      inputs:
        MR: {type: integer, min: 0, default: 10, about: Movement rate.}
        size: {type: integer, min: 0}
        to_boundary: {type: boolean, default: false, about: Whether the move stops at it.}
        run_through: {type: boolean, default: false}
        DX: {type: integer, default: 10}
        stunned: {type: boolean, default: false}
        traumatised: {type: boolean, default: false}
      formulas:
        - formula: effective_size = size
          source: AREA MOVEMENT
        - formula: effective_MR = MR - effective_size
          source: AREA MOVEMENT
        - formula: DX_modifier = min(0, effective_MR - 10)
          source: AREA MOVEMENT
          ruling: >-
            The example fits both the obstacle's size and the amount by which MR falls short of 10.
            The shortfall is used, because MR 10 crosses freely. With none, there is no roll.
        - formula: roll_needed = DX_modifier < 0
          source: AREA MOVEMENT
        - formula: >-
            attempt = success_roll(score=DX + DX_modifier, stunned=stunned, traumatised=traumatised)
          source: AREA MOVEMENT
        - formula: arrives = not roll_needed or attempt.success
          source: AREA MOVEMENT
        - formula: suffers_obstacle = run_through and size > 0
          source: AREA MOVEMENT
      modifiers:
        to_boundary: {effects: effective_size // 2, source: AREA MOVEMENT}
        run_through: {effects: effective_size = 0, source: AREA MOVEMENT}

  notes:
    zones:
      about: >-
        The referee lays out the zones and says what harm an obstacle does. The movement rules that
        the text refers to are missing from it.
      source: AREA MOVEMENT
      topic: movement

examples:
  - {name: A man, rule: creature, inputs: {kind: Man}, expect: {SIZE: 1}}
  - {name: A giant, rule: creature, inputs: {kind: Giant}, expect: {SIZE: 3}}
  - {name: A dragon, rule: creature, inputs: {kind: Dragon}, expect: {SIZE: 7}}
  - {name: A wall of five hexes, rule: spell_tokens, inputs: {hexes: 5}, expect: {tokens: 5}}
  - name: A mixed group behind a wall of seven
    rule: obstacle
    inputs: {size: 7, target: InContact}
    expect: {DX_modifier: -3}
  - name: An open boundary
    rule: boundary
    inputs: {MR: 10, size: 0}
    expect: {roll_needed: false, arrives: true}
  - name: Crossing a fire wall
    rule: boundary
    inputs: {MR: 10, size: 3}
    expect: {effective_MR: 7, DX_modifier: -3}
