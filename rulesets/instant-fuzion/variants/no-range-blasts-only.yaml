format: 1
name: no-range-blasts-only
title: No Range helps only plain blasts
about: An attack with any other effect gains no dice from No Range.
extends: ../ruleset.yaml

add:
  rules:
    power:
      modifiers:
        not_a_plain_blast:
          when: any(e not in ["Blast", "No Range"] for e in effects)
          effects: dice_added = 0
          reads: it has any effect but Blast and No Range
          assumed: true
          source: [POWER AREAS, FINAL NOTES]
          ruling: No passage says so, but under this reading every printed count of dice is right.

examples:
  - name: Citizen Z's sword
    rule: power
    inputs: {area: Attack, points: 10, effects: [Killing, No Range], breadth: Single}
    expect: {dice: 12}
  - name: Jiu-jitsu kick
    rule: power
    inputs: {area: Attack, points: 10, effects: [No Range]}
    expect: {dice: 12}
  - name: Jiu-jitsu grab
    rule: power
    inputs: {area: Attack, points: 10, effects: [No Range, Entangle]}
    expect: {dice: 10}
  - name: Jiu-jitsu punch
    rule: power
    inputs: {area: Attack, points: 10, effects: [No Range, Armor Piercing]}
    expect: {dice: 6}
