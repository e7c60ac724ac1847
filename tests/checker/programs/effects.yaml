rules:
  hero:
    formulas: [Guard = 6]
  duel:
    inputs: {red: hero, tricks: {any_of: [A, B, C, D, E]}}
    formulas: [edge = 0]
    modifiers:
      A: +2 edge  # ! syntax at +2: starts with the value
      B: edge  # ! syntax at edge: says how
      C: edge += 2  # ! syntax at =: `x +2`
      D: edge -2, edge * 2  # ! syntax at ,: in `[ ]`
      E: red.Guard -2  # ! misplaced at red: copy `red.Guard`
