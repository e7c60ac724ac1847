examples:
  - name: A short fight
    about: >-
      Action Kid has the higher Mental and goes first. With the same dice in every turn, the Kid
      takes 15 Hits from Captain Ion in each Phase, and Ion's bolt misses. Ion falls in the second
      Phase, before his turn.
    rule: skirmish
    inputs: {red: [Action Kid], blue: [Captain Ion]}
    given: {blow.attack_roll: 11, blow.damage_roll: 35, blow.knockback_roll: 4}
    expect: {winner: Red, left_standing: [Action Kid]}
  - name: Equals fall together
    about: Two Action Kids tie for initiative, so both kicks land before either takes effect.
    rule: skirmish
    inputs: {red: [Action Kid], blue: [Action Kid]}
    given: {blow.attack_roll: 12, blow.damage_roll: 53, blow.knockback_roll: 4}
    expect: {winner: Nobody}
  - name: A thrown rock, and an unseen foe
    hidden: true
    rule: skirmish
    inputs:
      red: [Bison]
      blue:
        - {Physical: 3, Mental: 3, Combat: 3, Move: 3, complications: [Hunted],
           powers: [{area: Body, points: 4, effects: [Invisibility]}]}
      action: Throw
      distance: 20
      invisibility_works: true
    given: {blow.attack_roll: 12, blow.damage_roll: 21}
    expect: {winner: Red, passes: 1}
  - name: Action Kid acts first, and puts Captain Ion out before he can answer
    hidden: true
    rule: duel
    inputs: {red: Action Kid, blue: Captain Ion, red_using: Karate, blue_using: Lightning Bolt}
    given:
      red_attack.attack_roll: 11
      red_attack.damage_roll: 50
      blue_attack.attack_roll: 18
      blue_attack.damage_roll: 84
    expect: {winner: Red, passes: 1}
  - name: Equals put each other out at once
    hidden: true
    rule: duel
    inputs: {red: Action Kid, blue: Action Kid, red_using: Karate, blue_using: Karate}
    given:
      red_attack.attack_roll: 12
      red_attack.damage_roll: 30
      blue_attack.attack_roll: 12
      blue_attack.damage_roll: 30
    expect: {winner: Nobody, passes: 3}
  - name: Recovery stretches a fight
    hidden: true
    about: Ion loses 7 a Phase and gets 12 back after the fourth, so 30 Hits last six Phases.
    rule: duel
    inputs: {red: Action Kid, blue: Captain Ion, red_using: Karate, blue_using: Lightning Bolt}
    given: {red_attack.attack_roll: 11, red_attack.damage_roll: 27, blue_attack.attack_roll: 3}
    expect: {winner: Red, passes: 6}
