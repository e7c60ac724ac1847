add:
  tables:
    sizes:
      about: Dragons vary.
      source: SIZE & TOKENS
      topic: stats
      key_label: Kind
      holds: {label: SIZE}
      rows: {Man: 1, Giant: 3, Dragon: 7}

  rules:
    creature:
      label: Creatures
      about: How much room a creature takes up.
      source: SIZE & TOKENS
      topic: stats
      show: [SIZE]
      inputs:
        kind: {one_of: sizes}
      formulas:
        - SIZE = sizes[kind]

    spell_tokens:
      about: A wall or other area is laid out on the table as tokens, such as large dice.
      source: SIZE & TOKENS
      topic: powers
      show: [tokens]
      inputs:
        hexes: {type: integer, min: 1, label: Size, about: As published for the spell.}
        contact: {one_of: [Edge, Corner, Apart], default: Edge, about: The loosest join.}
        square: {type: boolean, default: false, about: Whether the tokens are square.}
      formulas:
        - tokens = hexes
      constraints:
        touching:
          require: tokens == 1 or contact == "Edge" or (contact == "Corner" and square)
          reads: tokens must touch, and only square ones may do so at a corner
          message: tokens must touch, and only square ones may do so at a corner

    obstacle:
      about: Closing on a target in a zone that holds an obstacle.
      source: AREA MOVEMENT
      topic: movement
      show: [contact, DX_modifier, suffers_obstacle]
      inputs:
        size: {type: integer, min: 0}
        other_sizes: {list_of: {type: integer, min: 0}, about: More obstacles in the zone.}
        target: {one_of: [Alone, InContact], default: Alone}
        immobile: {type: boolean, default: false, about: Whether the target cannot move.}
        run_through: {type: boolean, default: false}
        DX: {type: integer, default: 10}
        stunned: {type: boolean, default: false}
        traumatised: {type: boolean, default: false}
        reroll: {one_of: [Nothing, Failure, Success], default: Nothing, section: Luck}
        adjust: {type: integer, default: 0, section: Luck}
      formulas:
        - formula: effective_size = max(size, other_sizes)
          ruling: >-
            The target is taken to choose the largest. For another choice, give that one alone.
        - in_the_way = max(size, other_sizes) > 0 and not immobile
        - roll_needed = in_the_way and not run_through
        - DX_modifier = if roll_needed then -effective_size else 0
        - formula: attempt = success_roll(..., score=DX + DX_modifier)
          reads: a "Success roll" against DX + DX modifier
        - formula: contact = not roll_needed or attempt.success
          ruling: A failed roll means no contact, and no harm from the obstacle.
        - suffers_obstacle = in_the_way and run_through
      modifiers:
        InContact: effective_size // 2

    boundary:
      about: Crossing or reaching a boundary along which an obstacle lies.
      source: AREA MOVEMENT
      topic: movement
      show: [arrives, effective_MR, DX_modifier, suffers_obstacle]
      inputs:
        MR: {type: integer, min: 0, default: 10, about: The Movement on the figure's sheet.}
        size: {type: integer, min: 0}
        to_boundary: {type: boolean, default: false, about: Whether the move stops at it.}
        run_through: {type: boolean, default: false}
        DX: {type: integer, default: 10}
        stunned: {type: boolean, default: false}
        traumatised: {type: boolean, default: false}
        reroll: {one_of: [Nothing, Failure, Success], default: Nothing, section: Luck}
        adjust: {type: integer, default: 0, section: Luck}
      formulas:
        - effective_size = size
        - effective_MR = MR - effective_size
        - formula: DX_modifier = min(0, effective_MR - 10)
          ruling: >-
            The example fits both the obstacle's size and the amount by which MR falls short of 10.
            The shortfall is used, because MR 10 crosses freely. With none, there is no roll.
        - roll_needed = DX_modifier < 0
        - formula: attempt = success_roll(..., score=DX + DX_modifier)
          reads: a "Success roll" against DX + DX modifier
        - arrives = not roll_needed or attempt.success
        - suffers_obstacle = run_through and size > 0 and arrives
      modifiers:
        to_boundary: effective_size // 2
        run_through: effective_size = 0

  notes:
    zones:
      about: >-
        The referee lays out the zones and says what harm an obstacle does. The movement rules that
        the text refers to are missing from it.
      source: AREA MOVEMENT
      topic: movement

examples:
  - {name: Only one who crosses is burnt, rule: boundary, hidden: true,
     inputs: {MR: 6, size: 3, run_through: true}, given: {attempt.roll: 12},
     expect: {arrives: false, suffers_obstacle: false}}
  - {name: A man, hidden: true,
     rule: creature, inputs: {kind: Man}, expect: {SIZE: 1}}
  - {name: A giant, hidden: true,
     rule: creature, inputs: {kind: Giant}, expect: {SIZE: 3}}
  - {name: A dragon, hidden: true,
     rule: creature, inputs: {kind: Dragon}, expect: {SIZE: 7}}
  - {name: A wall of size five, rule: spell_tokens, inputs: {hexes: 5}, expect: {tokens: 5}}
  - name: A mixed group behind a wall of seven
    rule: obstacle
    inputs: {size: 7, target: InContact}
    expect: {DX_modifier: -3}
  - name: An open boundary
    hidden: true
    rule: boundary
    inputs: {MR: 10, size: 0}
    expect: {roll_needed: false, arrives: true}
  - name: Crossing a fire wall
    rule: boundary
    inputs: {MR: 10, size: 3}
    expect: {effective_MR: 7, DX_modifier: -3}
