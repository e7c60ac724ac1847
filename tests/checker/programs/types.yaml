constants:
  - LUCK = d6  # ! misplaced at d6: cannot roll
scales:
  hurt: [GRAZE = 1/2, 1, ...]
  size: [SMALL = 1, BIG = 2]
rules:
  hero:
    inputs: {n: integer, lit: boolean, side: {one_of: [A, B]}, xs: {list_of: integer}, w: hurt}
    formulas:
      - a = lit + 1  # ! type at lit: true or false, but a number
      - b = if n then 1 else 0  # ! type at n then: compare it
      - c = side * 2  # ! type at side: a choice
      - e = if lit then 1 else "A"  # ! type at "A": the other branch is a number
      - f = lit == 1  # ! type at 1: never equal
      - g = xs + 1  # ! type at xs: `sum`
      - h = count(xs)  # ! type at xs: `length(list)`
      - i = xs[1]  # ! type at xs: nth(list, 1)
      - j = w == "GRAZE"  # ! type at "GRAZE": without quotes
      - k = side == "A" or "B"  # ! type at "B": compare it
      - l = n + 1 stage  # ! off-scale at stage: plain number
      - m = w + 1 + 1 stage  # ! off-scale at stage: plain number
      - o = max(w, 1) + 1 stage  # ! off-scale at stage: plain number
      - p = (if lit then w else BIG) + 1 stage  # ! off-scale at stage: plain number
      - q = clamp(w, GRAZE, w) - 2 stages  # ! off-scale at stages: plain number
    modifiers:
      A: w -1  # ! off-scale at w: stages
      B: n +1 stage  # ! off-scale at stage: plain number
      lit: n = true  # ! type at true: keeps the kind
    constraints:
      odd: n + 1  # ! type at n +: true or false
      loud: {require: lit, message: "got {d6}"}  # ! misplaced at d6: cannot roll
