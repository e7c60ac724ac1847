tables:
  aims:
    label: Targets
    about: Say what you aim at before you roll. An ordinary attack is at the body.
    source: Aimed shots
    topic: aimed shots
    ruling: Unverified. These are the old penalties as the Apocalypse house rules quote them.
    key_label: Aim
    rows:
      Body: {penalty: 0, part: Other}
      Wing: {penalty: 2, part: Other}
      Weapon arm: {penalty: 4, part: Arm}
      Leg: {penalty: 4, part: Leg}
      Shield arm: {penalty: 6, part: Arm}
      Head: {penalty: 6, part: Head}
      Weapon: {penalty: 8, part: Other}
      Vulnerability spot: {penalty: 8, part: Other}
  aimed_effects:
    about: >-
      What the hits from one aimed shot do to a part, besides costing ST. Mark a figure Dazed, or
      Knocked out if Unconscious. Any effect on a leg makes it fall, and any on the shield arm loses
      its shield. Drops on the weapon arm counts as a dropped weapon, and worse as a broken one.
    source: Aimed shots
    topic: aimed shots
    assumed: true
    ruling: No rulebook was at hand to confirm these figures.
    key_label: [Part, Hits]
    holds: {label: Effect}
    rows:
      Head: {0..1: None, 2..4: Dazed, 5..: Unconscious}
      Arm: {0..2: None, 3..5: Drops, 6..7: Useless, 8..: Lost}
      Leg: {0..2: None, 3..5: Kneels, 6..7: Useless, 8..: Lost}
      Other: {0..: None}

