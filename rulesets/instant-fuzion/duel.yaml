rules:
  duel:
    about: Two characters trade attacks, one Phase to a pass, until one of them is out.
    source: [COMBAT, FIGHTS, TAKING DAMAGE]
    topic: fights
    hidden: true
    assumed: true
    ruling: >-
      Each side makes the same attack in every Phase, and stays in reach whatever the knockback.
      The fight stops as soon as either is out, so nobody recovers from 0.
    inputs:
      red: {type: character, about: One side.}
      blue: {type: character, about: The other side.}
      red_using: {type: text, default: Strength, about: "Red's power, or Strength."}
      blue_using: {type: text, default: Strength, about: "Blue's power, or Strength."}
      at_most: {type: integer, min: 1, default: 20, about: Phases before it is called a draw.}
      phase: {type: integer, min: 1, default: 1, about: The Phase that is being fought.}
      red_normal: {type: integer, min: 0, default: 0, about: Red's Hits lost to ordinary attacks.}
      red_killing: {type: integer, min: 0, default: 0, about: Red's Hits lost to killing attacks.}
      blue_normal: {type: integer, min: 0, default: 0, about: Blue's Hits lost to ordinary attacks.}
      blue_killing: {type: integer, min: 0, default: 0, about: Blue's Hits lost to killing attacks.}
    formulas:
      - {formula: first = initiative(...).first, topic: initiative}
      - {formula: round_ends = combat_time(phase).ends_round, topic: recovery}
      - red_attack = attack(red, blue, red_using)
      - blue_attack = attack(blue, red, blue_using)
      - >-
        red_struck = struck(red, red_normal, red_killing,
        blue_attack.damage, blue_attack.killing, round_ends)
      - >-
        blue_struck = struck(blue, blue_normal, blue_killing,
        red_attack.damage, red_attack.killing, round_ends)
      - formula: red_out = red_struck.out and not (first == "Red" and blue_struck.out)
        about: Whoever is put out before acting never makes the attack. At a tie both land.
      - blue_out = blue_struck.out and not (first == "Blue" and red_struck.out)
      - winner = if red_out == blue_out then "Nobody" else if red_out then "Blue" else "Red"
    repeat:
      until: red_struck.out or blue_struck.out
      next:
        - phase = phase + 1
        - red_normal = red_struck.normal_after
        - red_killing = red_struck.killing_after
        - blue_normal = blue_struck.normal_after
        - blue_killing = blue_struck.killing_after
      at_most: at_most
    show: [winner, passes]
