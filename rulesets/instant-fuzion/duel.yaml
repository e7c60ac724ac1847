rules:
  duel:
    about: Two characters trade attacks, one Phase to a pass, until one of them is out.
    source: [COMBAT, FIGHTS, TAKING DAMAGE]
    topic: fights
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
      - formula: first = initiative(red=red, blue=blue).first
        source: COMBAT
        topic: initiative
      - formula: round_ends = combat_time(phase=phase).ends_round
        source: COMBAT
        topic: recovery
      - formula: red_attack = attack(attacker=red, defender=blue, using=red_using)
        source: FIGHTS
      - formula: blue_attack = attack(attacker=blue, defender=red, using=blue_using)
        source: FIGHTS
      - formula: >-
          red_struck = struck(character=red, normal_damage=red_normal, killing_damage=red_killing,
          damage=blue_attack.damage, killing=blue_attack.killing, round_ends=round_ends)
        about: Red as Blue's attack would leave him or her.
        source: TAKING DAMAGE
      - formula: >-
          blue_struck = struck(character=blue, normal_damage=blue_normal,
          killing_damage=blue_killing, damage=red_attack.damage, killing=red_attack.killing,
          round_ends=round_ends)
        about: Blue as Red's attack would leave him or her.
        source: TAKING DAMAGE
      - formula: red_out = red_struck.out and not (first == "Red" and blue_struck.out)
        about: Whoever is put out before acting never makes the attack. At a tie both land.
        source: [COMBAT, TAKING DAMAGE]
      - formula: blue_out = blue_struck.out and not (first == "Blue" and red_struck.out)
        source: [COMBAT, TAKING DAMAGE]
      - formula: winner = if red_out == blue_out then "Nobody" else if red_out then "Blue" else "Red"
        source: TAKING DAMAGE
    repeat:
      until: red_struck.out or blue_struck.out
      next:
        - phase = phase + 1
        - red_normal = red_struck.normal_after
        - red_killing = red_struck.killing_after
        - blue_normal = blue_struck.normal_after
        - blue_killing = blue_struck.killing_after
      at_most: at_most
      source: COMBAT

  struck:
    about: A character's damage after one more attack, and after recovering if the Round ends.
    source: [TAKING DAMAGE, COMBAT]
    topic: wounds
    inputs:
      character: {type: character, about: Who is attacked.}
      normal_damage: {type: integer, min: 0, default: 0, about: Hits lost to ordinary attacks.}
      killing_damage: {type: integer, min: 0, default: 0, about: Hits lost to killing attacks.}
      damage: {type: integer, min: 0, about: Hits that the new attack takes.}
      killing: {type: boolean, default: false, about: Whether it is a killing attack.}
      round_ends: {type: boolean, default: false, about: Whether this is a Round's last Phase.}
    formulas:
      - formula: killing_after = killing_damage + (if killing then damage else 0)
        source: COMBAT
      - formula: normal_after = normal_damage + (if killing then 0 else damage)
        source: TAKING DAMAGE
      - formula: >-
          state = wounds(character=character, killing_damage=killing_after,
          normal_damage=normal_damage + (if killing then 0 else damage))
        source: TAKING DAMAGE
      - formula: out = state.out
        source: TAKING DAMAGE
    modifiers:
      round_ends: {effects: normal_after - state.recovered, source: COMBAT, topic: recovery}

examples:
  - name: Action Kid acts first, and puts Captain Ion out before he can answer
    rule: duel
    inputs: {red: Action Kid, blue: Captain Ion, red_using: Karate, blue_using: Lightning Bolt}
    given:
      red_attack.attack_roll: 11
      red_attack.damage_roll: 50
      blue_attack.attack_roll: 18
      blue_attack.damage_roll: 84
    expect: {winner: Red, passes: 1}
  - name: Equals put each other out at once
    rule: duel
    inputs: {red: Action Kid, blue: Action Kid, red_using: Karate, blue_using: Karate}
    given:
      red_attack.attack_roll: 12
      red_attack.damage_roll: 30
      blue_attack.attack_roll: 12
      blue_attack.damage_roll: 30
    expect: {winner: Nobody, passes: 3}
  - name: Recovery stretches a fight
    about: Ion loses 7 a Phase and gets 12 back after the fourth, so 30 Hits last six Phases.
    rule: duel
    inputs: {red: Action Kid, blue: Captain Ion, red_using: Karate, blue_using: Lightning Bolt}
    given: {red_attack.attack_roll: 11, red_attack.damage_roll: 27, blue_attack.attack_roll: 3}
    expect: {winner: Red, passes: 6}
