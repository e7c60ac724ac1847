tables:
  weapons: {rows: {Axe: 3}}
scales:
  hurt: [GRAZE = 1/2, 1, ...]
  falling: [2, 1]  # ! bad-scale at 1: lowest to highest
  wordy: [LOW, 1]  # ! bad-scale at LOW: has no worth
rules:
  roll:
    formulas: [total = d6]
  hero:
    inputs:
      luck: int  # ! unknown-name at int: did you mean `integer`
      tool: weapons  # ! unknown-name at weapons: {one_of: weapons}
      spare: {one_of: wepons}  # ! unknown-name at wepons: did you mean `weapons`
      side: {one_of: [A, B, A]}  # ! duplicate at A]: listed twice
      age: {type: integer, min: 5, max: 2}  # ! bad-input at 2: below its `min`
      size: {type: integer, max: 6, default: 7}  # ! misfit at 7: at most 6
      half: {type: integer, default: 0.5}  # ! misfit at 0.5: whole number
      hand: {one_of: [Left, Right], default: Lfet}  # ! misfit at Lfet: did you mean `Left`
      wound: {type: hurt, default: 1.5}  # ! misfit at 1.5: a rung of `hurt`
      fate: roll  # ! type at fate: rolls dice