rules:
  range_modifier:
    label: Range
    about: What range does to the DX of a throw or a shot.
    source: Missile and thrown weapons
    topic: range
    show: [modifier]
    inputs:
      weapon: {one_of: [Thrown, Missile], default: Missile}
      distance: &distance
        {type: integer, min: 0, default: 0, about: "Hexes if thrown, or else megahexes."}
    formulas:
      - modifier = 0
    modifiers:
      Thrown: modifier - distance
      Missile: modifier - max(0, distance - 1) // 2

  attack:
    label: The attack
    about: One attack, from the roll to hit to the target's injury.
    source: Rolling to hit
    topic: to-hit
    show: [hit, result, damage, hits, target_out]
    inputs:
      DX: {type: integer, about: The attacker's DX after armour and shield.}
      DX_modifier: {type: integer, default: 0, about: Any modifier that nothing else here covers.}
      aim: {one_of: aims, default: Body}
      extra_aim_penalty: {type: integer, min: 0, default: 0, about: For a harder mark.}
      stunned: {type: boolean, default: false, about: Whether the attacker is.}
      traumatised: {type: boolean, default: false, about: Whether the attacker is.}
      defending: {type: boolean, default: false, about: The target's action is to defend or dodge.}
      facing: {one_of: [Front, Side, Rear], default: Front, about: Where the target is struck from.}
      weapon: {one_of: weapons, default: Broadsword}
      thrown: {type: boolean, default: false}
      distance: *distance
      extra_dice: {type: integer, min: 0, default: 0, about: Damage dice beyond the weapon's.}
      extra_damage: {type: integer, default: 0}
      stops: {type: integer, min: 0, default: 0, label: Hits stopped, about: The target's.}
      target_ST: {type: integer, min: 1, default: 12, about: The target's full ST.}
      earlier_hits: {type: integer, min: 0, default: 0, about: The target's in earlier turns.}
      turn_hits: {type: integer, min: 0, default: 0, label: Hits this turn, about: The target's.}
      prone: {type: boolean, default: false, about: The target is on the ground.}
    formulas:
      - {formula: state = condition(...), hidden: true}
      - {formula: "ranged = thrown or weapons[weapon].missile", hidden: true, topic: range}
      - {formula: flight = if thrown then "Thrown" else "Missile", hidden: true, topic: range}
      - formula: aim_penalty = aims[aim].penalty + extra_aim_penalty
        section: To hit
        source: Aimed shots
        topic: aimed shots
      - {formula: dice = state.dice, reads: the Dice of "Rolling while hurt", section: To hit}
      - formula: adjDX = DX + DX_modifier + state.DX_modifier
        label: DX to hit
        reads: DX + DX modifier + the DX modifier of "Rolling while hurt"
        section: To hit
      - {formula: attack_roll = dice d6, section: To hit}
      - formula: result = roll_result(..., total=attack_roll, target=adjDX).result
        reads: what the Attack roll means against DX to hit
        section: To hit
      - {formula: "hit = results[result].success", section: To hit}
      - formula: >-
          weapon_damage = if extra_dice == 0 and extra_damage == 0 then damage_of(weapon) else
          damage_of(weapon) + dice(extra_dice d6) + extra_damage
        reads: the damage in the table of weapons, with any Extra dice and Extra damage
        section: Damage
        source: Weapons
        topic: damage
      - formula: damage_roll = roll(weapon_damage.dice)
        reads: the dice of the Weapon damage, rolled
        section: Damage
        source: Weapons
        topic: damage
      - formula: plain_damage = max(0, damage_roll + weapon_damage.bonus)
        reads: Damage roll, plus or minus the number after those dice, but at least 0
        section: Damage
        source: Weapons
        topic: damage
      - formula: damage = if hit then plain_damage * results[result].multiplier else 0
        assumed: true
        ruling: Doubling and tripling come after the weapon's plus or minus, and before armour.
        section: Damage
        source: Weapons
        topic: damage
      - {formula: "hits = max(0, damage - stops)", section: Damage, source: Armour, topic: armour}
      - formula: aimed_effect = aimed_effects[aims[aim].part][hits]
        reads: the entry in the table of aimed effects for the part aimed at and the Hits
        section: Injury
        source: Aimed shots
        topic: aimed shots
      - formula: target = injury(..., ST=target_ST, hits=turn_hits + hits)
        reads: the target's "Injury", with these Hits added to its Hits this turn
        section: Injury
        source: Reactions to injury
        topic: wounds
      - formula: target_out = target.incapacitated or aimed_effect == "Unconscious"
        section: Injury
        source: Reactions to injury
        topic: wounds
    modifiers:
      aimed:
        when: aim_penalty > 0
        effects: adjDX - aim_penalty
        source: Aimed shots
        topic: aimed shots
      defending: {effects: dice +1, source: Defending and dodging}
      prone: {effects: facing = "Rear", source: Facing}
      Side: {effects: adjDX +2, source: Facing}
      Rear: {effects: adjDX +4, source: Facing}
      ranged:
        effects: adjDX + range_modifier(..., weapon=flight).modifier
        reads: the weapon is thrown or is a missile weapon
        source: Missile and thrown weapons
        topic: range

notes:
  other_marks:
    about: >-
      The referee decides what a hit on a wing, a weapon or a vulnerable spot does. The attack
      counts its hits as if they had struck the body.
    source: Aimed shots
    topic: aimed shots

examples:
  - name: A head shot
    about: The penalty comes off DX, and the attack seldom lands.
    rule: attack
    inputs: {DX: 12, aim: Head}
    expect: {dice: 3, adjDX: 6}
    odds:
      hit: {true: 5/54}
  - name: Double damage from behind
    about: A 4 doubles the broadsword's 5. Leather stops 2, and the rest knocks the target down.
    rule: attack
    inputs: {DX: 10, facing: Rear, stops: 2}
    given: {attack_roll: 4, damage_roll: 5}
    expect: {adjDX: 14, hits: 8, target.shocked: true}
  - {name: A prone figure is all rear, rule: attack, hidden: true,
     inputs: {DX: 10, prone: true, facing: Side}, expect: {adjDX: 14}}
  - {name: Two light blows in one turn stun, rule: attack, hidden: true,
     inputs: {DX: 12, turn_hits: 3}, given: {attack_roll: 10, damage_roll: 2},
     expect: {hits: 2, target.ST_left: 7, target.stunned: true}}
  - {name: A fumble against a defender, rule: attack, hidden: true,
     inputs: {DX: 12, defending: true}, given: {attack_roll: 22}, expect: {dice: 4, result: Drop}}
  - {name: Five megahexes, rule: range_modifier, inputs: {weapon: Missile, distance: 5},
     expect: {modifier: -2}}
