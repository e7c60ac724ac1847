format: 1
name: lethal-stops-recovery
title: A lethal wound stops all recovery
about: Nobody who has taken killing damage gets Hits back at the end of a Round.
extends: ../ruleset.yaml

add:
  rules:
    wounds:
      modifiers:
        lethal_wound:
          when: killing_damage > 0
          effects: recovered = 0
          source: COMBAT
          topic: recovery
          ruling: Reads the text's condition as covering the whole recovery, not each wound.

examples:
  - name: One bullet hole and the bruises stay too
    rule: wounds
    inputs: {character: Action Kid, normal_damage: 10, killing_damage: 1}
    expect: {recovered: 0}
