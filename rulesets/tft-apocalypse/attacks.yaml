remove:
  - rules.attack.modifiers.Side
  - rules.attack.modifiers.Rear

change:
  rules:
    roll_result:
      formulas:
        - formula: succeeds_up_to = if dice > 4 then dice + 1 else inherited
          source: AIMED SHOTS
          ruling: >-
            An assumption, not the author's, whose results table is missing. The published row for
            four dice is extended, so only a triple or a double succeeds automatically.
        - formula: fails_from = if dice > 4 then 4 * dice + 4 else inherited
          source: AIMED SHOTS
          ruling: An assumption, extrapolated from the published 16 and 20 on three and four dice.
        - formula: breaks_from = if dice > 4 then 5 * dice + 3 else inherited
          source: AIMED SHOTS
          ruling: An assumption, extrapolated from the published 18 and 23 on three and four dice.
    attack:
      modifiers:
        aimed:
          when: aim_penalty > 0
          effects: dice + ceil(aim_penalty / 2)
          source: AIMED SHOTS
          ruling: >-
            An odd penalty rounds up. The dice for defending and for trauma come on top, with no
            cap, and all other modifiers stay on DX.
        ranged:
          effects: >-
            adjDX + range_modifier(weapon=flight, zones=zones, in_contact=in_contact,
            reach=reach).modifier
          source: Range Modifiers
    range_modifier:
      inputs:
        weapon: {one_of: [Thrown, Missile, Shotgun], default: Missile}
      modifiers:
        Thrown: {effects: modifier - (if zones == 0 then 2 else 4), source: Range Modifiers}
        Missile: {effects: modifier - missile_penalty, source: Range Modifiers}

add:
  rules:
    range_modifier:
      inputs:
        zones: {type: integer, min: 0, default: 0, about: 0 is the same zone and 1 the next.}
        in_contact: {type: boolean, default: false, about: Whether the attacker is InContact.}
        reach: {type: integer, min: 0, default: 99, about: The most zones that the missile carries.}
      formulas:
        - formula: missile_penalty = max(0, 4 * zones - 2)
          source: Range Modifiers
          ruling: A missile has no penalty inside its own zone. Guns count as missiles.
      modifiers:
        in_contact:
          when: weapon == "Thrown"
          effects: modifier -2
          source: Range Modifiers
          ruling: This comes on top of the penalty for the zone, and only for a throw.
        Shotgun:
          effects: modifier - 2 * missile_penalty
          source: Guns
          ruling: The doubling holds for solid shot as for pellets.
      constraints:
        in_range:
          require: zones <= (if weapon == "Thrown" then 1 else reach)
          message: the weapon does not carry {zones} zones
          source: Range Modifiers
          ruling: Nothing is thrown beyond the next zone.

    attack:
      inputs:
        zones: {type: integer, min: 0, default: 0, about: 0 is the same zone and 1 the next.}
        in_contact: {type: boolean, default: false, about: Whether a thrower is InContact.}
        reach: {type: integer, min: 0, default: 99, about: The most zones that a missile carries.}
        side: {type: integer, min: 1, default: 1, about: The attacker's side of the group.}
        enemies: {type: integer, min: 1, default: 1, about: The other side of it.}
      modifiers:
        outnumbering:
          when: side > enemies
          effects: adjDX + outnumbering(side=side, enemies=enemies).bonus
          source: FACING
      constraints:
        same_zone:
          require: ranged or zones == 0
          message: only a missile or a thrown weapon reaches another zone
          source: Range Modifiers

    outnumbering:
      about: The bonus for the larger side of an InContact group.
      source: FACING
      topic: to-hit
      ruling: The bonus is to DX, not damage. Each standing, conscious figure counts as one.
      inputs:
        side: {type: integer, min: 1}
        enemies: {type: integer, min: 1}
      formulas:
        - formula: bonus = if side > enemies then 1 else 0
          source: FACING
      modifiers:
        twice as many:
          when: side >= 2 * enemies
          effects: bonus = 2
          source: FACING
          ruling: Twice as many or more gives +2 in place of the +1.

  notes:
    crippling_hits:
      about: The referee leaves out the optional rule for crippling hits.
      source: AIMED SHOTS
      topic: aimed shots
      ruling: Only that random rule goes. A shot that is aimed keeps its effects.

examples:
  - {name: A wing, rule: attack, inputs: {DX: 12, aim: Wing}, expect: {dice: 4}}
  - {name: A weapon arm, rule: attack, inputs: {DX: 12, aim: Weapon arm}, expect: {dice: 5}}
  - {name: A leg, rule: attack, inputs: {DX: 12, aim: Leg}, expect: {dice: 5}}
  - {name: A shield arm, rule: attack, inputs: {DX: 12, aim: Shield arm}, expect: {dice: 6}}
  - name: A head shot
    rule: attack
    inputs: {DX: 12, aim: Head}
    expect: {dice: 6, adjDX: 12}
    odds:
      hit: {true: 17/864}
  - {name: A weapon, rule: attack, inputs: {DX: 12, aim: Weapon}, expect: {dice: 7}}
  - {name: A weak spot, rule: attack, inputs: {DX: 12, aim: Vulnerability spot}, expect: {dice: 7}}
  - name: Penalties that add up to 10
    rule: attack
    inputs: {DX: 12, aim: Head, extra_aim_penalty: 4}
    expect: {dice: 8}
  - name: Facing and hexes count for nothing
    rule: attack
    inputs: {DX: 12, facing: Rear, weapon: Longbow, distance: 5}
    expect: {adjDX: 12}
  - name: A bow that falls short
    rule: attack
    inputs: {DX: 12, weapon: Small bow, zones: 2, reach: 1}
    expect: {adjDX: 6}
    violations: [adjDX.in_range]
  - name: A sword stays in its zone
    rule: attack
    inputs: {DX: 12, weapon: Broadsword, zones: 1}
    expect: {ranged: false}
    violations: [same_zone]
  - {name: Three on two, rule: outnumbering, inputs: {side: 3, enemies: 2}, expect: {bonus: 1}}
  - {name: Four on two, rule: outnumbering, inputs: {side: 4, enemies: 2}, expect: {bonus: 2}}
  - {name: A throw in the zone, rule: range_modifier, inputs: {weapon: Thrown},
     expect: {modifier: -2}}
  - {name: A throw next door, rule: range_modifier, inputs: {weapon: Thrown, zones: 1},
     expect: {modifier: -4}}
  - {name: A throw from a melee, rule: range_modifier, inputs: {weapon: Thrown, in_contact: true},
     expect: {modifier: -4}}
  - {name: One zone, rule: range_modifier, inputs: {zones: 1}, expect: {modifier: -2}}
  - {name: Two zones, rule: range_modifier, inputs: {zones: 2}, expect: {modifier: -6}}
  - {name: Three zones, rule: range_modifier, inputs: {zones: 3}, expect: {modifier: -10}}
  - {name: Four zones, rule: range_modifier, inputs: {zones: 4}, expect: {modifier: -14}}
