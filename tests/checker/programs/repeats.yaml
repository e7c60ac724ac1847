rules:
  climb:
    inputs: {height: integer, rest: integer, tired: boolean}
    formulas:
      - reached = height + d6
      - slow = passes > 3  # ! unknown-name at passes: cannot read its own
    modifiers:
      tired: rest -1  # ! misplaced at rest: takes no modifier
    repeat:
      until: reached  # ! type at reached: true or false
      next:
        - hieght = reached  # ! unknown-name at hieght: did you mean `height`
        - reached = 1  # ! unknown-name at reached: is a formula
        - rest = 1
        - rest = 2  # ! duplicate at rest: twice
        - tired = 3  # ! type at 3: true or false
      at_most: reached  # ! misplaced at reached: cannot read the formula
  never:
    formulas:
      - passes = 1  # ! duplicate at passes: count of passes
    repeat: {until: true, at_most: 0}  # ! misplaced at 0: at least 1
  random:
    formulas: [a = 1]
    repeat: {until: true, at_most: d6}  # ! misplaced at d6: dice
