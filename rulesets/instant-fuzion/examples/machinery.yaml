# Cases for the hidden rules. The book shows none of them.

examples:
  - name: A figure per point
    hidden: true
    rule: per_point
    inputs: {effect: Force Wall, effects: [Force Wall]}
    expect: {figure: 2}
  - name: Strength counts as a power
    hidden: true
    rule: attack_named
    inputs: {character: Bison, using: Strength}
    expect: {found.dice: 15}
  - name: Karate promises 13 dice less 20, half of the time
    hidden: true
    rule: promise
    inputs: {attacker: Action Kid, defender: Captain Ion, using: Karate}
    expect: {worth: 27540}
  - name: A Flash is not wasted on the blind
    hidden: true
    rule: favourite
    inputs:
      attacker: {Physical: 3, Mental: 3, Combat: 3, Move: 3, complications: [Hunted],
                 powers: [{name: Glare, area: Attack, points: 6, effects: [Flash]}]}
      defender: {Physical: 3, Mental: 3, Combat: 3, Move: 3, complications: [Hunted], blinded: 2}
      side_uses: Glare
      best: Strength
    expect: {name: Strength}
  - name: A bolt needs no run-up
    hidden: true
    rule: approach
    inputs: {attacker: Captain Ion, gap: 9, using: Lightning Bolt, action: Attack}
    expect: {taken: Attack, yards: 0}
  - name: A bolt without range does
    hidden: true
    rule: approach
    inputs: {attacker: Captain Ion, gap: 9, using: Lightning Bolt, action: Attack,
             effects: [No Range]}
    expect: {taken: Move, yards: 8}
  - name: The dead stay down when the Round ends
    hidden: true
    rule: time_passes
    inputs:
      red: [Bison]
      blue: [Action Kid]
      fighters:
        - {name: Bison, number: 1, side: Red, listed: 1, place: 2, normal_damage: 75, out: true}
        - {name: Kid, number: 2, side: Blue, listed: 1, place: 1, normal_damage: 20, acted: true}
      stopped: false
      phase: 4
      fatal: true
    expect: {news: [Kid recovers 14 Hits.]}
  - name: A fight is taken up in the middle of a Phase
    hidden: true
    rule: skirmish
    inputs:
      red: [Action Kid]
      blue: [Captain Ion, The Torch]
      distance: 30
      fighters:
        - {name: Kid, number: 1, side: Red, listed: 1, place: 1, normal_damage: 30, acted: true}
        - {name: Ion, number: 2, side: Blue, listed: 1, place: 3}
        - {name: Torch, number: 3, side: Blue, listed: 2, place: 2, sized_up: 1, best: Flame}
    given: {blow.attack_roll: 16, blow.damage_roll: 40}
    expect: {winner: Blue, passes: 1, actor.name: Torch}
  - name: A fighter keeps the attack that was picked against this foe
    hidden: true
    rule: skirmish
    inputs:
      red: [Action Kid]
      blue: [Captain Ion]
      fighters:
        - {name: Kid, number: 1, side: Red, listed: 1, place: 1, sized_up: 2, best: Strength}
        - {name: Ion, number: 2, side: Blue, listed: 1, place: 2, normal_damage: 29}
    given: {blow.attack_roll: 16, blow.damage_roll: 30}
    expect: {winner: Red, weapon: Strength}
