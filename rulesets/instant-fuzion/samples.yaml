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
      body_field: Acrobat
      Mind: 4
      mind_field: Secret Agent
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
      mind_field: Physicist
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
    The Torch:
      about: The text gives only his 15 points of flame. The rest of him is ours.
      source: Not in the document
      assumed: true
      Physical: 6
      Mental: 5
      Combat: 6
      Move: 5
      Body: 3
      body_field: Stunt Flier
      Mind: 2
      Evasion: 8
      Fighting: 2
      Power: 3
      powers:
        - {name: Flame, area: Attack, points: 15, effects: [Blast]}
        - {name: Heat Haze, area: Defense, points: 10, effects: [Force Field]}
        - {name: Fiery Flight, area: Movement, points: 8, effects: [Flight]}
        - {name: Fireproof, area: Body, points: 1, effects: [Safe in Heat or Cold]}
      complications: [Helpless under water]
