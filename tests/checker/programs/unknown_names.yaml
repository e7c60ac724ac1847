tables:
  weapons: {rows: {Axe: {force: 3}, Bow: {force: 2}}}
scales:
  hurt: [GRAZE = 1/2, 1, ...]
rules:
  hero:
    inputs:
      Guard: integer
      kind: {one_of: weapons}
      tricks: {any_of: [Feint, Shove]}
    formulas:
      - a = Gaurd + 1  # ! unknown-name at Gaurd: did you mean `Guard`
      - b = guard  # ! unknown-name at guard: did you mean `Guard`
      - c = weapons[kind].froce  # ! unknown-field at froce: did you mean `force`
      - e = wepons[kind].force  # ! unknown-name at wepons: did you mean `weapons`
      - f = kind == "Ax"  # ! unknown-choice at "Ax": did you mean `Axe`
      - g = "Faint" in tricks  # ! unknown-choice at "Faint": did you mean `Feint`
      - h = kind in ["Axe", "Bwo"]  # ! unknown-choice at "Bwo": did you mean `Bow`
      - i = kind == Axe  # ! unknown-name at Axe: in quotes
      - j = weapons(kind)  # ! unknown-name at weapons: square brackets
      - k = flor(Guard)  # ! unknown-name at flor: did you mean `floor`
      - l = weapons["Club"].force  # ! unknown-choice at "Club": `Axe` or `Bow`
      - m = GRAZ  # ! unknown-name at GRAZ: did you mean `GRAZE`
      - n = inherited + 1  # ! misplaced at inherited: `change`
      - o = Guardd6  # ! unknown-name at Guardd6: `Guard d6`
      - p = weapons[Axe].force  # ! unknown-name at Axe: in quotes
    modifiers:
      Fient: Guard +1  # ! unknown-name at Fient: did you mean `Feint`
      Shove: Gaurd -1  # ! unknown-name at Gaurd: did you mean `Guard`
  duel:
    inputs: {red: hero}
    formulas:
      - a = red.Gaurd  # ! unknown-field at Gaurd: did you mean `Guard`
      - b = Guard  # ! unknown-name at Guard: `red.Guard`
      - c = red.kind == Bow  # ! unknown-name at Bow: in quotes
