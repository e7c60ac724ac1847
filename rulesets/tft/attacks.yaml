tables:
  aims:
    about: The penalty for each target, and its row in aimed_effects.
    source: Aimed shots
    topic: aimed shots
    ruling: >-
      An unverified assumption. These are the old penalties as the Apocalypse house rules quote
      them.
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
    about: What the hits from one aimed shot do to a part. Dazed is -4 DX.
    source: Aimed shots
    topic: aimed shots
    ruling: An unverified assumption. No rulebook was at hand to confirm these figures.
    rows:
      Head: {0..1: None, 2..4: Dazed, 5..: Unconscious}
      Arm: {0..2: None, 3..5: Drops, 6..7: Useless, 8..: Lost}
      Leg: {0..2: None, 3..5: Kneels, 6..7: Useless, 8..: Lost}
      Other: {0..: None}

rules:
  range_modifier:
    about: What distance does to DX.
    source: Missile and thrown weapons
    topic: range
    inputs:
      weapon: {one_of: [Thrown, Missile], default: Missile}
      distance:
        type: integer
        min: 0
        default: 0
        about: Hexes if thrown, or else megahexes. Apocalypse ignores it, and counts zones.
    formulas:
      - formula: modifier = 0
        source: Missile and thrown weapons
    modifiers:
      Thrown: {effects: modifier - distance, source: Missile and thrown weapons}
      Missile: {effects: "modifier - max(0, distance - 1) // 2", source: Missile and thrown weapons}

  attack:
    about: One attack, from the roll to the target's injury.
    source: Rolling to hit
    topic: to-hit
    inputs:
      DX: {type: integer, about: The attacker's DX after armour and shield.}
      DX_modifier: {type: integer, default: 0, about: Any modifier that no other input covers.}
      aim: {one_of: aims, default: Body}
      extra_aim_penalty: {type: integer, min: 0, default: 0, about: For a harder mark.}
      stunned: {type: boolean, default: false}
      traumatised: {type: boolean, default: false, about: Whether the attacker has ST 3 or less.}
      defending: {type: boolean, default: false, about: Whether the target defends or dodges.}
      facing:
        one_of: [Front, Side, Rear]
        default: Front
        about: Where the target is struck from. Apocalypse ignores it, and counts numbers.
      weapon: {one_of: weapons, default: Broadsword}
      thrown: {type: boolean, default: false}
      distance:
        type: integer
        min: 0
        default: 0
        about: Hexes if thrown, or else megahexes. Apocalypse ignores it, and counts zones.
      extra_dice: {type: integer, min: 0, default: 0, about: Damage dice beyond the weapon's.}
      extra_damage: {type: integer, default: 0}
      stops: {type: integer, min: 0, default: 0, about: Hits that the target's armour stops.}
      target_ST: {type: integer, min: 1, default: 12}
      earlier_hits: {type: integer, min: 0, default: 0, about: The target's in earlier turns.}
      turn_hits: {type: integer, min: 0, default: 0, about: The target's so far in this turn.}
    formulas:
      - formula: state = condition(stunned=stunned, traumatised=traumatised)
        source: Rolling to hit
      - formula: dice = state.dice
        source: Rolling to hit
      - formula: adjDX = DX + DX_modifier + state.DX_modifier
        source: Rolling to hit
      - formula: ranged = thrown or weapons[weapon].missile
        source: Missile and thrown weapons
        topic: range
      - formula: flight = if thrown then "Thrown" else "Missile"
        source: Missile and thrown weapons
        topic: range
      - formula: attack_roll = dice d6
        source: Rolling to hit
      - formula: result = roll_result(dice=dice, total=attack_roll, target=adjDX).result
        source: Rolling to hit
      - formula: hit = results[result].success
        source: Rolling to hit
      - formula: aim_penalty = aims[aim].penalty + extra_aim_penalty
        source: Aimed shots
        topic: aimed shots
      - formula: aimed_effect = aimed_effects[aims[aim].part][hits]
        source: Aimed shots
        topic: aimed shots
      - formula: damage_roll = (weapons[weapon].dice + extra_dice)d6
        source: Weapons
        topic: damage
      - formula: plain_damage = max(0, damage_roll + weapons[weapon].adds + extra_damage)
        source: Weapons
        topic: damage
      - formula: damage = if hit then plain_damage * results[result].multiplier else 0
        source: Weapons
        topic: damage
        ruling: An assumption. Doubling and tripling come after the adds and before armour.
      - formula: hits = max(0, damage - stops)
        source: Armour
        topic: armour
      - formula: target = injury(ST=target_ST, earlier_hits=earlier_hits, hits=turn_hits + hits)
        source: Reactions to injury
        topic: wounds
      - formula: target_out = target.incapacitated or aimed_effect == "Unconscious"
        source: Reactions to injury
        topic: wounds
    modifiers:
      aimed:
        when: aim_penalty > 0
        effects: adjDX - aim_penalty
        source: Aimed shots
        topic: aimed shots
      defending: {effects: dice +1, source: Defending and dodging}
      Side: {effects: adjDX +2, source: Facing}
      Rear: {effects: adjDX +4, source: Facing}
      ranged:
        effects: adjDX + range_modifier(weapon=flight, distance=distance).modifier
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
    rule: attack
    inputs: {DX: 12, aim: Head}
    expect: {dice: 3, adjDX: 6}
    odds:
      hit: {true: 5/54}
  - name: Double damage from behind
    rule: attack
    inputs: {DX: 10, facing: Rear, stops: 2}
    given: {attack_roll: 4, damage_roll: 5}
    expect: {adjDX: 14, hits: 8, target.shocked: true}
  - name: Two light blows in one turn stun
    rule: attack
    inputs: {DX: 12, turn_hits: 3}
    given: {attack_roll: 10, damage_roll: 2}
    expect: {hits: 2, target.ST_left: 7, target.stunned: true}
  - name: A fumble against a defender
    rule: attack
    inputs: {DX: 12, defending: true}
    given: {attack_roll: 22}
    expect: {dice: 4, result: Drop}
  - name: Five megahexes
    rule: range_modifier
    inputs: {weapon: Missile, distance: 5}
    expect: {modifier: -2}
