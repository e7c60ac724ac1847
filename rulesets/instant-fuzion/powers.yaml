tables:
  power_areas:
    about: Whether an area's points are dice, and whether it reaches beyond touch by default.
    source: [POWERS, POWER AREAS]
    topic: powers
    rows:
      Adjustment: {rolled: true, ranged: false}
      Attack: {rolled: true, ranged: true}
      Body: {rolled: false, ranged: false}
      Defense: {rolled: false, ranged: false}
      Mental: {rolled: true, ranged: true}
      Movement: {rolled: false, ranged: false}
  power_effects:
    about: >-
      Every listed power and option: the dice it adds or takes away, its flat cost in points, and
      the Defense, yards or ranks that each point buys.
    source: POWER AREAS
    topic: powers
    ruling: >-
      Telepathy is named among the mental powers but never priced, so it changes no dice. Vacuum
      with pressure, and heat with cold, are one environment each, as the text pairs them.
    rows:
      Aid: {area: Adjustment, dice: -4, cost: 0, per_point: 0}
      Drain: {area: Adjustment, dice: -4, cost: 0, per_point: 0}
      Transfer: {area: Adjustment, dice: -6, cost: 0, per_point: 0}
      Change Environment: {area: Adjustment, dice: 0, cost: 0, per_point: 0}
      Transform: {area: Adjustment, dice: -8, cost: 0, per_point: 0}
      Ranged: {area: Adjustment, dice: -2, cost: 0, per_point: 0}

      Blast: {area: Attack, dice: 0, cost: 0, per_point: 0}
      Area: {area: Attack, dice: -4, cost: 0, per_point: 0}
      Killing: {area: Attack, dice: -2, cost: 0, per_point: 0}
      Explosion: {area: Attack, dice: -2, cost: 0, per_point: 0}
      Darkness: {area: Attack, dice: 0, cost: 0, per_point: 0}
      Entangle: {area: Attack, dice: 0, cost: 0, per_point: 0}
      No Normal Defense: {area: Attack, dice: -6, cost: 0, per_point: 0}
      Armor Piercing: {area: Attack, dice: -4, cost: 0, per_point: 0}
      Flash: {area: Attack, dice: 0, cost: 0, per_point: 0}
      No Range: {area: Attack, dice: 2, cost: 0, per_point: 0}

      Regeneration: {area: Body, dice: 0, cost: 0, per_point: 1}
      IR Vision: {area: Body, dice: 0, cost: 1, per_point: 0}
      UV Vision: {area: Body, dice: 0, cost: 1, per_point: 0}
      Microscopic Vision: {area: Body, dice: 0, cost: 0, per_point: 1}
      Ultrasonic Hearing: {area: Body, dice: 0, cost: 1, per_point: 0}
      Sonar: {area: Body, dice: 0, cost: 3, per_point: 0}
      Radio: {area: Body, dice: 0, cost: 1, per_point: 0}
      High Range Radio: {area: Body, dice: 0, cost: 1, per_point: 0}
      Radar: {area: Body, dice: 0, cost: 3, per_point: 0}
      Discriminatory Smell: {area: Body, dice: 0, cost: 1, per_point: 0}
      Tracking Scent: {area: Body, dice: 0, cost: 2, per_point: 0}
      Spatial Awareness: {area: Body, dice: 0, cost: 5, per_point: 0}
      N-Ray Vision: {area: Body, dice: 0, cost: 4, per_point: 0}
      Clairsentience: {area: Body, dice: 0, cost: 4, per_point: 0}
      Mental Awareness: {area: Body, dice: 0, cost: 1, per_point: 0}
      Growth: {area: Body, dice: 0, cost: 0, per_point: 1}
      Shrinking: {area: Body, dice: 0, cost: 0, per_point: 1}
      Density Increase: {area: Body, dice: 0, cost: 0, per_point: 1}
      Single Shape: {area: Body, dice: 0, cost: 2, per_point: 0}
      Group of Shapes: {area: Body, dice: 0, cost: 4, per_point: 0}
      Any Shape: {area: Body, dice: 0, cost: 6, per_point: 0}
      Unusual Breathing: {area: Body, dice: 0, cost: 1, per_point: 0}
      Self-Contained Breathing: {area: Body, dice: 0, cost: 2, per_point: 0}
      No Food or Sleep: {area: Body, dice: 0, cost: 1, per_point: 0}
      Safe in Vacuum or Pressure: {area: Body, dice: 0, cost: 1, per_point: 0}
      Safe in Radiation: {area: Body, dice: 0, cost: 1, per_point: 0}
      Safe in Heat or Cold: {area: Body, dice: 0, cost: 1, per_point: 0}
      Immune to Disease: {area: Body, dice: 0, cost: 1, per_point: 0}
      Immune to Aging: {area: Body, dice: 0, cost: 1, per_point: 0}
      Stretching: {area: Body, dice: 0, cost: 0, per_point: 2}
      Clinging: {area: Body, dice: 0, cost: 2, per_point: 0}
      Invisibility: {area: Body, dice: 0, cost: 4, per_point: 0}
      Desolidification: {area: Body, dice: 0, cost: 8, per_point: 0}
      Affects Others: {area: Body, dice: 0, cost: 4, per_point: 0}

      Armor: {area: Defense, dice: 0, cost: 0, per_point: 2}
      Force Field: {area: Defense, dice: 0, cost: 0, per_point: 2}
      Power Defense: {area: Defense, dice: 0, cost: 0, per_point: 5}
      Mental Defense: {area: Defense, dice: 0, cost: 0, per_point: 5}
      Force Wall: {area: Defense, dice: 0, cost: 0, per_point: 2}

      Mental Attack: {area: Mental, dice: -4, cost: 0, per_point: 0}
      Mind Control: {area: Mental, dice: 0, cost: 0, per_point: 0}
      Illusions: {area: Mental, dice: 0, cost: 0, per_point: 0}
      Telepathy: {area: Mental, dice: 0, cost: 0, per_point: 0}
      Telekinesis: {area: Mental, dice: 0, cost: 0, per_point: 0}

      Run: {area: Movement, dice: 0, cost: 0, per_point: 5}
      Flight: {area: Movement, dice: 0, cost: 0, per_point: 5}
      Leap: {area: Movement, dice: 0, cost: 0, per_point: 10}
      Swim: {area: Movement, dice: 0, cost: 0, per_point: 10}
      Tunnel: {area: Movement, dice: 0, cost: 0, per_point: 2}
      Teleport: {area: Movement, dice: 0, cost: 0, per_point: 5}
  breadths:
    about: The bonus for keeping to a few powers of an area, and how many that allows (0 is any).
    source: POWERS
    topic: powers
    ruling: >-
      The buyer earns the bonus by declaring a closed list. The three guns and the three jiu-jitsu
      moves in the text get none, so they are samples from open pools.
    rows:
      Single: {bonus: 4, most: 1}
      Few: {bonus: 2, most: 3}
      Many: {bonus: 0, most: 0}
  power_levels:
    source: POWERS
    topic: powers
    ruling: The text puts 10 in two bands. It goes in the lower one, as 20 does.
    rows:
      0..10: Standard
      11..20: Superheroic
      21..: Cosmic

