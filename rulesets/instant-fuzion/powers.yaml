tables:
  power_areas:
    about: Whether the points of an area are dice, and whether it works at a distance.
    source: [POWERS, POWER AREAS]
    topic: powers
    key_label: Area
    columns: {rolled: {label: Rolls dice}, ranged: {label: Works at range}}
    rows:
      Adjustment: {rolled: true, ranged: false}
      Attack: {rolled: true, ranged: true}
      Body: {rolled: false, ranged: false}
      Defense: {rolled: false, ranged: false}
      Mental: {rolled: true, ranged: true}
      Movement: {rolled: false, ranged: false}
  power_effects:
    about: >-
      What a power can do. An effect changes the dice, or has a fixed cost in points, or gives so
      much Defense, distance or rating for each point.
    source: POWER AREAS
    topic: powers
    ruling: >-
      Telepathy is named among the mental powers but never priced, so it changes no dice. Vacuum
      with pressure, and heat with cold, are one environment each, as the text pairs them. Where
      the text only names a sense, its description here follows from the name.
    key_label: Effect
    columns:
      dice: {type: number, default: 0}
      cost: {type: number, default: 0, label: Fixed cost}
      per_point: {type: number, default: 0}
      apart: {type: boolean, default: false, label: Counts for breadth}
      does: {type: text, default: "", label: What it does}
    rows: effects.csv
  breadths:
    label: Breadth
    about: >-
      An Adjustment, Attack or Mental power earns extra dice if you keep to a short list of uses.
      Many earns none and has no limit (shown as 0): it is an open pool, whose effects you may
      choose anew for each attack.
    source: POWERS
    topic: powers
    ruling: >-
      The buyer earns the bonus by declaring a closed list. The three guns and the three jiu-jitsu
      moves in the text get none, so they are samples from open pools.
    key_label: Breadth
    columns: {bonus: {label: Extra dice}, most: {label: Most powers}}
    rows:
      Single: {bonus: 4, most: 1}
      Few: {bonus: 2, most: 3}
      Many: {bonus: 0, most: 0}
  power_levels:
    source: POWERS
    topic: powers
    ruling: The text puts 10 in two bands. It goes in the lower one, as 20 does.
    key_label: Points
    holds: {label: Level}
    rows: {0..10: Standard, 11..20: Superheroic, 21..: Cosmic}

