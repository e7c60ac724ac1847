format: 1
name: classic-armour
title: Classic armour penalties
about: Half-plate and plate each cost one more DX, as fan pages give them for the first editions.
extends: ../ruleset.yaml

change:
  tables:
    armours:
      rows:
        Half-plate: {stops: 4, DX: -5, MA: 6}
        Plate: {stops: 5, DX: -6, MA: 6}

examples:
  - name: Plate halves DX 12
    rule: figure
    inputs: {ST: 12, DX: 12, armour: Plate}
    expect: {adjDX: 6}
