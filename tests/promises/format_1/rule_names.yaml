# Rules and scales share their names, so these cannot stand in names.yaml.
format: 1
scales:
  roll: [LOW = 1, HIGH = 4]
  sqrt: [SMALL = 2, BIG = 10]
rules:
  dice: {inputs: {n: integer}, formulas: [max = n + 1]}
  list: {inputs: {n: integer}, formulas: [count = n + 2]}
  template: {inputs: {n: integer}, formulas: [label = n + 3]}
  user:
    inputs: {a: dice, b: list, c: template}
    formulas:
      - read = [a.max, b.count, c.label, dice(n=40).max]
      - placed = roll(d6)
      - root = floor(sqrt(50))
examples:
  - name: Rules hide types, and scales hide functions
    rule: user
    inputs: {a: {n: 10}, b: {n: 20}, c: {n: 30}}
    expect: {read: [11, 22, 33, 41], root: 10}
    odds:
      placed: {LOW: 1/2, HIGH: 1/2}
