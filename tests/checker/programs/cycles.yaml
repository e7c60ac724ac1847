constants:
  - A = B + 1  # ! cycle at B: A -> B -> A
  - B = A
rules:
  plain:
    formulas:
      - a = b + 1  # ! cycle at b: a -> b -> c -> a
      - b = c
      - c = a
      - after = a + c
      - own = own + 1  # ! cycle at own +: own -> own ... modifier
  modified:
    formulas:
      - speed = 3
      - tired = speed < 2
    modifiers:
      tired: speed -1  # ! cycle at tired: speed -> modifier tired -> tired -> speed
  ping:
    formulas:
      - x = pong().x  # ! cycle at pong: ping -> pong -> ping ... `repeat`
  pong:
    formulas: [x = ping().x]
  box:
    inputs:
      inner: {list_of: box}  # ! cycle at inner: box -> box
