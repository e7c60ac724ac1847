add:
  tables:
    aimed_rolls:
      label: Aimed shots
      about: Aiming takes nothing off DX. In place of the old penalty, you roll more dice to hit.
      source: AIMED SHOTS
      topic: aimed shots
      key_label: Old penalty
      columns: {roll: dice, marks: {type: text, label: Such as}}
      rows:
        1..2: {roll: 4d6, marks: Wing}
        3..4: {roll: 5d6, marks: "Weapon arm, leg"}
        5..6: {roll: 6d6, marks: "Shield arm, head"}
        7..8: {roll: 7d6, marks: "Weapon, vulnerability spot"}
        9..10: {roll: 8d6, marks: Several penalties together}

  notes:
    crippling_hits:
      about: The referee leaves out the optional rule for crippling hits.
      source: AIMED SHOTS
      topic: aimed shots
      hidden: true
      ruling: Only that random rule goes. A shot that is aimed keeps its effects.

examples:
  - name: A head shot
    about: DX stays as it is, but six dice must come to no more than that.
    rule: attack
    inputs: {DX: 12, aim: Head}
    expect: {dice: 6, adjDX: 12}
    odds:
      hit: {true: 17/864}
  - {name: A wing, rule: attack, hidden: true,
     inputs: {DX: 12, aim: Wing}, expect: {dice: 4}}
  - {name: A weapon arm, rule: attack, hidden: true,
     inputs: {DX: 12, aim: Weapon arm}, expect: {dice: 5}}
  - {name: A leg, rule: attack, hidden: true,
     inputs: {DX: 12, aim: Leg}, expect: {dice: 5}}
  - {name: A shield arm, rule: attack, hidden: true,
     inputs: {DX: 12, aim: Shield arm}, expect: {dice: 6}}
  - {name: A weapon, rule: attack, hidden: true,
     inputs: {DX: 12, aim: Weapon}, expect: {dice: 7}}
  - {name: A weak spot, rule: attack, hidden: true,
     inputs: {DX: 12, aim: Vulnerability spot}, expect: {dice: 7}}
  - {name: Penalties that add up to 10, rule: attack, hidden: true,
     inputs: {DX: 12, aim: Head, extra_aim_penalty: 4}, expect: {dice: 8}}
