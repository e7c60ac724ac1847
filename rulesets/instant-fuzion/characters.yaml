constants:
  - formula: POINT_BUDGET = 56
    label: Points for stats and powers
    source: CHARACTER BUILDING
    topic: character building
    ruling: Both budgets are ceilings. Points may go unspent, and a skill may stay at 0.
  - formula: SKILL_BUDGET = 18
    label: Points for skills
    source: CHARACTER BUILDING
    topic: character building
  - {formula: X_LIMIT = 24, label: Limit of X, source: RULE OF X, topic: character building}

tables:
  stat_bands:
    label: Words for stats
    source: Not in the document
    topic: stats
    assumed: true
    ruling: >-
      The text calls 1 to 4 normal and anything over 10 superhuman, and says that very few pass 7.
      The words Exceptional and World Class are ours.
    key_label: Stat
    holds: {label: Word}
    rows: {1..4: Normal, 5..7: Exceptional, 8..10: World Class, 11..: Superhuman}

rules:
  character:
    about: Choose the stats, skills, powers and a complication. The rest of the sheet follows.
    source: CHARACTER BUILDING
    topic: character building
    inputs:
      Physical: {type: integer, min: 1, section: Stats, about: Strength and health.}
      Mental: {type: integer, min: 1, section: Stats, about: Wits and will.}
      Combat: {type: integer, min: 1, section: Stats, about: Talent for fighting.}
      Move:
        {type: integer, min: 1, unit: yards, section: Stats, about: "Pace on foot or in water."}
      Body: {type: integer, min: 0, default: 0, section: Skills, about: Physical feats.}
      Mind: {type: integer, min: 0, default: 0, section: Skills, about: "Thought, will and charm."}
      Evasion: {type: integer, min: 0, default: 0, section: Skills, about: Avoiding blows.}
      Fighting: {type: integer, min: 0, default: 0, section: Skills, about: Unarmed attacks.}
      Weapon: {type: integer, min: 0, default: 0, section: Skills, about: Attacks with weapons.}
      Power: {type: integer, min: 0, default: 0, section: Skills, about: Using powers.}
      extra_defense_points:
        {type: integer, min: 0, default: 0, section: Points, label: Points put into Defense}
      extra_hits_points:
        {type: integer, min: 0, default: 0, section: Points, label: Points put into Hits}
      powers:
        {list_of: power, section: Powers, about: "The powers bought, weapons and gadgets included."}
      complications: {list_of: text, section: Complications, about: What makes life hard.}
      name: {type: text, default: "", sheet_name: true}
      body_field:
        {type: text, default: "", section: Skills, about: "The field of Body, such as pilot."}
      mind_field:
        {type: text, default: "", section: Skills, about: "The field of Mind, such as spy."}
      usual_attack:
        type: text
        default: ""
        section: In a fight
        about: The power to use in a skirmish, or Strength. Leave it empty to use the best.
      normal_damage:
        {type: integer, min: 0, default: 0, section: In a fight, about: Hits lost that come back.}
      killing_damage:
        {type: integer, min: 0, default: 0, section: In a fight, about: Hits lost that stay lost.}
      blinded:
        type: integer
        min: 0
        default: 0
        unit: Phases
        section: In a fight
        about: How long the senses stay useless, from a Flash or in Darkness.
      regeneration:
        type: integer
        min: 0
        default: 0
        section: In a fight
        about: The extra Hits a Round that the referee allows for the power of Regeneration.
      lent_powers:
        list_of: power
        section: In a fight
        about: Body powers that someone else is using on this character, through Affects Others.
    formulas:
      - {formula: Defense = 2 * Physical, section: Defences, source: STATS, topic: armour}
      - {formula: Hits = 5 * Physical, section: Health, source: STATS, topic: wounds}
      - formula: recovery = 2 * Physical
        unit: Hits a Round
        section: Health
        source: COMBAT
        topic: recovery
      - formula: hits_left = max(0, Hits - normal_damage - killing_damage)
        section: Health
        source: TAKING DAMAGE
        topic: wounds

      - formula: killing_defense = max(0, [p.killing_defense for p in powers if p.active])
        label: Killing Defense
        reads: the rating of the best Armor or Force Field that is on
        section: Defences
        source: POWER AREAS
        topic: armour
      - formula: best_defense = max(Defense, killing_defense)
        label: Normal Defense
        about: What a normal attack meets.
        ruling: The stat and a power do not add up. The sample sheets show them side by side.
        section: Defences
        source: POWER AREAS
        topic: armour
      - formula: mental_defense = max(0, [p.mental_defense for p in powers if p.active])
        label: Mental Defense
        reads: the rating of the best Mental Defense that is on
        section: Defences
        source: POWER AREAS
        topic: armour
      - formula: power_defense = max(0, [p.power_defense for p in powers if p.active])
        label: Power Defense
        reads: the rating of the best Power Defense that is on
        section: Defences
        source: POWER AREAS
        topic: armour
      - formula: wall_defense = max(0, [p.wall_defense for p in powers if p.active])
        label: Force Wall
        reads: the rating of the best Force Wall that is on
        section: Defences
        source: POWER AREAS
        topic: armour

      - formula: run_yards = Move + power_yards("Run", powers)
        label: Running
        reads: Move + the yards of the best Run power
        ruling: >-
          The additional yards of running, leaping and swimming go on top of Move, as in Bison's
          leap of 95. Flight, tunnelling and teleporting start from nothing.
        unit: yards
        section: Movement
        source: POWER AREAS
        topic: movement
      - formula: leap_yards = Move + power_yards("Leap", powers)
        label: Leaping
        reads: Move + the yards of the best Leap power
        unit: yards
        section: Movement
        source: POWER AREAS
        topic: movement
      - formula: swim_yards = Move + power_yards("Swim", powers)
        label: Swimming
        reads: Move + the yards of the best Swim power
        unit: yards
        section: Movement
        source: POWER AREAS
        topic: movement
      - formula: flight_yards = power_yards("Flight", powers)
        label: Flying
        reads: the yards of the best Flight power
        unit: yards
        section: Movement
        source: POWER AREAS
        topic: movement
      - formula: tunnel_yards = power_yards("Tunnel", powers)
        label: Tunnelling
        reads: the yards of the best Tunnel power
        unit: yards
        section: Movement
        source: POWER AREAS
        topic: movement
      - formula: teleport_yards = power_yards("Teleport", powers)
        label: Teleporting
        reads: the yards of the best Teleport power
        unit: yards
        section: Movement
        source: POWER AREAS
        topic: movement

      - formula: >-
          at_work = join([p for p in powers if p.active and "Affects Others" not in p.effects],
          [p for p in lent_powers if p.active])
        hidden: true
        ruling: A power with Affects Others leaves its owner as they are.
        source: POWER AREAS
        topic: powers
      - formula: traits = [e for p in at_work for e in p.effects]
        hidden: true
        source: POWER AREAS
        topic: powers
      - formula: growth = size_changes.growth
        reads: the ratings of all the Growth at work on this character
        section: Size and reach
        source: POWER AREAS
        topic: powers
      - formula: density = size_changes.density
        reads: the ratings of all the Density Increase at work on this character
        section: Size and reach
        source: POWER AREAS
        topic: powers
      - formula: shrinking = size_changes.shrinking
        reads: the ratings of all the Shrinking at work on this character
        section: Size and reach
        source: POWER AREAS
        topic: powers
      - formula: >-
          size_changes = size(
          growth=sum(p.ranks for p in at_work if "Growth" in p.effects),
          density=sum(p.ranks for p in at_work if "Density Increase" in p.effects),
          shrinking=sum(p.ranks for p in at_work if "Shrinking" in p.effects))
        label: Size
        hidden: true
        source: POWER AREAS
        topic: powers
      - formula: total_physical = Physical + size_changes.extra_physical
        label: Physical with size
        reads: Physical + the Extra Physical from Changing size
        ruling: >-
          Physical from Growth or Density counts in full: for Defense, Hits, recovery and blows.
          The extra Hit or Defense of each point comes on top.
        topic: stats
        section: Size and reach
        source: POWER AREAS
      - formula: total_evasion = Evasion + size_changes.extra_evasion
        label: Evasion with size
        reads: Evasion + the Extra Evasion from Changing size, even if that is below 0
        topic: skills
        section: Size and reach
        source: POWER AREAS
      - formula: stretch = max(0, [p.stretch_yards for p in at_work])
        reads: the yards of the best Stretching at work on this character
        unit: yards
        topic: range
        section: Size and reach
        source: POWER AREAS
      - formula: bands = [stat_bands[s] for s in [total_physical, Mental, Combat, Move]]
        unit: (Physical, Mental, Combat, Move)
        source: Not in the document
        topic: stats
        assumed: true
        hidden: true

      - formula: >-
          power_points = sum(p.points / (if p.pool == "" then 1
          else count(q.pool == p.pool for q in powers)) for p in powers)
        label: Points in powers
        reads: the points of all the powers, counting each pool once
        section: Points
        source: [POWERS, FINAL NOTES]
      - formula: >-
          points_spent = Physical + Mental + Combat + Move + extra_defense_points
          + extra_hits_points + power_points
        section: Points
        source: [CHARACTER BUILDING, STATS]
      - formula: skill_points_spent = Body + Mind + Evasion + Fighting + Weapon + Power
        section: Points
        source: SKILLS
      - formula: >-
          offensive_x = max(Combat + total_physical + Fighting,
          [(if p.area == "Mental" then Mental else Combat) + p.rule_of_x_dice
          + (if p.skill == "Fighting" then Fighting else if p.skill == "Weapon" then Weapon
          else Power) for p in powers if p.rule_of_x_dice > 0])
        label: Offensive X
        reads: >-
          the highest of Combat + Physical with size + Fighting and, for each power with dice for
          the Rule of X, Combat (Mental for a mental power) + those dice + the skill that aims it
        section: Rule of X
        source: RULE OF X
        ruling: >-
          The strongest attack sets it, bare strength included. A mental power counts Mental in
          place of Combat, since that is the stat it attacks with.
      - formula: defensive_x = Combat + total_evasion + max(best_defense / 2, Hits / 5)
        label: Defensive X
        section: Rule of X
        source: RULE OF X
        ruling: >-
          Defense here is the best of the stat, Armor and Force Field, which puts all three sample
          characters at exactly 24. Nothing is rounded. Evasion counts even below 0, as the text
          sets no floor. That is a hole: 22 points of Growth take Evasion to -14, which makes room
          for 182 Hits or a Defense of 74, where 115 and 46 are otherwise the most.
    modifiers:
      larger:
        when: total_physical != Physical
        effects:
          - Defense + 2 * (total_physical - Physical)
          - Hits + 5 * (total_physical - Physical)
          - recovery + 2 * (total_physical - Physical)
        reads: size adds to Physical
        source: POWER AREAS
        topic: stats
      bought_defense:
        label: Bought Defense
        when: extra_defense_points > 0
        effects: Defense + 2 * extra_defense_points
        source: STATS
        topic: armour
        ruling: It raises the stat, so it is no help against killing attacks.
      bought_hits:
        label: Bought Hits
        when: extra_hits_points > 0
        effects: Hits + 5 * extra_hits_points
        source: STATS
        topic: wounds
      grown:
        when: growth > 0
        effects: Hits + growth
        source: POWER AREAS
        topic: wounds
      dense:
        when: density > 0
        effects: Defense + density
        source: POWER AREAS
        topic: armour
      regenerating:
        when: ("Regeneration" in traits)
        effects: recovery + regeneration
        reads: the power of Regeneration is at work
        ruling: >-
          The text gives it no least cost and no rate, so a power of 0 points is legal, and the rate
          is the referee's to set.
        source: POWER AREAS
        topic: recovery
    constraints:
      point_budget:
        require: points_spent <= POINT_BUDGET
        message: "{points_spent} points go on stats and powers, of {POINT_BUDGET}"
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
        reads: there is at least one complication
        message: a character needs a limitation or complication
        source: LIMITATION/COMPLICATION
      pools_agree:
        require: >-
          all(p.area == q.area and p.points == q.points and p.breadth == q.breadth
          for p in powers if p.pool != "" for q in powers if q.pool == p.pool)
        reads: the powers of one pool have the same area, points and breadth
        message: the powers of one pool must have the same area, points and breadth
        source: FINAL NOTES
      pool_breadth:
        label: Breadth
        require: >-
          all(count(q.area == p.area and (p.pool == "" or q.breadth_bonus > 0) for q in powers)
          <= breadths[p.breadth].most
          for p in powers if p.breadth_bonus > 0 and breadths[p.breadth].most > 0)
        reads: >-
          the area of a power with a breadth bonus has no more powers than that breadth allows. A
          pool counts only the powers that take a bonus
        message: an area has more powers than their breadth allows
        source: POWERS
        ruling: >-
          The bonus is for keeping to a few powers of an area. A pool is a closed list by itself,
          so it may stand beside a purchase that takes no bonus.
      one_at_a_time:
        require: >-
          all(count(q.active and q.pool == p.pool for q in powers) <= 1
          for p in powers if p.pool != "" and p.area in ["Body", "Defense"])
        reads: in a pool of Body or Defense powers, only one is on
        message: only one power of a pool works at a time, so the others must not be active
        source: POWERS
      lent_to_others:
        require: all("Affects Others" in p.effects for p in lent_powers)
        reads: every lent power has Affects Others
        ruling: >-
          The lender pays for it, so this sheet sets no limit on its points. The referee must.
        message: only a power with Affects Others can be lent
        source: POWER AREAS
      has_usual_attack:
        require: >-
          usual_attack in ["", "Strength"]
          or any(p.name == usual_attack and p.dice > 0 for p in powers)
        message: "the usual attack, {usual_attack}, is not a power on the sheet that rolls dice"
        hidden: true
        source: FIGHTS
        topic: fights
    show: [Hits, best_defense, points_spent, skill_points_spent, offensive_x, defensive_x]

  power_yards:
    about: The yards that the best of some powers gives to one way of moving.
    source: POWER AREAS
    topic: movement
    hidden: true
    inputs:
      way: {one_of: power_effects}
      powers: {list_of: power}
    formulas:
      - points = max(0, [p.points for p in powers if way in p.effects])
      - yards = points * power_effects[way].per_point
    returns: yards
