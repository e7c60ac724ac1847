change:
  scales:
    footing:
      rungs: [READY = 0, STUNNED = 1, PRONE = 2, SHOCKED = 3]
      source: "STUN, SHOCK and TRAUMA"
  rules:
    strike:
      inputs:
        defender_footing: {type: footing, default: READY, obsolete: true}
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
  rules:
    duel:
      constraints:
        no_guns:
          require: red.gun == "None" and blue.gun == "None"
          message: a duel is not fought with guns; a skirmish can be

examples:
  - name: Shock costs two actions
    rule: duel
    hidden: true
    inputs: {red: Swordsman, blue: Brute, red_footing: SHOCKED, at_most: 2}
    expect: {blue_left: 14}
