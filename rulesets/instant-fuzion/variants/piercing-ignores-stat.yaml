format: 1
name: piercing-ignores-stat
title: Armor Piercing ignores the Defense stat
about: It halves nothing, and only Armor, Force Field and Force Wall resist it.
extends: ../ruleset.yaml

change:
  rules:
    attack:
      modifiers:
        pierced:
          when: ("Armor Piercing" in used.effects)
          effects: defense = defender.killing_defense
          reads: the power has Armor Piercing
          ruling: Another guess at a power with no figure. It cuts through toughness, not gear.
    promise:
      modifiers:
        pierced:
          when: ("Armor Piercing" in used.effects)
          effects: defense = defender.killing_defense + defender.wall_defense

examples:
  - name: Bison's hide holds
    rule: attack
    inputs:
      {attacker: Captain Ion, defender: Bison, using: Lightning Bolt, effects: [Armor Piercing]}
    expect: {defense: 30}
