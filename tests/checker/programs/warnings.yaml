constants:
  - USED = 1
  - SPARE = 2  # ? unused at SPARE: the constant `SPARE`
tables:
  offered: {rows: {Axe: 1}}
  idle: {rows: {Axe: 1}}  # ? unused at idle: the table `idle`
rules:
  hero:
    inputs:
      read_from_outside: integer
      switch: boolean
      kind: {one_of: offered}
      age: integer  # ? unused at age: the input `age`
    formulas: [a = USED]
    modifiers:
      switch: a +1
      Axe: a +1
      axe: {when: a > 1, effects: a +1}  # ? label-like-choice at axe: `Axe`
  duel:
    inputs: {red: hero}
    formulas: [a = red.read_from_outside]
