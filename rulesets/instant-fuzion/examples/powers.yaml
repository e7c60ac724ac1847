examples:
  - name: The Torch's flame blast
    hidden: true
    rule: power
    inputs: {area: Attack, points: 15, effects: [Blast]}
    expect: {dice: 15}
  - name: The Torch's firestorm
    about: Of 15 points of flame, Area takes 4 dice.
    rule: power
    inputs: {area: Attack, points: 15, effects: [Area]}
    expect: {dice: 11}
  - name: The Torch's fireburst
    hidden: true
    rule: power
    inputs: {area: Attack, points: 15, effects: [Explosion]}
    expect: {dice: 13}
  - name: The Torch with nothing but a blast
    hidden: true
    rule: power
    inputs: {area: Attack, points: 15, effects: [Blast], breadth: Single}
    expect: {dice: 19}
  - name: Citizen Z's sword
    about: The 10 points gain 4 dice as his only attack and 2 for No Range, and lose 2 for Killing.
    rule: power
    inputs: {area: Attack, points: 10, effects: [Killing, No Range], breadth: Single}
    expect: {dice: 14}
    printed: {dice: 12}
  - name: Pistol
    hidden: true
    rule: power
    inputs: {area: Attack, points: 12, effects: [Killing]}
    expect: {dice: 10, rule_of_x_dice: 12}
  - name: Grenades
    hidden: true
    rule: power
    inputs: {area: Attack, points: 12, effects: [Killing, Explosion]}
    expect: {dice: 8}
  - name: Rifle
    about: Options stack. Of 12 points, Killing takes 2 dice and Armor Piercing 4.
    rule: power
    inputs: {area: Attack, points: 12, effects: [Killing, Armor Piercing]}
    expect: {dice: 6}
  - name: One purchase is not two defences at once
    hidden: true
    rule: power
    inputs: {area: Defense, points: 5, effects: [Armor, Mental Defense]}
    violations: [one_aspect]
  - name: Jiu-jitsu kick
    hidden: true
    rule: power
    inputs: {area: Attack, points: 10, effects: [No Range]}
    expect: {dice: 12}
  - name: Jiu-jitsu grab
    hidden: true
    rule: power
    inputs: {area: Attack, points: 10, effects: [No Range, Entangle]}
    expect: {dice: 12}
    printed: {dice: 10}
  - name: Jiu-jitsu punch
    hidden: true
    rule: power
    inputs: {area: Attack, points: 10, effects: [No Range, Armor Piercing]}
    expect: {dice: 8}
    printed: {dice: 6}
  - name: One power is not three
    hidden: true
    rule: power
    inputs: {area: Mental, points: 10, effects: [Mind Control, Illusions, Telepathy],
             breadth: Single}
    violations: [keeps_to_breadth]
  - name: Options on one attack are still one power
    hidden: true
    rule: power
    inputs: {area: Attack, points: 10, effects: [Blast, Killing, Explosion], breadth: Single}
    expect: {dice: 10}
  - name: A giant
    about: Six points of Growth make a stronger body and an easier target.
    rule: size
    inputs: {growth: 6}
    expect: {extra_physical: 6, extra_evasion: -4, extra_knockback: -12}
