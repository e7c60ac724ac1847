constants:
  - BROKEN = 1 +  # ! syntax at +: ends after
scales:
  hurt: [BAD = 2, 1]  # ! bad-scale at 1]: not above
rules:
  hero:
    inputs:
      kind: {one_of: nowhere}  # ! unknown-name at nowhere: no table
      wound: hurt
    formulas:
      - a = (1 + 2  # ! syntax at (: never closed
      - b = a + BROKEN + BAD
      - c = missing + absent  # ! unknown-name at missing: no value  # ! unknown-name at absent: no value
      - e = if a then kind.size else wound + 1 stage
      - f = max(nothing, wound) + 1 stage  # ! unknown-name at nothing: no value
      - g = (if b > 1 then typo else 0) + 1  # ! unknown-name at typo: no value
    modifiers:
      Axe: [a +1 stage, c at least 2]
  duel:
    inputs: {red: hero}
    formulas: [a = red.a + red.c + sum(red.e)]
sheets:
  hero:
    Smith: {kind: Axe, wound: BAD}
examples:
  - {name: a, rule: duel, inputs: {red: Smith}, expect: {red.a: 3}}