rules:
  power:
    label: Buying a power
    about: >-
      Give the power a name, put points into one area, and pick its effects from that area.
      Weapons, armour and gadgets are all bought as powers.
    source: POWER AREAS
    topic: powers
    inputs:
      name: {type: text, default: Unnamed, about: "What it is in the story, such as Jet Pack."}
      area: {one_of: power_areas, about: The kind of power.}
      points: {type: integer, min: 0, about: Points spent on it or on its pool.}
      effects:
        any_of: power_effects
        about: What it does, with any options. With none, an Attack is a Blast and a Defense Armor.
      breadth: {one_of: breadths, default: Many, about: How many powers the points can serve.}
      skill:
        one_of: [Fighting, Weapon, Power]
        default: Power
        about: "The skill that aims it: Fighting for blows, Weapon for arms, or else Power."
      pool:
        type: text
        default: ""
        about: Powers of one pool all have its points, are paid for once, and work one at a time.
      active: {type: boolean, default: true, about: Whether a Body or Defense power is on.}
    formulas:
      - {formula: "level = power_levels[points]", source: POWERS}
      - formula: ranged = power_areas[area].ranged
        label: Works at range
        reads: as the table of power areas says
        topic: range

      - formula: breadth_bonus = if power_areas[area].rolled then breadths[breadth].bonus else 0
        reads: the extra dice of its breadth, in an area that rolls dice
        section: Dice
        source: POWERS
      - formula: dice_added = sum(max(0, power_effects[e].dice) for e in effects)
        reads: all the dice that its effects add
        section: Dice
        ruling: >-
          Three printed figures leave out the 2 dice of No Range, though one of those writes the +2
          in its own sum.
      - formula: dice_lost = sum(max(0, -power_effects[e].dice) for e in effects)
        reads: all the dice that its effects take away
        section: Dice
        source: [POWER AREAS, FINAL NOTES]
      - formula: >-
          dice = if power_areas[area].rolled
          then max(0, points + breadth_bonus + dice_added - dice_lost) else 0
        reads: Points + Breadth bonus + Dice added − Dice lost, in an area that rolls dice
        section: Dice
        source: [POWER AREAS, DOING DAMAGE, FINAL NOTES]
        topic: damage
      - formula: rule_of_x_dice = if power_areas[area].rolled then points + breadth_bonus else 0
        label: Dice for the Rule of X
        reads: Points + Breadth bonus, in an area that rolls dice
        section: Dice
        source: [RULE OF X, FINAL NOTES]
        topic: character building
        ruling: >-
          Dice count before any option changes them, No Range too: only then is Action Kid legal.
          The breadth bonus counts, or it would be damage beyond the limit for free.
      - formula: flash_phases = if "Flash" in effects then 2 * (dice // 3) else 0
        label: Phases of Flash
        section: Dice
        ruling: Flash and Telekinesis count whole threes of the points left after all modifiers.
      - formula: telekinetic_physical = if "Telekinesis" in effects then 2 * (dice // 3) else 0
        label: Telekinetic Physical
        section: Dice

      - formula: >-
          defense_rating = max(killing_defense, wall_defense, mental_defense, power_defense)
        label: Defense rating
        reads: Points × the effect's figure per point, for a Defense power
        section: Ratings
        topic: armour
      - formula: >-
          killing_defense = points * max(0,
          [power_effects[e].per_point for e in effects if e in ["Armor", "Force Field"]])
        hidden: true
        topic: armour
      - formula: wall_defense = points * per_point("Force Wall", ...)
        hidden: true
        topic: armour
      - formula: mental_defense = points * per_point("Mental Defense", ...)
        hidden: true
        topic: armour
      - formula: power_defense = points * per_point("Power Defense", ...)
        hidden: true
        topic: armour
      - formula: >-
          yards = if area == "Movement"
          then points * max(1, [power_effects[e].per_point for e in effects]) else 0
        reads: Points × the effect's figure per point, for a Movement power
        section: Ratings
        topic: movement
      - formula: flat_cost = sum(power_effects[e].cost for e in effects)
        label: Fixed cost
        reads: the fixed costs of all its effects
        section: Ratings
      - formula: ranks = if area == "Body" then max(0, points - flat_cost) else 0
        label: Rating
        reads: Points − Fixed cost, for a Body power
        section: Ratings
        source: [POWERS, POWER AREAS]
      - formula: stretch_yards = ranks * per_point("Stretching", ...)
        label: Yards of Stretching
        reads: Rating × the figure per point, with Stretching
        section: Ratings
        topic: range
      - formula: magnification = if "Microscopic Vision" in effects then 10 ^ ranks else 0
        section: Ratings
        ruling: Each point magnifies ten times more than the one before.

      - formula: >-
          takes_hits = "Mental Attack" in effects or "Telekinesis" in effects or area == "Attack"
          and not any(e in ["Darkness", "Entangle", "Flash"] for e in effects)
        hidden: true
        topic: damage
      - formula: telekinetic = "Telekinesis" in effects and "Mental Attack" not in effects
        hidden: true
      - formula: >-
          gives = if telekinetic then text("Physical {telekinetic_physical} at range")
          else if flash_phases > 0 then text("Blinds for {flash_phases} Phases")
          else if dice > 0 then text("{dice}d6 by {skill}")
          else if defense_rating > 0 then text("Defense {defense_rating}")
          else if yards > 0 then text("{yards} yards")
          else if stretch_yards > 0 then text("{stretch_yards} yards of reach")
          else if ranks > 0 then text("Rating {ranks}")
          else if length(effects) == 1 then power_effects[only(effects)].does
          else "See its effects"
        reads: its dice, Defense, yards or rating, or else what it does, as noted on the sheet
        section: Ratings
    modifiers:
      Ranged: {effects: ranged = true, topic: range}
      No Range: {effects: ranged = false, topic: range}
      Force Wall: {effects: ranged = true, topic: range}
      plain_defense:
        when: area == "Defense" and length(effects) == 0
        effects: killing_defense = points * power_effects["Armor"].per_point
        reads: it is a Defense power with no effect, which counts as Armor
        source: POWERS
        topic: armour
        assumed: true
        ruling: A Defense power that names no kind is Armor.
      harmless:
        when: >-
          any(e in ["Aid", "Change Environment"] for e in effects)
          and not any(e in ["Drain", "Transfer", "Transform"] for e in effects)
        effects: rule_of_x_dice = 0
        reads: it has Aid or Change Environment, and none of Drain, Transfer and Transform
        source: RULE OF X
        ruling: A power that only aids or changes the surroundings is no attack.
    constraints:
      fits_area:
        require: all(power_effects[e].area == area for e in effects)
        reads: every effect belongs to the power's area
        message: "every effect must belong to the {area} area"
      has_dice:
        require: not power_areas[area].rolled or dice >= 1
        reads: a power that rolls dice has at least one left
        message: "its options take {dice_lost} dice and leave none to roll"
        source: [POWER AREAS, FINAL NOTES]
        ruling: Options stack freely, but a power with no dice left cannot be used.
      pays_cost:
        require: points >= flat_cost
        message: "its effects cost {flat_cost} points, and it has {points}"
      one_aspect:
        require: >-
          area not in ["Body", "Defense"]
          or count(power_effects[e].per_point > 0 for e in effects) <= 1
        reads: a Body or Defense power has at most one effect with a figure per point
        message: "the same points cannot drive two {area} powers; buy them apart, or as a pool"
        source: POWERS
      keeps_to_breadth:
        require: >-
          breadth_bonus <= 0 or breadths[breadth].most == 0
          or count(power_effects[e].apart for e in effects) <= breadths[breadth].most
        reads: it has no more effects that count for breadth than its breadth allows
        message: "it lists more powers than the breadth {breadth} allows"
        source: POWERS
        ruling: >-
          Options such as Killing and Area shape one attack, as the closing notes have it, so they
          are not powers of their own.
    show: [name, effects, points, gives]

  per_point:
    about: What each point buys of one effect, or 0 for a power that lacks it.
    source: POWER AREAS
    topic: powers
    hidden: true
    inputs:
      effect: {one_of: power_effects}
      effects: {any_of: power_effects}
    formulas:
      - figure = if effect in effects then power_effects[effect].per_point else 0
    returns: figure
