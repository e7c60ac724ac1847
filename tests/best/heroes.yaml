format: 1
constants: [BUDGET = 12]
tables:
  gear:
    rows: {Sword: {cost: 3, harm: 4}, "Yes": {cost: 1, harm: 1}, "Bow, long": {cost: 5, harm: 7}}
rules:
  item:
    inputs: {kind: {one_of: gear}, plus: {type: integer, min: 0, max: 2, default: 0}}
    formulas: ["cost = gear[kind].cost + 2 * plus", "harm = gear[kind].harm + 3 * plus"]
  hero:
    inputs:
      might: {type: integer, min: 1, max: 10}
      speed: {type: integer, min: 1, max: 10}
      kit: {list_of: item}
      name: {type: text, default: ""}
    formulas:
      - spent = might + speed + sum(i.cost for i in kit)
      - poise = min(might, speed)
      - harm = sum(i.harm for i in kit)
      - mood = if might > 3 then "Bold" else "Shy"
    constraints:
      budget: {require: spent <= BUDGET, label: Points}
      lifts: {require: length(kit) <= might}
  swing:
    inputs: {who: hero}
    formulas:
      - need = 14 - who.speed
      - die = d20
      - hit = die >= need
      - harm = if hit then (who.might)d6 + who.harm else 0
    constraints:
      lucky: {require: die > 1}
  brawl:
    inputs: {who: hero, left: {type: integer, default: 20}, hurt: {type: integer, default: 0}}
    formulas:
      - after = max(0, left - swing(who).harm)
      - worse = hurt + d4
      - won = after == 0
    repeat: {until: won or worse >= 8, next: [left = after, hurt = worse]}
  open:
    inputs: {a: integer, b: {type: number, min: 0, default: 0}}
    formulas: [total = 2 * a + b, rolled = d6 + a, arch = b * (7 - 2 * b), share = 6 / (a - 1)]
  stuck:
    inputs: {a: integer}
    formulas: [twice = 2 * a]
    constraints:
      low: {require: a <= 3}
      high: {require: a >= 5, message: "a is only {a}"}
      small: {require: a < 1000}
sheets:
  hero:
    Ann: {might: 3, speed: 3, kit: [Sword]}
    Bo: {might: 1, speed: 5, kit: [{kind: "Yes", plus: 1}]}
