add:
  rules:
    gunshot:
      about: One shot from a gun. The author's gun table is missing, so its figures are inputs.
      source: Guns
      topic: weapons
      inputs:
        DX: integer
        damage_dice: {type: integer, min: 0}
        damage_adds: {type: integer, default: 0}
        AP: {type: integer, default: 0, about: Added to ballistic armour.}
        reach: {type: integer, min: 0, default: 99, about: The most zones that the gun carries.}
        gun: {one_of: [Modern, Black powder pistol, Musket, Shotgun], default: Modern}
        state: {one_of: [Ready, Jammed, Broken], default: Ready, about: Before the shot.}
        load: {one_of: [Solid shot, Pellets], default: Solid shot}
        both_barrels: {type: boolean, default: false}
        zones: {type: integer, min: 0, default: 0}
        aim: {one_of: aims, default: Body}
        extra_aim_penalty: {type: integer, min: 0, default: 0}
        stunned: {type: boolean, default: false}
        traumatised: {type: boolean, default: false}
        defending: {type: boolean, default: false}
        side: {type: integer, min: 1, default: 1, about: The shooter's side of their own group.}
        enemies: {type: integer, min: 1, default: 1, about: The other side of it.}
        group: {type: integer, min: 1, default: 1, about: Figures in the target's group.}
        spare_friend: {type: boolean, default: false, about: Whether to try to miss one of them.}
        ballistic_armour: {type: integer, min: 0, default: 0}
        other_armour: {type: integer, min: 0, default: 0}
        target_ST: {type: integer, min: 1, default: 12}
        earlier_hits: {type: integer, min: 0, default: 0, about: The target's in earlier turns.}
        turn_hits: {type: integer, min: 0, default: 0, about: The target's so far in this turn.}
      formulas:
        - formula: flight = if gun == "Shotgun" then "Shotgun" else "Missile"
          source: Guns
          topic: range
        - formula: adjDX = DX + range_modifier(weapon=flight, zones=zones, reach=reach).modifier
          source: Guns
          topic: range
        - formula: adds = damage_adds
          source: Guns
        - formula: >-
            ballistic_stops = if ballistic_armour > 0 then max(0, ballistic_armour + AP) else 0
          source: Guns
          topic: armour piercing
          ruling: AP does nothing if no ballistic armour is worn.
        - formula: stops = ballistic_stops + other_armour
          source: Guns
          topic: armour
          ruling: Other armour stops what it always does.
        - formula: >-
            shot = attack(DX=adjDX, aim=aim, extra_aim_penalty=extra_aim_penalty, stunned=stunned,
            traumatised=traumatised, defending=defending, side=side, enemies=enemies,
            weapon="Other", extra_dice=damage_dice, extra_damage=adds, stops=stops,
            target_ST=target_ST, earlier_hits=earlier_hits, turn_hits=turn_hits)
          source: Guns
        - formula: hit = shot.hit
          source: Guns
        - formula: hits = shot.hits
          source: Guns
        - formula: jams_on = roll_result(dice=shot.dice, total=shot.attack_roll).fails_from
          source: Guns
          ruling: >-
            The text's totals are for three dice, and would ruin most aimed shots. On any number of
            dice, a gun jams on the lowest automatic failure and breaks above it.
        - formula: jammed = shot.attack_roll == jams_on
          source: Guns
        - formula: broken = shot.attack_roll > jams_on
          source: Guns
        - formula: state_after = state
          source: Guns
        - formula: >-
            spread = pellets(group=group, both_barrels=both_barrels, spare_friend=spare_friend,
            DX=adjDX, stunned=stunned, traumatised=traumatised)
          source: Guns
        - formula: >-
            struck = if hit and load == "Pellets" then spread.struck else [n for n in [1] if hit]
          source: Guns
          about: Who is hit, where 1 is the chosen target.
          ruling: One attack roll and one damage roll serve for all, each behind their own armour.
      modifiers:
        black powder:
          when: gun in ["Black powder pistol", "Musket"]
          effects: adjDX -2
          source: Guns
          ruling: This stays a DX modifier, and never becomes a die.
        Pellets: {effects: adds -1, source: Guns, topic: damage}
        jammed: {effects: state_after = "Jammed", source: Guns}
        broken: {effects: state_after = "Broken", source: Guns}
      constraints:
        working:
          require: state == "Ready"
          message: a jammed or broken gun does not fire
          source: Guns
        shotgun_only:
          require: gun == "Shotgun" or (load != "Pellets" and not both_barrels)
          message: only a shotgun fires pellets or both barrels
          source: Guns

    clear_jam:
      about: The state of a gun after some actions are spent on it.
      source: Guns
      topic: weapons
      inputs:
        state: {one_of: [Ready, Jammed, Broken], default: Jammed}
        actions: {type: integer, min: 0, default: 1}
      formulas:
        - formula: cleared = state == "Jammed" and actions >= 1
          source: Guns
          ruling: >-
            An assumption, since the text is silent. One action clears a jam, and none mends a
            broken gun.
        - formula: state_after = if cleared then "Ready" else state
          source: Guns

    pellets:
      about: >-
        Who in a group is struck by pellets. The chosen target is 1, and a friend to spare is 2.
      source: Guns
      topic: weapons
      inputs:
        group: {type: integer, min: 1}
        both_barrels: {type: boolean, default: false}
        spare_friend: {type: boolean, default: false}
        DX: {type: integer, default: 10}
        stunned: {type: boolean, default: false}
        traumatised: {type: boolean, default: false}
      formulas:
        - formula: spread_roll = d6
          source: Guns
        - formula: targets = min(group, spread_roll + count(both_barrels))
          source: Guns
          ruling: The die counts all targets, the first included, and nobody is struck twice.
        - formula: others = pick(targets - 1, [2..group])
          source: Guns
        - formula: attempt = success_roll(score=DX - 2, stunned=stunned, traumatised=traumatised)
          source: Guns
        - formula: spared = spare_friend and attempt.success
          source: Guns
          ruling: >-
            Trying to miss is a roll of its own. It saves one friend, and nobody is hit instead.
        - formula: >-
            struck = [n for n in [1..group] if n == 1 or (n in others and not (n == 2 and spared))]
          source: Guns

  notes:
    scarcity:
      about: The referee keeps modern guns rare and good ammunition rarer, and sets their figures.
      source: Guns
      topic: weapons

examples:
  - name: A 16 jams
    rule: gunshot
    inputs: {DX: 17, damage_dice: 2}
    given: {shot.attack_roll: 16}
    expect: {hit: false, jammed: true, broken: false, state_after: Jammed}
  - name: A jammed gun does not fire
    rule: gunshot
    inputs: {DX: 12, damage_dice: 2, state: Jammed}
    expect: {jams_on: 16}
    violations: [working]
  - {name: An action clears a jam, rule: clear_jam, expect: {state_after: Ready}}
  - {name: A jam stays by itself, rule: clear_jam, inputs: {actions: 0}, expect: {cleared: false}}
  - name: A broken gun stays broken
    rule: clear_jam
    inputs: {state: Broken, actions: 3}
    expect: {state_after: Broken}
  - name: A 17 or 18 breaks a musket
    rule: gunshot
    inputs: {DX: 12, damage_dice: 2, gun: Musket}
    expect: {adjDX: 10}
    odds:
      broken: {true: 4/216}
  - name: Pellets into the next zone
    rule: gunshot
    inputs: {DX: 14, damage_dice: 2, gun: Shotgun, load: Pellets, zones: 1}
    given: {shot.attack_roll: 10, shot.damage_roll: 7}
    expect: {adjDX: 10, hits: 6}
  - name: AP cannot take armour below 0
    rule: gunshot
    inputs: {DX: 12, damage_dice: 2, AP: -4, ballistic_armour: 3, other_armour: 1}
    expect: {stops: 1}
  - name: Both barrels into a crowd
    rule: pellets
    inputs: {group: 8, both_barrels: true, spare_friend: true, DX: 12}
    odds:
      targets: {1: 0, 7: 1/6}
      spared: {true: 1/2}
