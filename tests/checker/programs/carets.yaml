rules:
  hero:
    inputs: {lit: boolean, side: {one_of: [A, B]}}
    formulas:
      - "a = side == \"A\" and \t one"  # ! unknown-name at one: no value
      - 'b = side == ''A'' and two'  # ! unknown-name at two: no value
      - c = 1 +
          2 + three  # ! unknown-name at three: no value
      - >
        e = 1 +
        four +  # ! unknown-name at four: no value

        five  # ! unknown-name at five: no value
      - formula: |-
          f = if lit
              then six  # ! unknown-name at six: no value
              else 0
      - "g = 1 +
          seven"  # ! unknown-name at seven: no value
      - 力 = 2 × eight  # ! unknown-name at eight: no value
    modifiers:
      - "A: [c +1, c - nine]"  # ! unknown-name at nine: no value
      - lit: [c +1, c - ten]  # ! unknown-name at ten: no value
    constraints:
      sane: {require: lit, message: "it is \"{eleven}\""}  # ! unknown-name at eleven: no value
