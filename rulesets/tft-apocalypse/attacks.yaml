remove:
  - rules.attack.modifiers.Side
  - rules.attack.modifiers.Rear
  - rules.attack.modifiers.prone

change:
  rules:
    range_modifier:
      inputs:
        weapon: {one_of: [Thrown, Missile, Shotgun], default: Missile}
        distance: &distance {type: integer, min: 0, default: 0, obsolete: true}
      modifiers:
        Thrown: {effects: modifier - (if zones == 0 then 2 else 4), source: Range Modifiers}
        Missile: {effects: modifier - missile_penalty, source: Range Modifiers}
    attack:
      inputs:
        facing: {one_of: [Front, Side, Rear], default: Front, obsolete: true}
        prone: {type: boolean, default: false, obsolete: true}
        distance: *distance
      modifiers:
        ranged:
          effects: adjDX + range_modifier(..., weapon=flight).modifier
          reads: the weapon is thrown or is a missile weapon
          source: Range Modifiers
        aimed:
          when: aim_penalty > 0
          effects: dice + aimed_dice
          source: AIMED SHOTS
          ruling: >-
            The dice for defending and for trauma come on top, with no cap, and all other modifiers
            stay on DX.

add:
  rules:
    range_modifier:
      inputs:
        zones: &zones {type: integer, min: 0, default: 0, about: 0 is the same zone and 1 the next.}
        in_contact: &in_contact
          {type: boolean, default: false, label: InContact, about: Whether a thrower is.}
        reach: &reach
          {type: integer, min: 0, default: 99, about: The most zones that a missile carries.}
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
          reads: a throw goes no further than the next zone, and a missile no further than its Reach
          message: the weapon does not carry {zones} zones
          source: Range Modifiers
          ruling: Nothing is thrown beyond the next zone.

    attack:
      inputs:
        zones: *zones
        in_contact: *in_contact
        reach: *reach
        side:
          type: integer
          min: 1
          default: 1
          about: Those on the attacker's side, in an InContact group that holds the target too.
        enemies: {type: integer, min: 1, default: 1, about: Those on the other side of that group.}
        reroll: {one_of: [Nothing, Failure, Success], default: Nothing, section: Luck}
        adjust: {type: integer, default: 0, section: Luck}
        reroll_damage: {type: boolean, default: false, section: Luck}
        adjust_damage: {type: integer, default: 0, section: Luck}
        soak:
          {type: integer, min: 0, default: 0, about: The most hits that Luck soaks., section: Luck}
      formulas:
        - formula: >-
            aimed_dice = if aim_penalty in aimed_rolls then aimed_rolls[aim_penalty].roll.count - 3
            else ceil(aim_penalty / 2)
          reads: >-
            the dice beyond three that the table of aimed shots gives for the Aim penalty; off the
            table, half that penalty, rounded up
          section: To hit
          source: AIMED SHOTS
          topic: aimed shots
          ruling: An odd penalty rounds up, and the table goes on as it began.
        - formula: luck = lucky_roll(..., rolled=attack_roll, target=adjDX)
          reads: any Luck spent on the Attack roll
          section: Luck
          source: Luck
        - formula: lucky_hit = (reroll_damage or adjust_damage != 0) and hit
          hidden: true
          source: Luck
        - formula: >-
            damage_luck = lucky_damage(..., dice=if lucky_hit and weapon_damage.dice.max > 0 then
            weapon_damage.count else 0, rolled=if lucky_hit then damage_roll else 0)
          reads: any Luck spent on the Damage roll of a hit
          section: Luck
          source: Luck
        - {formula: soaked = 0, section: Luck, source: Luck}
        - formula: luck_spent = luck.spent + damage_luck.spent
          reads: on the two rolls, by "Luck on a roll" and "Luck on damage"
          section: Luck
          source: Luck
        - formula: soak_cost = soaked * luck_uses["Soak wound"].cost
          section: Luck
          source: Luck
      modifiers:
        outnumbering:
          when: side > enemies and zones == 0
          effects: adjDX + outnumbering(...).bonus
          source: FACING
          ruling: >-
            Numbers help only against a target in the same group. They also stand in for the
            published bonus against a prone figure, who is not counted.
        lucky:
          when: luck.rerolled or luck.turned
          reads: Luck rerolls or turns the Attack roll
          effects: result = luck.result
          source: Luck
          topic: luck
        lucky_hit:
          reads: Luck is spent on the damage of a hit
          effects: plain_damage = max(0, damage_luck.total + weapon_damage.bonus)
          source: Luck
          topic: luck
        soaking:
          when: soak > 0
          effects: ["soaked = min(soak, hits)", hits - soaked]
          source: Luck
          topic: luck
      constraints:
        same_zone:
          require: ranged or zones == 0
          reads: only a missile or a thrown weapon reaches another zone
          message: only a missile or a thrown weapon reaches another zone
          source: Range Modifiers

    outnumbering:
      about: >-
        The larger side of an InContact group adds this to the DX of all its attacks within the
        group. Count only figures who are conscious and on their feet, and at least 1 a side.
      source: FACING
      topic: to-hit
      ruling: The bonus is to DX, not damage. Each standing, conscious figure counts as one.
      show: [bonus]
      inputs:
        side: {type: integer, min: 1}
        enemies: {type: integer, min: 1}
      formulas:
        - bonus = if side > enemies then 1 else 0
      modifiers:
        twice as many:
          when: side >= 2 * enemies
          effects: bonus = 2
          ruling: Twice as many or more gives +2 in place of the +1.

