format: 1
name: kinetic-range
title: Bullets lose damage with range
about: The author's optional range table.
extends: ../ruleset.yaml

remove:
  - rules.attack.modifiers.Point Blank

add:
  tables:
    kinetic_ranges:
      about: What range adds to WR, before armour.
      key_label: Round
      source: KINETIC-ENERGY BULLETS
      topic: range
      ruling: Short range is Close. Faster rounds lose more, as printed, and a band not listed is 0.
      rows:
        Standard: &bullet {Point Blank: 2, Close: 1, Medium: 0, Long: 0, Extreme: -1}
        AP: *bullet
        Hollowpoint: *bullet
        HV: &fast {Point Blank: 2, Close: 0, Medium: 0, Long: -1, Extreme: -2}
        EAP: *fast
        SLAP: *fast
        Rail: {Point Blank: 2, Close: 0, Medium: -1, Long: -2, Extreme: -3}
        HE: &explosive {Point Blank: 0, Close: 0, Medium: 0, Long: 0, Extreme: 0}
        HEAT: *explosive
        HEDP: *explosive
  rules:
    attack:
      modifiers:
        kinetic:
          when: not melee
          effects: force + kinetic_ranges[ammo][range]
          reads: the attack is made with a gun
          source: KINETIC-ENERGY BULLETS
          topic: range
          ruling: A round that falls below 0 is spent, and does nothing even to bare skin.

examples:
  - name: A bullet at close range
    rule: attack
    inputs: {REF: 8, weapon_dice: 4, range: Close}
    expect: {force: 5}
  - name: A railcannon at extreme range
    rule: attack
    inputs: {REF: 8, weapon_dice: 5, weapon_die: 10, ammo: Rail, range: Extreme}
    expect: {force: 7}
  - name: HE gains nothing at point blank
    rule: attack
    inputs: {REF: 8, weapon_dice: 4, ammo: HE, range: Point Blank}
    expect: {force: 4}
