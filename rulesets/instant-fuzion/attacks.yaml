constants:
  - formula: TARGET_BASE = 10
    about: Added to a stat and a skill to make the Target Number of an attack or a block.
    source: [FIGHTS, ACTIONS]
    topic: to-hit

rules:
  attack:
    about: One attack, from the roll to hit to the Hits lost and the knockback.
    source: FIGHTS
    topic: to-hit
    inputs:
      attacker: {type: character, about: Who attacks.}
      defender: {type: character, about: Who is attacked.}
      using: {type: text, default: Strength, about: "The name of a power, or Strength."}
      effects: {any_of: power_effects, about: "For an open pool, effects in place of its own."}
      attacker_action: {one_of: actions, default: Attack, about: The attacker's action.}
      defender_action:
        one_of: actions
        default: Attack
        about: The action that the defender has already taken this Phase.
      made_for_throwing: {type: boolean, default: false, about: Whether a thrown thing is.}
      behind_wall: {type: boolean, default: false, about: Whether the defender's Force Wall is up.}
    formulas:
      - formula: >-
          chosen = if using == "Strength"
          then power(name=using, area="Attack", points=attacker.total_physical, skill="Fighting")
          else only(p for p in attacker.powers if p.name == using)
        source: [FIGHTS, DOING DAMAGE]
        topic: weapons
        ruling: >-
          Strength is never added to a power: Action Kid's karate rolls 13 dice, not 20. A weapon
          is a power like any other.
      - formula: >-
          used = if length(effects) == 0 then chosen else
          power(name=using, area=chosen.area, points=chosen.points, effects=effects)
        source: [POWERS, FINAL NOTES]
        topic: weapons
      - formula: mental = used.area == "Mental"
        source: POWER AREAS

      - formula: attack_stat = attacker.Combat
        source: FIGHTS
        ruling: Power skill goes with Physical or Mental in tasks, but attacks with Combat.
      - formula: attack_skill = attacker[chosen.skill]
        source: FIGHTS
      - formula: attack_roll = 3d6
        source: [DICE, FIGHTS]
      - formula: action_total = attack_stat + attack_skill + attack_roll
        source: FIGHTS
      - formula: defender_stat = defender.Combat
        source: FIGHTS
      - formula: evasion = defender.total_evasion + actions[defender_action].evasion
        source: [FIGHTS, ACTIONS]
      - formula: target_number = defender_stat + evasion + TARGET_BASE
        source: FIGHTS

      - formula: >-
          hand_to_hand = (using == "Strength" or not used.ranged) and attacker_action != "Throw"
        source: ACTIONS
        topic: range
      - formula: block_target = attacker.Combat + attack_skill + TARGET_BASE
        source: ACTIONS
        topic: actions
      - formula: block_roll = 3d6
        source: ACTIONS
        topic: actions
      - formula: >-
          blocked = defender_action == "Block" and hand_to_hand
          and defender.Combat + max(defender.Fighting, defender.Weapon) + block_roll >= block_target
        source: ACTIONS
        topic: actions
        ruling: >-
          The text names no roll. The blocker declares first, then rolls Combat and the better of
          Fighting and Weapon against whichever skill aims the attack.
      - formula: possible = actions[attacker_action].attacks and dice >= 1
        source: ACTIONS
        topic: actions
      - formula: hit = possible and action_total >= target_number and not blocked
        source: FIGHTS

      - formula: dice = used.dice
        source: DOING DAMAGE
        topic: damage
      - formula: damage_roll = dice d6
        source: DOING DAMAGE
        topic: damage
      - formula: killing = ("Killing" in used.effects)
        about: Whether the Hits lost are of the kind that does not come back.
        source: POWER AREAS
        topic: damage
      - formula: defense = defender.best_defense
        source: [TAKING DAMAGE, POWER AREAS]
        topic: armour
      - formula: wall = defender.wall_defense
        source: POWER AREAS
        topic: armour
      - formula: effect = if hit then max(0, damage_roll - defense) else 0
        about: What gets past the defence. For a power that takes no Hits, the referee applies it.
        source: TAKING DAMAGE
        topic: damage
      - formula: >-
          does_hits = "Mental Attack" in used.effects or used.area == "Attack"
          and not any(e in ["Darkness", "Entangle", "Flash"] for e in used.effects)
        source: [DOING DAMAGE, POWER AREAS]
        topic: damage
        ruling: Powers that blind, bind, drain or control roll their dice but take no Hits.
      - formula: damage = if does_hits then effect else 0
        unit: Hits
        source: TAKING DAMAGE
        topic: damage

      - formula: knockback_roll = d6
        source: KNOCKBACK
        topic: knockback
      - formula: push = max(0, dice - (defender.total_physical + knockback_roll))
        source: KNOCKBACK
        topic: knockback
      - formula: >-
          knockback = if hit and (does_hits or used.area == "Attack")
          then max(0, push + defender.size_changes.extra_knockback) else 0
        unit: yards
        source: [KNOCKBACK, POWER AREAS]
        topic: knockback
        ruling: >-
          It is in yards, as the size powers have it, and they adjust it last. Any attack that lands
          can cause it, a Mental Attack too, whether or not it hurts. Grabs and powers that only
          adjust or control do not. It does no harm of its own.
    modifiers:
      grabbing:
        when: attacker_action == "Grab"
        effects: [action_total -2, does_hits = false, knockback = 0]
        source: ACTIONS
        topic: unarmed combat
        ruling: A grab takes hold and does no damage.
      awkward_throw:
        when: attacker_action == "Throw" and not made_for_throwing
        effects: action_total -4
        source: ACTIONS
      sprinting:
        when: defender_action == "Sprint"
        effects: [defender_stat // 2, evasion = 0]
        source: ACTIONS
        ruling: Half of Combat rounds down.
      mental_target:
        when: mental
        effects: target_number = 3 * defender.Mental
        source: POWER AREAS
        ruling: >-
          One passage only swaps Mental for Combat on both sides, and a later one gives three times
          Mental. The later one is the more exact, so it holds.
      desolid:
        when: any(p.active and "Desolidification" in p.effects for p in defender.powers)
        effects: hit = false
        source: POWER AREAS
        ruling: The text makes no exception, so even mental attacks are ignored.
      killing:
        effects: defense = defender.killing_defense
        source: POWER AREAS
        topic: armour
      pierced:
        when: ("Armor Piercing" in used.effects)
        effects: [defense // 2, wall // 2]
        source: POWER AREAS
        topic: armour piercing
        ruling: >-
          Assumption, not verified: it halves the defence, rounding down. The text gives no figure,
          but it costs less than No Normal Defense and so must do less.
      behind_wall:
        effects: defense + wall
        source: POWER AREAS
        topic: armour
        ruling: A Force Wall is a barrier of its own, met first, and it stops killing attacks too.
      bypassed:
        when: ("No Normal Defense" in used.effects)
        effects: defense = 0
        source: POWER AREAS
        topic: armour piercing
        ruling: The text names nothing that stops it, so nothing does.
      no_hits:
        when: not does_hits
        effects: defense = 0
        source: TAKING DAMAGE
        topic: armour
        ruling: Defense only stops Hits. Mental and Power Defense, below, stop more than that.
      mental:
        effects: [attack_stat = attacker.Mental, defense = defender.mental_defense]
        source: POWER AREAS
      adjusting:
        when: any(e in ["Drain", "Transfer", "Transform"] for e in used.effects)
        effects: defense = defender.power_defense
        source: POWER AREAS
        topic: armour
    constraints:
      may_attack:
        require: actions[attacker_action].attacks
        message: "{attacker_action} leaves no room for an attack this Phase"
        source: ACTIONS
        topic: actions
      is_attack:
        require: power_areas[used.area].rolled
        message: "{using} is a {used.area} power, which cannot attack"
        source: POWERS
        topic: powers
      open_pool:
        require: length(effects) == 0 or using != "Strength" and chosen.breadth == "Many"
        message: "{using} is not an open pool, so its effects are fixed"
        source: POWERS
        topic: powers

examples:
  - name: Action Kid kicks Captain Ion
    rule: attack
    inputs: {attacker: Action Kid, defender: Captain Ion, using: Karate}
    given: {attack_roll: 11, damage_roll: 45, knockback_roll: 2}
    expect: {target_number: 24, hit: true, damage: 25, killing: false, knockback: 5}
  - name: Bison blocks the kick
    rule: attack
    inputs: {attacker: Action Kid, defender: Bison, using: Karate, defender_action: Block}
    given: {block_roll: 14}
    expect: {block_target: 23, hit: false}
  - name: Captain Ion shapes a bolt to pierce Bison's hide
    rule: attack
    inputs:
      {attacker: Captain Ion, defender: Bison, using: Lightning Bolt, effects: [Armor Piercing]}
    given: {attack_roll: 9, damage_roll: 35}
    expect: {dice: 10, defense: 15, damage: 20}
