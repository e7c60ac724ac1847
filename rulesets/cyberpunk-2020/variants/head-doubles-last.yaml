format: 1
name: head-doubles-last
title: Head damage doubles after BTM
about: The other side of a dispute among players.
extends: ../ruleset.yaml

change:
  rules:
    damage:
      modifiers:
        Head:
          effects: pips * 2
          ruling: BTM comes off first, and what is left doubles.

examples:
  - name: Five points to the head do 6, not 8
    rule: damage
    inputs: {points: 5, location: Head, BODY: 6}
    expect: {pips: 6}
