constants:
  - LIMIT = 3
  - LOW = 1  # ! duplicate at LOW: taken by the rung
scales:
  size: [LOW = 1, 2]
rules:
  size:  # ! duplicate at size: taken by the scale
    formulas: [a = 1]
  hero:
    inputs:
      Wits: integer
      LIMIT: integer  # ! duplicate at LIMIT: taken by the constant
      Hit Points: integer  # ! bad-name at Hit: `Hit_Points`
      stage: integer  # ! bad-name at stage: keyword
      d20: integer  # ! bad-name at d20: dice
      left: {any_of: [Aim, lit]}
      right: {any_of: [Aim]}
      lit: boolean
    formulas:
      - Wits = 2  # ! duplicate at Wits: taken by the input
      - a = 1
      - a = 2  # ! duplicate at a: defined twice
      - in = 2  # ! syntax at in: keyword
      - Hit Dice = 2  # ! syntax at Hit Dice: no spaces
    modifiers:
      Aim: a +1  # ! ambiguous at Aim: `left` ... `right`
      lit: a +1  # ! ambiguous at lit: `left` ... the value `lit`
