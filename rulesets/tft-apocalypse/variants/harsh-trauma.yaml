format: 1
name: harsh-trauma
title: Both trauma penalties
about: Trauma adds its die and keeps the published -3 DX.
extends: ../ruleset.yaml

change:
  rules:
    condition:
      modifiers:
        traumatised:
          effects: [dice +1, DX_modifier -3]
          ruling: The text never says that the old penalty goes.

examples:
  - name: Four dice at -3
    rule: attack
    inputs: {DX: 12, traumatised: true}
    expect: {dice: 4, adjDX: 9}