examples:
  - name: The Swordsman cuts at the Duellist
    about: >-
      He and a friend are two against one, so his DX of 12 becomes 14. He rolls 13 on three dice,
      and his broadsword's two dice show 8. Her leather and shield stop 3, and the other 5 stun her.
    rule: figure_attack
    inputs: {attacker: Swordsman, defender: Duellist, side: 2}
    given: {swing.attack_roll: 13, swing.damage_roll: 8}
    expect: {needed: 14, result: Success, damage: 8, hits: 5, defender_state: "Stunned, ST 4 of 9"}
  - {name: Three on two, rule: outnumbering, inputs: {side: 3, enemies: 2}, expect: {bonus: 1}}
  - {name: Four on two, rule: outnumbering, inputs: {side: 4, enemies: 2}, expect: {bonus: 2}}
  - {name: Three zones, rule: range_modifier, inputs: {zones: 3}, expect: {modifier: -10}}
  - {name: Facing and hexes count for nothing, rule: attack, hidden: true,
     inputs: {DX: 12, facing: Rear, weapon: Longbow, distance: 5},
     expect: {adjDX: 12}}
  - {name: Numbers do not help a far shot, rule: attack, hidden: true,
     inputs: {DX: 12, weapon: Longbow, zones: 3, side: 4, enemies: 2},
     expect: {adjDX: 2}}
  - {name: A bow that falls short, rule: attack, hidden: true,
     inputs: {DX: 12, weapon: Small bow, zones: 2, reach: 1},
     expect: {adjDX: 6}, violations: [adjDX.in_range]}
  - {name: A sword stays in its zone, rule: attack, hidden: true,
     inputs: {DX: 12, zones: 1},
     expect: {ranged: false}, violations: [same_zone]}
  - {name: A giant counts as three, rule: figure_attack, hidden: true,
     inputs: {attacker: Mutant Giant, defender: Brute, count_size: true},
     expect: {needed: 11}}
  - {name: A throw in the zone, rule: range_modifier, hidden: true,
     inputs: {weapon: Thrown}, expect: {modifier: -2}}
  - {name: A throw next door, rule: range_modifier, hidden: true,
     inputs: {weapon: Thrown, zones: 1}, expect: {modifier: -4}}
  - {name: A throw from a melee, rule: range_modifier, hidden: true,
     inputs: {weapon: Thrown, in_contact: true}, expect: {modifier: -4}}
  - {name: One zone, rule: range_modifier, hidden: true,
     inputs: {zones: 1}, expect: {modifier: -2}}
  - {name: Two zones, rule: range_modifier, hidden: true,
     inputs: {zones: 2}, expect: {modifier: -6}}
  - {name: Four zones, rule: range_modifier, hidden: true,
     inputs: {zones: 4}, expect: {modifier: -14}}
