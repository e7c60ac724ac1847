examples:
  - name: Building a hero
    about: >-
      Nightstick puts 24 points into stats, 2 into Hits and 30 into powers. Her baton is her only
      attack, so it earns the Single bonus. Her Offensive X is Combat 8, 12 dice before No Range,
      and Weapon 4. Her Defensive X is Combat 8, Evasion 6, and half of her vest's 20.
    rule: character
    inputs:
      name: Nightstick
      Physical: 6
      Mental: 5
      Combat: 8
      Move: 5
      Body: 3
      Mind: 3
      Evasion: 6
      Fighting: 2
      Weapon: 4
      extra_hits_points: 2
      powers:
        - {name: Baton, area: Attack, points: 8, effects: [No Range], breadth: Single,
           skill: Weapon}
        - {name: Vest, area: Defense, points: 10, effects: [Armor]}
        - {name: Iron Will, area: Defense, points: 2, effects: [Mental Defense]}
        - {name: Motorbike, area: Movement, points: 8, effects: [Run]}
        - {name: Grip Gloves, area: Body, points: 2, effects: [Clinging]}
      complications: [Hunted]
    expect: {points_spent: 56, skill_points_spent: 18, Defense: 12, best_defense: 20, Hits: 40,
             recovery: 12, run_yards: 45, offensive_x: 24, defensive_x: 24}
  - name: Two defences bought apart work together
    hidden: true
    rule: character
    inputs:
      Physical: 2
      Mental: 2
      Combat: 2
      Move: 2
      powers:
        - {area: Defense, points: 5, effects: [Armor]}
        - {area: Defense, points: 2, effects: [Mental Defense]}
      complications: [Hunted]
    expect: {best_defense: 10, mental_defense: 10, power_points: 7}
  - name: Three guns for the price of one pool
    hidden: true
    rule: character
    inputs:
      Physical: 4
      Mental: 4
      Combat: 6
      Move: 4
      Weapon: 6
      powers:
        - {name: Pistol, pool: Arms, area: Attack, points: 12, skill: Weapon, effects: [Killing]}
        - {name: Grenades, pool: Arms, area: Attack, points: 12, effects: [Killing, Explosion]}
        - {name: Rifle, pool: Arms, area: Attack, points: 12, effects: [Killing, Armor Piercing]}
      complications: [Gadgets]
    expect: {power_points: 12, offensive_x: 24}
  - name: Action Kid's sheet
    hidden: true
    rule: character
    inputs: Action Kid
    expect: {Defense: 14, best_defense: 18, Hits: 35, flight_yards: 45,
             points_spent: 56, skill_points_spent: 18, offensive_x: 24, defensive_x: 24}
  - name: Action Kid's karate
    hidden: true
    rule: attack
    inputs: {attacker: Action Kid, defender: Bison, using: Karate}
    expect: {dice: 13}
  - name: Captain Ion's sheet
    hidden: true
    rule: character
    inputs: Captain Ion
    expect: {Defense: 12, best_defense: 20, power_defense: 5, Hits: 30, flight_yards: 20,
             points_spent: 56, skill_points_spent: 18, offensive_x: 24, defensive_x: 24}
  - name: Captain Ion's lightning
    hidden: true
    rule: attack
    inputs: {attacker: Captain Ion, defender: Bison, using: Lightning Bolt}
    expect: {dice: 14}
  - name: Bison's sheet
    hidden: true
    rule: character
    inputs: Bison
    expect: {Defense: 30, killing_defense: 30, Hits: 75, leap_yards: 95,
             points_spent: 56, skill_points_spent: 18, offensive_x: 24, defensive_x: 24}
  - name: Growth counts in Defense, Hits and recovery
    hidden: true
    rule: character
    inputs: {Physical: 4, Mental: 3, Combat: 3, Move: 3, complications: [Clumsy],
             powers: [{area: Body, points: 3, effects: [Growth]}]}
    expect: {Physical: 4, Defense: 14, Hits: 38, recovery: 14, total_evasion: -2}
  - name: Growth for others leaves its owner unchanged
    hidden: true
    rule: character
    inputs: {Physical: 4, Mental: 3, Combat: 3, Move: 3, complications: [Gadgets],
             powers: [{area: Body, points: 7, effects: [Growth, Affects Others]}]}
    expect: {total_physical: 4, Defense: 8, Hits: 20, total_evasion: 0}
  - name: It changes the one that it is used on
    hidden: true
    rule: character
    inputs: {Physical: 4, Mental: 3, Combat: 3, Move: 3, complications: [Hunted],
             lent_powers: [{area: Body, points: 7, effects: [Growth, Affects Others]}]}
    expect: {total_physical: 7, Hits: 38, points_spent: 13}
  - name: Three attacks cannot each be the only one
    hidden: true
    rule: character
    inputs:
      Physical: 4
      Mental: 3
      Combat: 3
      Move: 3
      powers:
        - {area: Attack, points: 5, effects: [Blast], breadth: Single}
        - {area: Attack, points: 5, effects: [Flash], breadth: Single}
        - {area: Attack, points: 5, effects: [Entangle], breadth: Single}
      complications: [Hunted]
    violations: [pool_breadth]
  - name: Regeneration heals at the referee's rate
    hidden: true
    rule: character
    inputs: {Physical: 4, Mental: 3, Combat: 3, Move: 3, complications: [Hunted], regeneration: 5,
             powers: [{area: Body, points: 3, effects: [Regeneration]}]}
    expect: {recovery: 13}
