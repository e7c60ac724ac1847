rules:
  hero:
    inputs: {Brawn: {type: integer, max: 6}}
    formulas: [roll = 2d6, total = roll + Brawn]
    constraints: {budget: Brawn < 5}
sheets:
  hero:
    Smith: {Brawn: 4}
    Giant: {Brawn: 9}  # ! misfit at 9: at most 6
    Typo: {Brwan: 1}  # ! misfit at Brwan: did you mean `Brawn`
    Blank: {}  # ! misfit at {}: needs `Brawn`
  heor:
    Lost: {Brawn: 1}  # ! unknown-name at Lost: did you mean `hero`
examples:
  - {name: a, rule: heor}  # ! unknown-name at heor: did you mean `hero`
  - {name: b, rule: hero, inputs: Smiht}  # ! misfit at Smiht: did you mean `Smith`
  - name: c
    rule: hero
    inputs: Smith
    given: {rol: 7}  # ! misfit at rol: did you mean `roll`
    expect:
      totl: 11  # ! unknown-name at totl: did you mean `total`
      roll: high  # ! misfit at high: a number
    violations: [budgte]  # ! unknown-name at budgte: did you mean `budget`
    odds:
      roll: {7: 7/6}  # ! misfit at 7/6: not a chance
  - {name: the sheet is reported only where it stands, rule: hero, inputs: Giant}
