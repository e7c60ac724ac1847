constants:
  - formula: TARGET_BASE = 10
    label: Base Target Number
    about: Added to a stat and a skill to make the Target Number of an attack or a block.
    source: [FIGHTS, ACTIONS]
    topic: to-hit
  - formula: ARM_REACH = 1
    label: Arm's reach
    unit: yards
    source: Not in the document
    topic: range
    assumed: true
    ruling: Stretching lengthens a reach that the text never measures.

rules:
  attack:
    about: >-
      Roll to hit. On a hit, roll the dice of the attack, take off the defence, and roll for
      knockback. Where several changes to one figure apply, make them in the order shown.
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
      made_for_throwing:
        {type: boolean, default: false, about: Whether a thrown thing was made to be thrown.}
      behind_wall: {type: boolean, default: false, about: Whether the defender's Force Wall is up.}
      distance:
        {type: integer, min: 0, default: 0, unit: yards, about: The gap when the blow is struck.}
      invisibility_works:
        type: boolean
        default: false
        about: Whether the referee rules that Invisibility fools the sense that the other relies on.
      harder_by: {type: integer, default: 0, about: What the referee adds to the Target Number.}
      extra_dice:
        type: integer
        default: 0
        about: Dice that the referee adds, as for a weakness, or takes away, as for a stunt.
      # A skirmish keeps the defender's damage apart from the sheet, and passes it in.
      normal_damage: {type: integer, min: 0, default: 0, hidden: true}
      killing_damage: {type: integer, min: 0, default: 0, hidden: true}
      open_ground: {type: boolean, default: false, hidden: true}
    formulas:
      - formula: chosen = attack_named(attacker, using)
        hidden: true
        source: [FIGHTS, DOING DAMAGE]
        topic: weapons
        ruling: >-
          Strength is never added to a power: Action Kid's karate rolls 13 dice, not 20. A weapon
          is a power like any other.
      - formula: >-
          used = if length(effects) == 0 then chosen
          else power(using, chosen.area, chosen.points, effects)
        hidden: true
        source: [POWERS, FINAL NOTES]
        topic: weapons

      - formula: mental = used.area == "Mental"
        label: Mental power
        reads: the power is of the Mental area
        section: To hit
        source: POWER AREAS
      - formula: >-
          hand_to_hand = (using == "Strength" or not used.ranged) and attacker_action != "Throw"
        reads: it uses Strength or a power that does not work at range, and is not a Throw
        section: To hit
        source: ACTIONS
        topic: range
      - formula: in_reach = not hand_to_hand or distance <= ARM_REACH + attacker.stretch
        hidden: true
        source: POWER AREAS
        topic: range
      - {formula: able = not wounds(attacker).out, hidden: true, source: TAKING DAMAGE}
      - formula: possible = actions[attacker_action].attacks and dice >= 1 and in_reach and able
        hidden: true
        source: ACTIONS
        topic: actions
      - formula: attack_stat = attacker.Combat
        section: To hit
        ruling: Power skill goes with Physical or Mental in tasks, but attacks with Combat.
      - formula: attack_skill = attacker[chosen.skill]
        reads: Fighting for Strength, or else the skill that aims the power
        section: To hit
      - {formula: attack_roll = 3d6, section: To hit, source: [DICE, FIGHTS]}
      - formula: action_total = attack_stat + attack_skill + attack_roll
        label: Action Total
        section: To hit
      - {formula: defender_stat = defender.Combat, label: Defending stat, section: To hit}
      - formula: evasion = defender.total_evasion + actions[defender_action].evasion
        reads: the defender's Evasion with size + the Evasion of the defender's action
        section: To hit
        source: [FIGHTS, ACTIONS]
      - formula: target_number = defender_stat + evasion + TARGET_BASE
        label: Target Number
        section: To hit
      - formula: hit = possible and action_total >= target_number and not blocked
        reads: the Action Total is at least the Target Number, and the attack is not blocked
        section: To hit

      - formula: block_target = attacker.Combat + attack_skill + TARGET_BASE
        section: Blocking
        source: ACTIONS
        topic: actions
      - {formula: block_roll = 3d6, section: Blocking, source: ACTIONS, topic: actions}
      - formula: >-
          blocked = defender_action == "Block" and hand_to_hand
          and defender.Combat + max(defender.Fighting, defender.Weapon) + block_roll >= block_target
        reads: >-
          the defender has taken Block, the attack is hand to hand, and the defender's Combat + the
          better of Fighting and Weapon + Block roll is at least the Block target
        section: Blocking
        source: ACTIONS
        topic: actions
        assumed: true
        ruling: >-
          The text names no roll. The blocker declares first, then rolls Combat and the better of
          Fighting and Weapon against whichever skill aims the attack.

      - formula: telekinetic = used.telekinetic
        reads: the power has Telekinesis, and no Mental Attack
        section: Damage
        source: POWER AREAS
        topic: damage
      - formula: telekinetic_physical = used.telekinetic_physical
        label: Telekinetic Physical
        reads: that of the power
        section: Damage
        source: POWER AREAS
        topic: damage
      - formula: dice = used.dice
        reads: Physical with size for Strength, or else the dice of the power; never both
        section: Damage
        source: DOING DAMAGE
        topic: damage
      - {formula: damage_roll = dice d6, section: Damage, source: DOING DAMAGE, topic: damage}
      - formula: killing = ("Killing" in used.effects)
        about: Hits lost to it do not come back.
        reads: the power has the effect Killing
        section: Damage
        source: POWER AREAS
        topic: damage
      - formula: does_hits = used.takes_hits
        label: Takes Hits
        reads: >-
          it is Strength, Mental Attack, Telekinesis, or an Attack power without Darkness, Entangle
          or Flash
        section: Damage
        source: [DOING DAMAGE, POWER AREAS]
        topic: damage
        ruling: Powers that blind, bind, drain or control roll their dice but take no Hits.
      - formula: wall = defender.wall_defense
        section: Damage
        source: POWER AREAS
        topic: armour
      - formula: defense = defender.best_defense
        label: Defense met
        section: Damage
        source: [TAKING DAMAGE, POWER AREAS]
        topic: armour
      - formula: effect = if hit then max(0, damage_roll - defense) else 0
        about: For a power that takes no Hits, the referee says what this much does.
        section: Damage
        source: TAKING DAMAGE
        topic: damage
      - formula: damage = if does_hits then effect else 0
        unit: Hits
        section: Damage
        source: TAKING DAMAGE
        topic: damage
      - formula: wounded = struck(defender, ..., damage=max(0, floor(damage))).state
        hidden: true
        source: TAKING DAMAGE
        topic: wounds
      # The defender's two tallies afterwards, which never pass the Hits that there were to lose.
      - {formula: "lost = max(0, ceil(defender.Hits - hits_left))", hidden: true, topic: wounds}
      - {formula: "lasting = min(lost, wounded.killing_damage)", hidden: true, topic: wounds}
      - {formula: passing = lost - lasting, hidden: true, topic: wounds}
      - {formula: fells = wounded.out, hidden: true, topic: wounds}
      - formula: hits_left = wounded.hits_left
        label: Defender's Hits left
        reads: the Hits that the defender had left − Damage, and at least 0
        section: Damage
        source: TAKING DAMAGE
        topic: wounds
      - formula: blinds = if hit then used.flash_phases else 0
        label: Blinds for
        reads: >-
          on a hit, the power's Phases of Flash, counting any Extra dice. This Phase is the first
        unit: Phases
        section: Damage
        source: POWER AREAS
        topic: stun

      - {formula: knockback_roll = d6, section: Knockback, source: KNOCKBACK, topic: knockback}
      - formula: >-
          push = max(0, dice - (defender.total_physical + knockback_roll)
          + defender.size_changes.extra_knockback)
        reads: >-
          Dice − the defender's Physical with size − Knockback roll + the defender's Extra knockback
          from Changing size, and at least 0
        section: Knockback
        source: [KNOCKBACK, POWER AREAS]
        topic: knockback
      - formula: knockback = if hit and does_hits then push else 0
        about: It needs no damage to get through, and does no harm of its own.
        unit: yards
        section: Knockback
        source: KNOCKBACK
        topic: knockback
        ruling: >-
          It is in yards, as the size powers have it. Any attack that takes Hits can cause it, a
          Mental Attack too, whether or not it hurts. Grabs and powers that only blind, bind,
          adjust or control do not.
      - formula: driven_back = if open_ground then knockback else 0
        hidden: true
        source: KNOCKBACK
        topic: knockback

      - formula: >-
          outcome = if not in_reach then "falls short"
          else if not hit and "Desolidification" in defender.traits then "passes through"
          else if not hit then (if blocked then "is blocked" else "misses")
          else if does_hits then text("hits for {damage} ({hits_left} Hits left)")
          else if blinds > 0 then text("blinds for {blinds} Phases")
          else if attacker_action == "Grab" then "takes hold"
          else text("has an effect of {effect}, for the referee to judge")
        reads: what came of the attack, in words
        section: Outcome
    modifiers:
      telekinetic:
        effects: dice = telekinetic_physical
        source: POWER AREAS
        topic: damage
        ruling: >-
          It is aimed as a mental power, but strikes or grabs as strength does, and so meets the
          body's defences.
      referee_dice:
        when: extra_dice != 0
        effects: [dice + extra_dice, dice at least 0]
        source: POWERS
        topic: damage
      referee_flash:
        when: extra_dice != 0 and "Flash" in used.effects and hit
        effects: blinds + 2 * (dice // 3 - used.dice // 3)
        hidden: true
        source: POWERS
        topic: stun
      grabbing:
        when: attacker_action == "Grab"
        effects: [action_total -2, does_hits = false, knockback = 0, blinds = 0]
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
      referee_target:
        when: harder_by != 0
        effects: target_number + harder_by
        source: POWERS
      blind_attacker:
        when: >-
          not mental
          and (attacker.blinded > 0 or invisibility_works and "Invisibility" in defender.traits)
        effects: attack_stat // 2
        reads: the attacker is blinded or is fooled by Invisibility, and the power is not mental
        source: Not in the document
        assumed: true
        ruling: >-
          The text takes a sense away and does not say what follows. Half of Combat is borrowed
          from Sprint, its one figure for someone who cannot attend to a fight.
      blind_defender:
        when: >-
          not mental
          and (defender.blinded > 0 or invisibility_works and "Invisibility" in attacker.traits)
        effects: [defender_stat // 2, blocked = false]
        reads: the defender is blinded or is fooled by Invisibility, and the power is not mental
        source: Not in the document
        assumed: true
        ruling: As for a blind attacker, and nobody blocks a blow that they cannot sense.
      desolid:
        when: ("Desolidification" in defender.traits)
        effects: hit = false
        reads: the defender's Desolidification is on
        source: POWER AREAS
        ruling: The text makes no exception, so even mental attacks are ignored.
      killing: {effects: defense = defender.killing_defense, source: POWER AREAS, topic: armour}
      pierced:
        when: ("Armor Piercing" in used.effects)
        effects: [defense // 2, wall // 2]
        reads: the power has Armor Piercing
        source: POWER AREAS
        topic: armour piercing
        assumed: true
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
        reads: the power has No Normal Defense
        source: POWER AREAS
        topic: armour piercing
        ruling: The text names nothing that stops it, so nothing does.
      no_hits:
        when: not does_hits
        effects: defense = 0
        reads: the attack takes no Hits
        source: TAKING DAMAGE
        topic: armour
        ruling: Defense only stops Hits. Mental and Power Defense stop more than that.
      mental:
        effects:
          - attack_stat = attacker.Mental
          - defense = if telekinetic then defense else defender.mental_defense
        source: POWER AREAS
      adjusting:
        when: any(e in ["Drain", "Transfer", "Transform"] for e in used.effects)
        effects: defense = defender.power_defense
        reads: the power has Drain, Transfer or Transform
        source: POWER AREAS
        topic: armour
    constraints:
      may_attack:
        require: actions[attacker_action].attacks
        reads: the attacker's action allows an attack
        message: "{attacker_action} leaves no room for an attack this Phase"
        source: ACTIONS
        topic: actions
      is_attack:
        require: power_areas[used.area].rolled
        reads: the power is of an area that rolls dice
        message: "{using} is a {used.area} power, which cannot attack"
        source: POWERS
        topic: powers
      open_pool:
        require: length(effects) == 0 or using != "Strength" and chosen.breadth == "Many"
        reads: other effects are chosen only for a power of the breadth Many
        message: "{using} is not an open pool, so its effects are fixed"
        source: POWERS
        topic: powers
      within_reach:
        require: in_reach
        reads: a hand-to-hand attack spans no more than Arm's reach + the attacker's Stretch
        message: "{using} cannot reach across {distance} yards"
        source: POWER AREAS
        topic: range
      standing:
        require: able
        reads: the attacker is not out
        message: the attacker is out of the fight
        source: TAKING DAMAGE
        topic: wounds
    show: [outcome, hit, action_total, target_number, damage, knockback]

  attack_named:
    about: >-
      The power behind an attack. Strength counts as one, and of powers that share a name the one
      with the most dice is meant.
    source: [FIGHTS, DOING DAMAGE]
    topic: weapons
    hidden: true
    inputs: {character: character, using: text}
    formulas:
      - named = [p for p in character.powers if p.name == using]
      - >-
        found = if using == "Strength"
        then power(using, "Attack", character.total_physical, skill="Fighting")
        else if length(named) == 0 then character.powers[using]
        else nth(sort(named, [-p.dice for p in named]), 1)
    returns: found