rules:
  power:
    about: Points put into one area, and one way of using them.
    source: [POWERS, POWER AREAS]
    topic: powers
    inputs:
      name: {type: text, default: Unnamed, about: "The special effect, such as Jet Pack."}
      area: {one_of: power_areas, about: The kind of power.}
      points: {type: integer, min: 0, about: Points spent on it or on its pool.}
      effects: {any_of: power_effects, about: "What it does, with any options."}
      breadth: {one_of: breadths, default: Many, about: How many powers the points can serve.}
      skill: {one_of: [Fighting, Weapon, Power], default: Power, about: The skill that aims it.}
      pool: {type: text, default: "", about: Powers that name the same pool are paid for once.}
      active: {type: boolean, default: true, about: Whether a Body or Defense power is on.}
    formulas:
      - formula: level = power_levels[points]
        source: POWERS
      - formula: >-
          dice = if power_areas[area].rolled
          then max(0, points + breadth_bonus + dice_added - dice_lost) else 0
        source: [POWER AREAS, DOING DAMAGE, FINAL NOTES]
        topic: damage
      - formula: breadth_bonus = if power_areas[area].rolled then breadths[breadth].bonus else 0
        source: POWERS
      - formula: dice_added = sum(max(0, power_effects[e].dice) for e in effects)
        source: POWER AREAS
        ruling: >-
          No Range adds its 2 dice to every attack. Three printed figures leave them out, though
          one of those writes the +2 in its own sum.
      - formula: dice_lost = sum(max(0, -power_effects[e].dice) for e in effects)
        source: [POWER AREAS, FINAL NOTES]
      - formula: rule_of_x_dice = if power_areas[area].rolled then points + breadth_bonus else 0
        about: The dice that count towards Offensive X.
        source: [RULE OF X, FINAL NOTES]
        topic: character building
        ruling: >-
          Dice count before any option changes them, No Range too: only then is Action Kid legal.
          The breadth bonus counts, or it would be damage beyond the limit for free.
      - formula: flash_phases = if "Flash" in effects then 2 * (dice // 3) else 0
        source: POWER AREAS
        ruling: Flash and Telekinesis count whole threes of the points left after all modifiers.
      - formula: telekinetic_physical = if "Telekinesis" in effects then 2 * (dice // 3) else 0
        source: POWER AREAS

      - formula: >-
          defense_rating = max(killing_defense, wall_defense, mental_defense, power_defense)
        source: POWER AREAS
        topic: armour
      - formula: >-
          killing_defense = points * max(0,
          [power_effects[e].per_point for e in effects if e in ["Armor", "Force Field"]])
        source: POWER AREAS
        topic: armour
      - formula: >-
          wall_defense = if "Force Wall" in effects
          then points * power_effects["Force Wall"].per_point else 0
        source: POWER AREAS
        topic: armour
      - formula: >-
          mental_defense = if "Mental Defense" in effects
          then points * power_effects["Mental Defense"].per_point else 0
        source: POWER AREAS
        topic: armour
      - formula: >-
          power_defense = if "Power Defense" in effects
          then points * power_effects["Power Defense"].per_point else 0
        source: POWER AREAS
        topic: armour
      - formula: >-
          yards = if area == "Movement"
          then points * max(1, [power_effects[e].per_point for e in effects]) else 0
        about: Yards a Phase, before any Move is added.
        source: POWER AREAS
        topic: movement

      - formula: flat_cost = sum(power_effects[e].cost for e in effects)
        source: POWER AREAS
      - formula: ranks = if area == "Body" then max(0, points - flat_cost) else 0
        about: The rating of a Body power, once its flat costs are paid.
        source: [POWERS, POWER AREAS]
      - formula: >-
          stretch_yards = if "Stretching" in effects
          then ranks * power_effects["Stretching"].per_point else 0
        source: POWER AREAS
        topic: range
      - formula: magnification = if "Microscopic Vision" in effects then 10 ^ ranks else 0
        source: POWER AREAS
        ruling: Each point magnifies ten times more than the one before.

      - formula: ranged = power_areas[area].ranged
        source: POWER AREAS
        topic: range
    modifiers:
      Ranged: {effects: ranged = true, source: POWER AREAS, topic: range}
      No Range: {effects: ranged = false, source: POWER AREAS, topic: range}
      Force Wall: {effects: ranged = true, source: POWER AREAS, topic: range}
      plain_defense:
        when: area == "Defense" and length(effects) == 0
        effects: killing_defense = points * power_effects["Armor"].per_point
        source: POWERS
        topic: armour
        ruling: A Defense power that names no kind is Armor.
      harmless:
        when: >-
          any(e in ["Aid", "Change Environment"] for e in effects)
          and not any(e in ["Drain", "Transfer", "Transform"] for e in effects)
        effects: rule_of_x_dice = 0
        source: RULE OF X
        ruling: A power that only aids or changes the surroundings is no attack.
    constraints:
      fits_area:
        require: all(power_effects[e].area == area for e in effects)
        message: "every effect must belong to the {area} area"
        source: POWER AREAS
      has_dice:
        require: not power_areas[area].rolled or dice >= 1
        message: "its options take {dice_lost} dice and leave none to roll"
        source: [POWER AREAS, FINAL NOTES]
        ruling: Options stack freely, but a power with no dice left cannot be used.
      pays_cost:
        require: points >= flat_cost
        message: "its effects cost {flat_cost} points, and it has {points}"
        source: POWER AREAS
      one_aspect:
        require: >-
          area not in ["Body", "Defense"]
          or count(power_effects[e].per_point > 0 for e in effects) <= 1
        message: "the same points cannot drive two {area} powers; buy them apart, or as a pool"
        source: POWERS

notes:
  special_effects:
    about: >-
      A power's name says what it is in the story, and the referee holds it to that. Adjustment,
      Body and Defense powers mostly have a single use. A pool can be gadgets or spells.
    source: [POWERS, FINAL NOTES]
    topic: powers
  referee_powers:
    about: >-
      The text has no figures for Regeneration, Mind Control, Illusions or Telepathy, for how much
      or how long Adjustment powers work, for Darkness and Entangle, or for ranges and the size of
      areas and explosions. The referee supplies them.
    source: POWER AREAS
    topic: powers

examples:
  - name: The Torch's flame blast
    rule: power
    inputs: {area: Attack, points: 15, effects: [Blast]}
    expect: {dice: 15}
  - name: The Torch's firestorm
    rule: power
    inputs: {area: Attack, points: 15, effects: [Area]}
    expect: {dice: 11}
  - name: The Torch's fireburst
    rule: power
    inputs: {area: Attack, points: 15, effects: [Explosion]}
    expect: {dice: 13}
  - name: The Torch with nothing but a blast
    rule: power
    inputs: {area: Attack, points: 15, effects: [Blast], breadth: Single}
    expect: {dice: 19}
  - name: Citizen Z's sword
    rule: power
    inputs: {area: Attack, points: 10, effects: [Killing, No Range], breadth: Single}
    expect: {dice: 14}
    printed: {dice: 12}
  - name: Pistol
    rule: power
    inputs: {area: Attack, points: 12, effects: [Killing]}
    expect: {dice: 10, rule_of_x_dice: 12}
  - name: Grenades
    rule: power
    inputs: {area: Attack, points: 12, effects: [Killing, Explosion]}
    expect: {dice: 8}
  - name: Rifle
    rule: power
    inputs: {area: Attack, points: 12, effects: [Killing, Armor Piercing]}
    expect: {dice: 6}
  - name: One purchase is not two defences at once
    rule: power
    inputs: {area: Defense, points: 5, effects: [Armor, Mental Defense]}
    violations: [one_aspect]
  - name: Jiu-jitsu kick
    rule: power
    inputs: {area: Attack, points: 10, effects: [No Range]}
    expect: {dice: 12}
  - name: Jiu-jitsu grab
    rule: power
    inputs: {area: Attack, points: 10, effects: [No Range, Entangle]}
    expect: {dice: 12}
    printed: {dice: 10}
  - name: Jiu-jitsu punch
    rule: power
    inputs: {area: Attack, points: 10, effects: [No Range, Armor Piercing]}
    expect: {dice: 8}
    printed: {dice: 6}
