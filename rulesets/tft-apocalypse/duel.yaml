change:
  scales:
    footing:
      rungs: [READY = 0, STUNNED = 1, PRONE = 2, SHOCKED = 3]
      source: "STUN, SHOCK and TRAUMA"
  rules:
    strike:
      modifiers:
        shock:
          when: reaction.loses_action
          effects: inflicted = SHOCKED
          source: "STUN, SHOCK and TRAUMA"
          ruling: The figure loses one action to shock, and then needs another to get up.

add:
  tables:
    after_acting:
      rows: {SHOCKED: PRONE}

examples:
  - name: Shock costs two actions
    rule: duel
    inputs: {red: Swordsman, blue: Brute, red_footing: SHOCKED, at_most: 2}
    expect: {blue_left: 14}
