# Names and cells that a later addition to the language could take by mistake.
format: 1

scales:
  dice: [FEW = 1, MANY = 4]
  list: [SHORT = 2, LONG = 5]
  template: [CONE = 3, BLAST = 6]
  either: [THIS = 1, THAT = 7]

tables:
  gear: {rows: gear.csv}
  # The same cells as gear.csv, since YAML and CSV are read by different code.
  kit:
    rows:
      Sword: {die: 8, columns: 1, holds: 2, key: C, weight: 3, min: 4, max: 5, mean: 4.5, count: 6,
        sides: 7, dice: 9, bonus: 10, label: Long, damage: 1d8 slashing, range: 40/160, chance: 50%,
        needs: n/a, rule: —, cost: 10 gp, traits: "heavy, slow", says: "{1d2} coins"}
      Sling: {die: 4, columns: 0, holds: 0, key: D, weight: 0, min: 0, max: 0, mean: 0, count: 0,
        sides: 0, dice: 0, bonus: 0, label: Short, damage: 1d4 blunt, range: 30/120, chance: 5%,
        needs: "-", rule: –, cost: 1 sp, traits: light, says: none}
  saves:
    rows: {3+: 4, 4+: 3, 10+: 0}
  bands:
    rows: {6 or less: 1, 13 or more: 2}
  words:
    rows: {die: 1, columns: 2, key: 3, weight: 4, holds: 5, cells: 6}
  hundred:
    rows: {00: Nought, 01-66: Low, 67-99: High}

rules:
  roll: {inputs: {n: integer}, formulas: [v = n + 1]}
  join: {inputs: {n: integer}, formulas: [v = n + 2]}
  replace: {inputs: {n: integer}, formulas: [v = n + 3]}
  without: {inputs: {n: integer}, formulas: [v = n + 4]}
  place: {inputs: {n: integer}, formulas: [v = n + 5]}
  highest: {inputs: {n: integer}, formulas: [v = n + 6]}
  lowest: {inputs: {n: integer}, formulas: [v = n + 7]}
  sets: {inputs: {n: integer}, formulas: [v = n + 8]}
  straight: {inputs: {n: integer}, formulas: [v = n + 9]}
  with: {inputs: {n: integer}, formulas: [v = n + 10]}
  keys: {inputs: {n: integer}, formulas: [v = n + 11]}
  sqrt: {inputs: {n: integer}, formulas: [v = n + 12]}
  log: {inputs: {n: integer}, formulas: [v = n + 13]}
  calls:
    formulas:
      - all_of = [roll(n=0).v, join(n=0).v, replace(n=0).v, without(n=0).v, place(n=0).v,
        highest(n=0).v, lowest(n=0).v, sets(n=0).v, straight(n=0).v, with(n=0).v, keys(n=0).v,
        floor(sqrt(n=0).v), floor(log(n=0).v)]

  scaled:
    inputs: {a: {type: dice}, b: {type: list}, c: {type: template}, d: {type: either}}
    formulas:
      - total = a + b + c + d
      - raised = a + 1 stage
      - placed = dice(5)

  notation:
    formulas:
      - d10x = 1
      - d6xo = 2
      - d4min2 = 3
      - d10cs = 4
      - x = 5
      - cs = 6
      - xo = 7
      - min2 = 8
      - read = [d10x, d6xo, d4min2, d10cs, x, cs, xo, min2]
      - compared = [d10cs>=8, d10cs<=4, d10x>=9, d6xo>=2]
      - counted = x d1
      - wide = d66
      - wider = d666
      - pool = 8d10>=8
      - tens = 2d10>=8
      - percent = d%
      - burst = d6!
      - band = hundred[d100 - 1]

  remarks:
    inputs:
      label: text
      section: integer
      hidden: boolean
      assumed: boolean
      name: text
      show: integer
      returns: {type: integer, default: 1}
      group: {type: integer, default: 2}
      inputs_from: {type: integer, default: 3}
    formulas:
      - total = section + show + returns + group + inputs_from
      - words = [label, name]
    modifiers:
      hidden: total +100
      assumed: total +1000

  holder:
    inputs:
      who: remarks
      skill: {one_of: [section, show]}
    formulas:
      - read = [who.label, who.name]
      - chosen = who[skill]

  cells:
    inputs:
      csv: boolean
      item: {one_of: [Sword, Sling]}
    formulas:
      - g = gear[item]
      - k = kit[item]
      - numbers = if csv
        then [g.die, g.columns, g.holds, g.weight, g.min, g.max, g.mean, g.count, g.sides, g.dice, g.bonus, g.range]
        else [k.die, k.columns, k.holds, k.weight, k.min, k.max, k.mean, k.count, k.sides, k.dice, k.bonus, k.range]
      - choices = if csv
        then [g.key, g.label, g.damage, g.chance, g.needs, g.rule, g.cost, g.traits, g.says]
        else [k.key, k.label, k.damage, k.chance, k.needs, k.rule, k.cost, k.traits, k.says]

  keyed:
    inputs:
      save: {one_of: saves}
    formulas:
      - read = [saves[save], saves["10+"], bands["6 or less"], bands["13 or more"]]
      - named = [words["die"], words["columns"], words["key"], words["weight"], words["holds"], words["cells"]]
      - braces = "{save}"

sheets:
  remarks:
    Spy: {label: Agent, section: 9, hidden: true, assumed: false, name: Mata, show: 20}

examples:
  - name: Rules hide functions
    rule: calls
    expect: {all_of: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]}
  - name: Scales hide types
    rule: scaled
    inputs: {a: FEW, b: LONG, c: 3, d: THAT}
    expect: {total: 16, raised: MANY, placed: MANY}
  - name: Names that look like dice, and dice that other games read otherwise
    rule: notation
    expect: {read: [1, 2, 3, 4, 5, 6, 7, 8], compared: [false, true, false, true], counted: 5, pool: true}
    odds:
      wide: {1: 1/66, 7: 1/66, 66: 1/66}
      wider: {1: 1/666, 666: 1/666}
      tens: {true: 79/100}
      percent: {0: 0, 100: 1/100}
      burst: {5: 1/6, 6: 0, 7: 1/36}
      band: {Nought: 1/100, Low: 66/100, High: 33/100}
  - name: Inputs win over remarks on a sheet
    rule: remarks
    inputs: Spy
    expect: {total: 135, words: [Agent, Mata]}
  - name: And on a nested sheet
    rule: holder
    inputs: {who: Spy, skill: show}
    expect: {read: [Agent, Mata], chosen: 20}
  - name: Keys that are choices
    rule: keyed
    inputs: {save: 3+}
    expect: {read: [4, 0, 1, 2], named: [1, 2, 3, 4, 5, 6], braces: "{save}"}
