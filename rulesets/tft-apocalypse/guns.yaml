add:
  tables:
    guns:
      about: The author's table is missing. Use these until the referee gives you better.
      source: Our stand-in guns
      topic: weapons
      assumed: true
      ruling: Every figure here is ours. Damage must be in six-sided dice.
      key_label: Gun
      columns: {damage: dice, reach: {label: Reach in zones}}
      rows:
        None: {AP: 0, reach: 0}
        Black powder pistol: {kind: Black powder pistol, damage: 1d6+2, AP: 1, reach: 1}
        Musket: {kind: Musket, damage: 2d6+2, AP: 0, reach: 3}
        Shotgun: {kind: Shotgun, damage: 2d6+1, AP: 2, reach: 2}
        Modern pistol: {kind: Modern, damage: 2d6, AP: 0, reach: 2}
        Modern rifle: {kind: Modern, damage: 3d6, AP: -2, reach: 4}

  rules:
    gunshot:
      about: One shot from a gun, whose figures come from its row or from the referee.
      source: Guns
      topic: weapons
      show: [hit, hits, state_after, struck]
      inputs:
        DX: {type: integer, about: The shooter's DX after armour and shield.}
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
        side: {type: integer, min: 1, default: 1, about: As in an attack.}
        enemies: {type: integer, min: 1, default: 1, about: As in an attack.}
        group: {type: integer, min: 1, default: 1, about: Figures in the target's group.}
        spare_friend: {type: boolean, default: false, about: Whether to try to miss one of them.}
        ballistic_armour: {type: integer, min: 0, default: 0}
        other_armour: {type: integer, min: 0, default: 0}
        target_ST: {type: integer, min: 1, default: 12}
        earlier_hits: {type: integer, min: 0, default: 0, about: The target's in earlier turns.}
        turn_hits: {type: integer, min: 0, default: 0, label: Hits this turn, about: The target's.}
        reroll: {one_of: [Nothing, Failure, Success], default: Nothing, section: Luck}
        adjust: {type: integer, default: 0, section: Luck}
        reroll_damage: {type: boolean, default: false, section: Luck}
        adjust_damage: {type: integer, default: 0, section: Luck}
        soak:
          {type: integer, min: 0, default: 0, about: The most hits that Luck soaks., section: Luck}
      formulas:
        - {formula: flight = if gun == "Shotgun" then "Shotgun" else "Missile", hidden: true}
        - formula: adjDX = DX + range_modifier(..., weapon=flight).modifier
          label: DX to hit
          reads: DX + the Modifier of "Range", for a shotgun or else for a missile
          topic: range
        - adds = damage_adds
        - formula: >-
            ballistic_stops = if ballistic_armour > 0 then max(0, ballistic_armour + AP) else 0
          reads: Ballistic armour + AP, but at least 0; with no such armour, 0
          topic: armour piercing
          ruling: AP does nothing if no ballistic armour is worn.
        - formula: stops = ballistic_stops + other_armour
          label: Hits stopped
          topic: armour
          ruling: Other armour stops what it always does.
        - formula: >-
            shot = attack(..., DX=adjDX, weapon="Other", extra_dice=damage_dice, extra_damage=adds,
            zones=0, reach=99, side=if zones == 0 then side else 1)
          reads: >-
            "The attack", from that DX to hit, for Damage dice d6 + Adds, against those Hits
            stopped. Range is not counted again
        - {formula: fires = state == "Ready", hidden: true}
        - {formula: hit = fires and shot.hit, reads: the Shot hits}
        - {formula: hits = if fires then shot.hits else 0, reads: those of the Shot}
        - formula: jams_on = roll_result(dice=shot.dice, total=shot.attack_roll).fails_from
          reads: the lowest total that always fails on the Shot's dice, which is 16 on three
          ruling: >-
            The text's totals are for three dice, and would ruin most aimed shots. On any number of
            dice, a gun jams on the lowest automatic failure and breaks above it.
        - formula: jammed = fires and shot.luck.natural == jams_on
          reads: the Attack roll, after any reroll, equals Jams on
        - formula: broken = fires and shot.luck.natural > jams_on
          reads: it is higher than that. A gun is never dropped
        - state_after = state
        - {formula: "spread = pellets(..., DX=adjDX)", hidden: true}
        - formula: >-
            struck = if hit and load == "Pellets" then spread.struck else [n for n in [1] if hit]
          reads: on a hit, the target, and with pellets everyone whom "Pellets" picks
          about: One damage roll serves for all, each behind their own armour.
          ruling: Nothing is rolled again for the other targets.
      modifiers:
        black powder:
          when: gun in ["Black powder pistol", "Musket"]
          reads: the gun is a black powder pistol or a musket
          effects: adjDX -2
          ruling: This stays a DX modifier, and never becomes a die.
        Pellets: {effects: adds -1, topic: damage}
        jammed: state_after = "Jammed"
        broken: state_after = "Broken"
      constraints:
        working:
          require: state == "Ready"
          message: a jammed or broken gun does not fire
        shotgun_only:
          require: gun == "Shotgun" or (load != "Pellets" and not both_barrels)
          reads: only a shotgun fires pellets or both barrels
          message: only a shotgun fires pellets or both barrels

    clear_jam:
      label: Clearing a jam
      about: The state of a gun after some actions are spent on it.
      source: Guns
      assumed: true
      topic: weapons
      show: [state_after]
      inputs:
        state: {one_of: [Ready, Jammed, Broken], default: Jammed}
        actions: {type: integer, min: 0, default: 1}
      formulas:
        - formula: cleared = state == "Jammed" and actions >= 1
          ruling: The text is silent. One action clears a jam, and none mends a broken gun.
        - state_after = if cleared then "Ready" else state

    pellets:
      about: >-
        Who in a group is struck by pellets. The chosen target is 1, and a friend to spare is 2.
      source: Guns
      topic: weapons
      show: [struck]
      inputs:
        group: {type: integer, min: 1}
        both_barrels: {type: boolean, default: false}
        spare_friend: {type: boolean, default: false}
        DX: {type: integer, default: 10}
        stunned: {type: boolean, default: false}
        traumatised: {type: boolean, default: false}
      formulas:
        - spread_roll = d6
        - formula: targets = min(group, spread_roll + count(both_barrels))
          reads: the Spread roll, plus 1 for both barrels, but no more than the Group
          ruling: The die counts all targets, the first included, and nobody is struck twice.
        - formula: others = pick(targets - 1, [2..group])
          reads: Targets − 1 of the rest of the group, drawn at random
        - formula: attempt = success_roll(..., score=DX - 2)
          reads: a "Success roll" against DX − 2
        - formula: spared = spare_friend and attempt.success
          ruling: >-
            Trying to miss is a roll of its own. It saves one friend, and nobody is hit instead.
        - formula: >-
            struck = [n for n in [1..group] if n == 1 or (n in others and not (n == 2 and spared))]
          reads: the chosen target and the Others, less the friend if Spared

  notes:
    scarcity:
      about: The referee keeps modern guns rare and good ammunition rarer, and sets their figures.
      source: Guns
      topic: weapons

examples:
  - name: The Ranger fires into the next zone
    about: >-
      Black powder and a zone of range take her DX of 13 down to 9, and she rolls 8. The musket's
      two dice show 7, and it adds 2. The Brute has no armour, and 9 hits shock him.
    rule: figure_attack
    inputs: {attacker: Ranger, defender: Brute, zones: 1}
    given: {swing.attack_roll: 8, swing.damage_roll: 7}
    expect: {needed: 9, hits: 9, defender_state: "Shocked, ST 5 of 14"}
  - name: A 16 jams
    rule: gunshot
    inputs: {DX: 17, damage_dice: 2}
    given: {shot.attack_roll: 16}
    expect: {hit: false, jammed: true, broken: false, state_after: Jammed}
  - name: A jammed gun does not fire
    hidden: true
    rule: gunshot
    inputs: {DX: 12, damage_dice: 2, state: Jammed}
    expect: {jams_on: 16, hit: false, state_after: Jammed}
    violations: [working]
  - {name: An action clears a jam, hidden: true,
     rule: clear_jam, expect: {state_after: Ready}}
  - {name: A jam stays by itself, hidden: true,
     rule: clear_jam, inputs: {actions: 0}, expect: {cleared: false}}
  - name: A broken gun stays broken
    hidden: true
    rule: clear_jam
    inputs: {state: Broken, actions: 3}
    expect: {state_after: Broken}
  - name: A 17 or 18 breaks a musket
    hidden: true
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
    hidden: true
    rule: pellets
    inputs: {group: 8, both_barrels: true, spare_friend: true, DX: 12}
    odds:
      targets: {1: 0, 7: 1/6}
      spared: {true: 1/2}
