constants:
  - formula: POINT_BUDGET = 56
    about: Points for stats and powers.
    source: CHARACTER BUILDING
    topic: character building
    ruling: Both budgets are ceilings. Points may go unspent, and a skill may stay at 0.
  - formula: SKILL_BUDGET = 18
    source: CHARACTER BUILDING
    topic: character building
  - formula: X_LIMIT = 24
    source: RULE OF X
    topic: character building

tables:
  stat_bands:
    source: STATS
    topic: stats
    ruling: The text has no word for 5 to 7, so Exceptional is ours.
    rows:
      1..4: Normal
      5..7: Exceptional
      8..10: World Class
      11..: Superhuman

rules:
  size:
    about: What Growth, Density Increase and Shrinking do to a body.
    source: POWER AREAS
    topic: powers
    inputs:
      growth: {type: integer, min: 0, default: 0, about: Points of Growth.}
      density: {type: integer, min: 0, default: 0, about: Points of Density Increase.}
      shrinking: {type: integer, min: 0, default: 0, about: Points of Shrinking.}
    formulas:
      - formula: shrink_steps = shrinking // 2
        source: POWER AREAS
        ruling: Only whole steps count, here and in what Growth takes from Evasion.
      - formula: extra_physical = growth + density
        source: POWER AREAS
        topic: stats
      - formula: extra_evasion = 2 * shrink_steps - 2 * (growth // 3)
        source: POWER AREAS
        topic: skills
      - formula: extra_knockback = 6 * shrink_steps - 2 * (growth + density)
        unit: yards
        source: POWER AREAS
        topic: knockback
      - formula: height = (1/4) ^ shrink_steps
        unit: times normal
        source: POWER AREAS
      - formula: mass = 2 ^ (growth + density) / 16 ^ shrink_steps
        unit: times normal
        source: POWER AREAS

  character:
    about: A character sheet, what follows from it, and whether it is legal.
    source: CHARACTER BUILDING
    topic: character building
    inputs:
      Physical: {type: integer, min: 1, about: Strength and health.}
      Mental: {type: integer, min: 1, about: Wits and will.}
      Combat: {type: integer, min: 1, about: Talent for fighting.}
      Move: {type: integer, min: 1, unit: yards, about: "Pace running, leaping or swimming."}
      Body: {type: integer, min: 0, default: 0, about: Skill at physical feats.}
      Mind: {type: integer, min: 0, default: 0, about: "Skill of thought, will or charm."}
      Evasion: {type: integer, min: 0, default: 0, about: Skill at avoiding blows.}
      Fighting: {type: integer, min: 0, default: 0, about: Skill at unarmed attacks.}
      Weapon: {type: integer, min: 0, default: 0, about: Skill with weapons.}
      Power: {type: integer, min: 0, default: 0, about: Skill with powers.}
      extra_defense_points: {type: integer, min: 0, default: 0, about: Points put into Defense.}
      extra_hits_points: {type: integer, min: 0, default: 0, about: Points put into Hits.}
      powers: {list_of: power, about: "The powers bought, weapons and gadgets included."}
      complications: {list_of: text, about: What makes life hard.}
    formulas:
      - formula: Defense = 2 * total_physical
        source: STATS
        topic: armour
      - formula: best_defense = max(Defense, killing_defense)
        about: What a normal attack meets.
        source: POWER AREAS
        topic: armour
        ruling: Defences never add up. The sample sheets show the stat and the power side by side.
      - formula: killing_defense = max(0, [p.killing_defense for p in powers if p.active])
        about: The best Armor or Force Field.
        source: POWER AREAS
        topic: armour
      - formula: mental_defense = max(0, [p.mental_defense for p in powers if p.active])
        source: POWER AREAS
        topic: armour
      - formula: power_defense = max(0, [p.power_defense for p in powers if p.active])
        source: POWER AREAS
        topic: armour
      - formula: wall_defense = max(0, [p.wall_defense for p in powers if p.active])
        source: POWER AREAS
        topic: armour
      - formula: Hits = 5 * total_physical
        source: STATS
        topic: wounds
      - formula: recovery = 2 * total_physical
        unit: Hits a Round
        source: COMBAT
        topic: recovery

      - formula: >-
          run_yards = Move + power_effects["Run"].per_point
          * max(0, [p.points for p in powers if "Run" in p.effects])
        source: POWER AREAS
        topic: movement
        ruling: >-
          The additional yards of running, leaping and swimming go on top of Move, as in Bison's
          leap of 95. Flight, tunnelling and teleporting start from nothing.
      - formula: >-
          leap_yards = Move + power_effects["Leap"].per_point
          * max(0, [p.points for p in powers if "Leap" in p.effects])
        source: POWER AREAS
        topic: movement
      - formula: >-
          swim_yards = Move + power_effects["Swim"].per_point
          * max(0, [p.points for p in powers if "Swim" in p.effects])
        source: POWER AREAS
        topic: movement
      - formula: >-
          flight_yards = power_effects["Flight"].per_point
          * max(0, [p.points for p in powers if "Flight" in p.effects])
        source: POWER AREAS
        topic: movement
      - formula: >-
          tunnel_yards = power_effects["Tunnel"].per_point
          * max(0, [p.points for p in powers if "Tunnel" in p.effects])
        source: POWER AREAS
        topic: movement
      - formula: >-
          teleport_yards = power_effects["Teleport"].per_point
          * max(0, [p.points for p in powers if "Teleport" in p.effects])
        source: POWER AREAS
        topic: movement

      - formula: >-
          size_changes = size(
          growth=sum(p.ranks for p in powers if p.active and "Growth" in p.effects),
          density=sum(p.ranks for p in powers if p.active and "Density Increase" in p.effects),
          shrinking=sum(p.ranks for p in powers if p.active and "Shrinking" in p.effects))
        source: POWER AREAS
        topic: powers
      - formula: total_physical = Physical + size_changes.extra_physical
        source: POWER AREAS
        topic: stats
        ruling: >-
          Physical from Growth or Density counts in full: for Defense, Hits, recovery and blows.
          The extra Hit or Defense of each point comes on top.
      - formula: total_evasion = Evasion + size_changes.extra_evasion
        source: POWER AREAS
        topic: skills
      - formula: bands = [stat_bands[s] for s in [total_physical, Mental, Combat, Move]]
        about: How the four stats compare with other people's.
        unit: (Physical, Mental, Combat, Move)
        source: STATS
        topic: stats

      - formula: >-
          power_points = sum(p.points / (if p.pool == "" then 1
          else count(q.pool == p.pool for q in powers)) for p in powers)
        about: The powers of one pool share its price.
        source: [POWERS, FINAL NOTES]
      - formula: >-
          points_spent = Physical + Mental + Combat + Move + extra_defense_points
          + extra_hits_points + power_points
        source: [CHARACTER BUILDING, STATS]
      - formula: skill_points_spent = Body + Mind + Evasion + Fighting + Weapon + Power
        source: SKILLS
      - formula: >-
          offensive_x = max(Combat + total_physical + Fighting,
          [(if p.area == "Mental" then Mental else Combat) + p.rule_of_x_dice
          + (if p.skill == "Fighting" then Fighting else if p.skill == "Weapon" then Weapon
          else Power) for p in powers if p.rule_of_x_dice > 0])
        source: RULE OF X
        ruling: >-
          The strongest attack sets it, bare strength included. A mental power counts Mental in
          place of Combat, since that is the stat it attacks with.
      - formula: defensive_x = Combat + total_evasion + max(best_defense / 2, Hits / 5)
        source: RULE OF X
        ruling: >-
          Defense here is the best of the stat, Armor and Force Field, which puts all three sample
          characters at exactly 24. Nothing is rounded.
    modifiers:
      bought_defense:
        when: extra_defense_points > 0
        effects: Defense + 2 * extra_defense_points
        source: STATS
        topic: armour
        ruling: It raises the stat, so it is no help against killing attacks.
      bought_hits:
        when: extra_hits_points > 0
        effects: Hits + 5 * extra_hits_points
        source: STATS
        topic: wounds
      grown:
        when: size_changes.growth > 0
        effects: Hits + size_changes.growth
        source: POWER AREAS
        topic: wounds
      dense:
        when: size_changes.density > 0
        effects: Defense + size_changes.density
        source: POWER AREAS
        topic: armour
    constraints:
      point_budget:
        require: points_spent <= POINT_BUDGET
        message: "{points_spent} points go on stats and powers, of {POINT_BUDGET}"
        source: CHARACTER BUILDING
      skill_budget:
        require: skill_points_spent <= SKILL_BUDGET
        message: "{skill_points_spent} points go on skills, of {SKILL_BUDGET}"
        source: SKILLS
      offensive_limit:
        require: offensive_x <= X_LIMIT
        message: "Offensive X is {offensive_x}, over the limit of {X_LIMIT}"
        source: RULE OF X
      defensive_limit:
        require: defensive_x <= X_LIMIT
        message: "Defensive X is {defensive_x}, over the limit of {X_LIMIT}"
        source: RULE OF X
      has_complication:
        require: length(complications) >= 1
        message: a character needs a limitation or complication
        source: LIMITATION/COMPLICATION
      pools_agree:
        require: >-
          all(p.area == q.area and p.points == q.points and p.breadth == q.breadth
          for p in powers if p.pool != "" for q in powers if q.pool == p.pool)
        message: the powers of one pool must have the same area, points and breadth
        source: FINAL NOTES
      pool_breadth:
        require: >-
          all(count(q.pool == p.pool for q in powers) <= breadths[p.breadth].most
          for p in powers if p.pool != "" and p.breadth_bonus > 0)
        message: a pool lists more powers than its breadth allows
        source: POWERS
      one_at_a_time:
        require: >-
          all(count(q.active and q.pool == p.pool for q in powers) <= 1
          for p in powers if p.pool != "" and p.area in ["Body", "Defense"])
        message: "only one power of a pool works at a time; give the others `active: false`"
        source: POWERS

notes:
  specialities:
    about: >-
      Name a field for Body and for Mind, such as pilot or spy. It opens up expert tasks and bars
      no others; any penalty outside it is the referee's call.
    source: SKILLS
    topic: skills
  complications:
    about: >-
      A complication may be a gadget, few uses, an enemy, a mental quirk or a weakness, and may be
      tied to a power. The referee decides what it does.
    source: LIMITATION/COMPLICATION
    topic: character building

examples:
  - name: Two defences bought apart work together
    rule: character
    inputs:
      Physical: 2
      Mental: 2
      Combat: 2
      Move: 2
      powers:
        - {area: Defense, points: 5, effects: [Armor]}
        - {area: Defense, points: 2, effects: [Mental Defense]}
      complications: [Hunted]
    expect: {best_defense: 10, mental_defense: 10, power_points: 7}
  - name: Three guns for the price of one pool
    rule: character
    inputs:
      Physical: 4
      Mental: 4
      Combat: 6
      Move: 4
      Weapon: 6
      powers:
        - {name: Pistol, pool: Arms, area: Attack, points: 12, skill: Weapon, effects: [Killing]}
        - {name: Grenades, pool: Arms, area: Attack, points: 12, effects: [Killing, Explosion]}
        - {name: Rifle, pool: Arms, area: Attack, points: 12, effects: [Killing, Armor Piercing]}
      complications: [Gadgets]
    expect: {power_points: 12, offensive_x: 24}
