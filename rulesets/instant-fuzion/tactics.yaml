# How fighters behave in a skirmish when nobody chooses for them.

tables:
  ways_to_reach:
    about: Of the 216 ways that three dice can fall, how many show this total or more.
    source: DICE
    topic: to-hit
    hidden: true
    rows: {..3: 216, 4: 215, 5: 212, 6: 206, 7: 196, 8: 181, 9: 160, 10: 135, 11: 108, 12: 81,
           13: 56, 14: 35, 15: 20, 16: 10, 17: 4, 18: 1, 19..: 0}

rules:
  promise:
    about: >-
      What an attack looks worth: the chance to hit, times the average roll less the defence. A
      small share of the highest roll ranks the attacks whose average would not get through.
    source: Not in the document
    topic: fights
    hidden: true
    assumed: true
    inputs: {attacker: character, defender: character, using: text}
    formulas:
      - used = attack_named(attacker, using)
      - dice = if used.telekinetic then used.telekinetic_physical else used.dice
      - aim = attacker.Combat + attacker[used.skill]
      - guard = defender.Combat + defender.total_evasion + TARGET_BASE
      - defense = defender.best_defense + defender.wall_defense
      - worth = ways_to_reach[guard - aim] * max(35 * dice - 10 * defense, 6 * dice - defense)
    modifiers:
      killing:
        when: ("Killing" in used.effects)
        effects: defense = defender.killing_defense + defender.wall_defense
      pierced: {when: ("Armor Piercing" in used.effects), effects: defense // 2}
      bypassed: {when: ("No Normal Defense" in used.effects), effects: defense = 0}
      mental:
        when: used.area == "Mental"
        effects:
          - aim = attacker.Mental + attacker[used.skill]
          - defense = if used.telekinetic then defense else defender.mental_defense
      mental_target: {when: used.area == "Mental", effects: guard = 3 * defender.Mental}
    returns: worth

  best_attack:
    about: The name of the attack that promises most, of those that take Hits.
    source: Not in the document
    topic: fights
    hidden: true
    assumed: true
    inputs: {attacker: character, defender: character}
    formulas:
      - names = join([p.name for p in attacker.powers if p.takes_hits and p.dice > 0], "Strength")
      - name = nth(sort(names, [-promise(attacker, defender, n) for n in names]), 1)
    returns: name

  favourite:
    about: The name of the attack that a fighter picks.
    source: Not in the document
    topic: fights
    hidden: true
    assumed: true
    inputs: {attacker: character, defender: character, side_uses: text, best: text}
    formulas:
      - >-
        wanted = if side_uses == "Strength" or any(p.name == side_uses for p in attacker.powers)
        then side_uses else attacker.usual_attack
      - >-
        wasted = defender.blinded > 0
        and any(p.name == wanted and p.flash_phases > 0 for p in attacker.powers)
      - name = if wanted == "" or wasted then best else wanted
    returns: name

  approach:
    about: The action that a fighter takes, and the yards that it gains towards the target.
    source: Not in the document
    topic: fights
    hidden: true
    assumed: true
    inputs:
      attacker: character
      gap: integer
      using: text
      action: {one_of: actions}
      effects: {any_of: power_effects}
    formulas:
      - short = max(0, gap - ARM_REACH - attacker.stretch)
      - moving = action
      - taken = if action == "Grab" and moving == "Move" then "Grab" else moving
      - yards = if short == 0 then 0 else min(short, fastest(attacker, moving))
    modifiers:
      too_far:
        when: >-
          short > 0 and action in ["Attack", "Grab"] and (using == "Strength"
          or not all((if length(effects) == 0 then p else with(p, effects=effects)).ranged
          for p in [attack_named(attacker, using)]))
        effects: moving = if short <= fastest(attacker, "Move") then "Move" else "Run"

  fastest:
    about: The most yards that an action covers, by any way of moving but swimming.
    source: ACTIONS
    topic: movement
    hidden: true
    inputs: {character: character, action: {one_of: actions}}
    formulas:
      - >-
        yards = max(turn(character, [action], way).yards
        for way in ["Run", "Leap", "Flight", "Tunnel", "Teleport"])
    returns: yards
