change:
  rules:
    strike:
      formulas:
        - hits = if plain then inherited else if acts then blow.hits else 0
      modifiers:
        shock:
          when: reaction.loses_action
          effects: inflicted = SHOCKED
          source: STUN, SHOCK and TRAUMA
          ruling: The figure loses one action to shock, and then needs another to get up.
    duel:
      formulas:
        - >-
          opening = strike(..., attacker=first, defender=second, attacker_ST=first_ST,
          defender_ST=second_ST, attacker_footing=first_footing,
          defender_footing=if red_first then blue_footing else red_footing,
          attacker_luck=first_luck, defender_luck=second_luck)
        - >-
          reply = strike(..., attacker=second, defender=first, attacker_ST=opening.ST_left,
          defender_ST=first_ST, attacker_footing=second_footing,
          defender_footing=after_acting[first_footing],
          attacker_luck=opening.defender_luck_left, defender_luck=opening.attacker_luck_left)
      repeat:
        until: min(red_left, blue_left) == 0
        at_most: at_most
        next:
          - red_hits = red.ST - red_left
          - blue_hits = blue.ST - blue_left
          - red_footing = if red_first then first_after else second_after
          - blue_footing = if red_first then second_after else first_after
          - red = if red_first then opening.attacker_after else reply.attacker_after
          - blue = if red_first then reply.attacker_after else opening.attacker_after
          - red_luck = if red_first then reply.defender_luck_left else reply.attacker_luck_left
          - blue_luck = if red_first then reply.attacker_luck_left else reply.defender_luck_left

add:
  rules:
    strike:
      inputs:
        attacker_luck: &luck {type: integer, min: 0, default: 0, about: Spent as in a skirmish.}
        defender_luck: *luck
        count_size: &count_size
          {type: boolean, default: false, label: Count SIZE, about: As in an attack., assumed: true}
      formulas:
        - ready = attacker.weapon_state == "Ready"
        - >-
          plain = ready and attacker.gun == "None" and attacker_luck + defender_luck == 0 and not
          count_size
        # With no striker, no blow is rolled.
        - >-
          striker = nth([with(attacker, earlier_hits=max(0, attacker.ST - attacker_ST), turn_hits=0,
          footing=attacker_footing) for n in [1] if acts and not plain], 1)
        - spare = attacker_luck - luck_uses["Reroll"].cost
        - >-
          blow = figure_attack(striker, with(defender, footing=defender_footing),
          count_size=count_size, reroll=if spare >= 0 then "Failure" else "Nothing",
          adjust=-count(spare >= luck_uses["Adjust roll"].cost),
          soak=count(defender_luck >= luck_uses["Soak wound"].cost))
        - attacker_luck_left = attacker_luck
        - defender_luck_left = defender_luck
        - attacker_after = attacker
      modifiers:
        spending:
          when: acts and not plain
          effects: [attacker_luck_left - blow.luck_spent, defender_luck_left - blow.soak_cost]
          source: Luck
          assumed: true
        misfire:
          when: acts and not plain and blow.firing
          effects: attacker_after = disarm(attacker, blow.mishap)
          source: Guns
        rearming:
          when: acts and not ready and (attacker.weapon_state != "Jammed" or clear_jam().cleared)
          effects: attacker_after = with(attacker, weapon_state="Ready")
          source: Guns
          assumed: true
    duel:
      inputs: {red_luck: *luck, blue_luck: *luck, count_size: *count_size}
      formulas:
        - first_luck = if red_first then red_luck else blue_luck
        - second_luck = if red_first then blue_luck else red_luck

examples:
  - name: Shock costs two actions
    rule: duel
    hidden: true
    inputs: {red: Swordsman, blue: Brute, red_footing: SHOCKED, at_most: 2}
    expect: {blue_left: 14}
