sheets:
  character:
    Action Kid:
      about: An acrobat and secret agent.
      source: [SAMPLE CHARACTERS, ACTION KID]
      Physical: 7
      Mental: 6
      Combat: 9
      Move: 5
      Body: 4
      Mind: 4
      Evasion: 6
      Fighting: 4
      powers:
        - {name: Karate, area: Attack, points: 11, effects: [No Range], skill: Fighting}
        - {name: Shield, area: Defense, points: 9, effects: [Armor]}
        - {name: Jet Pack, area: Movement, points: 9, effects: [Flight]}
      complications: [Gadgets]
    Captain Ion:
      about: A physicist who throws lightning.
      source: [SAMPLE CHARACTERS, CAPTAIN ION]
      Physical: 6
      Mental: 4
      Combat: 7
      Move: 5
      Body: 1
      Mind: 6
      Evasion: 7
      Fighting: 1
      Power: 3
      powers:
        - {name: Lightning Bolt, area: Attack, points: 14, effects: [Blast]}
        - {name: Ionic Field, area: Defense, points: 10, effects: [Force Field]}
        - {name: Ionic Resistance, area: Defense, points: 1, effects: [Power Defense]}
        - {name: Flight, area: Movement, points: 4, effects: [Flight]}
        - {name: Telescopic Vision, area: Body, points: 4, effects: [Clairsentience]}
        - {name: IR Vision, area: Body, points: 1, effects: [IR Vision]}
      complications: [Vulnerable to steel weapons]
    Bison:
      about: A thick-skinned strongman.
      source: [SAMPLE CHARACTERS, BISON]
      Physical: 15
      Mental: 5
      Combat: 7
      Move: 5
      Body: 10
      Mind: 3
      Evasion: 2
      Fighting: 2
      Weapon: 1
      powers:
        - {name: Tough Flesh, area: Defense, points: 15, effects: [Armor]}
        - {name: Leaping, area: Movement, points: 9, effects: [Leap]}
      complications: [Vulnerable to mental attacks]

examples:
  - name: Action Kid's sheet
    rule: character
    inputs: Action Kid
    expect: {Defense: 14, best_defense: 18, Hits: 35, flight_yards: 45,
             points_spent: 56, skill_points_spent: 18, offensive_x: 24, defensive_x: 24}
  - name: Action Kid's karate
    rule: attack
    inputs: {attacker: Action Kid, defender: Bison, using: Karate}
    expect: {dice: 13}
  - name: Captain Ion's sheet
    rule: character
    inputs: Captain Ion
    expect: {Defense: 12, best_defense: 20, power_defense: 5, Hits: 30, flight_yards: 20,
             points_spent: 56, skill_points_spent: 18, offensive_x: 24, defensive_x: 24}
  - name: Captain Ion's lightning
    rule: attack
    inputs: {attacker: Captain Ion, defender: Bison, using: Lightning Bolt}
    expect: {dice: 14}
  - name: Bison's sheet
    rule: character
    inputs: Bison
    expect: {Defense: 30, killing_defense: 30, Hits: 75, leap_yards: 95,
             points_spent: 56, skill_points_spent: 18, offensive_x: 24, defensive_x: 24}
