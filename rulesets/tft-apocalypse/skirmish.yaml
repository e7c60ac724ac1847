change:
  rules:
    skirmish:
      ruling: >-
        The order of action, the choice of targets, the pace of closing and the way that Luck is
        spent are all ours. Nobody spends time reloading, throws a weapon or uses a power.
      reads:
        - >-
          Of the figures that are not INCAP and have not acted in this turn, the one with the
          highest adjusted DX acts. Stun and trauma do not change the order. Settle a tie with a
          die.
        - >-
          A shocked figure loses its action, and is then only prone. A prone one gets up. Otherwise,
          one whose weapon is not ready or whose gun is jammed sees to that. Each takes the action.
        - >-
          Otherwise, if the figure is deadly or the fight is to the death, it strikes a Killing Blow
          at an enemy that it has felled, once the sides have met. If morale is tested, each of the
          dead figure's friends then rolls for it at once.
        - >-
          Otherwise a figure whose sheet says that it defends does so, and counts as defending
          whenever it is on its feet. One with no weapon that reaches the enemy advances.
        - >-
          Any other figure attacks the first enemy in the list who is not INCAP, aiming as its sheet
          says, and with its gun if that reaches. Once the sides have met, everyone is in one
          InContact group: count both sides for outnumbering. Pellets can then strike anyone else in
          it, and the shooter tries to miss the first friend in the list.
        - >-
          A side spends Luck as soon as it can. It rerolls a miss, and if it has another point it
          adjusts by 1 where that makes a hit. It soaks one hit of each attack aimed at it. Against
          a deadly enemy it keeps back enough to survive one Killing Blow, and whoever is saved is
          not struck again.
        - >-
          Mark the defender's sheet, and any mishap to the attacker's weapon. The figure that acted
          is no longer stunned.
        - >-
          When all have acted, add each figure's hits this turn to its earlier hits. If the sides
          are apart, they come one zone closer. The next turn begins.
        - >-
          A side wins once all its enemies are INCAP or dead. It strikes any Killing Blows that are
          due, revives its own fallen and captures the rest. If the last turn ends first, nobody
          wins.
      show: [winner, turns_fought, standing, fallen]
      inputs:
        distance: {type: integer, min: 0, default: 0, obsolete: true}
      formulas:
        - {formula: spare = 0, obsolete: true}
        - apart = zones > 0
        - in_reach = inherited or use_gun
      repeat:
        tell: story
        until: over
        at_most: >-
          if length(red) + length(blue) > 2 then turns * (length(red) + length(blue)) ^ 2 else
          max(1, 2 * (turns - turn + 1) - length(acted))
        next:
          - red = [nth(filed, n) for n in places if n <= length(red)]
          - blue = [nth(filed, n) for n in places if n > length(red)]
          - acted = if turn_ends then [] else done
          - turn = turn + count(turn_ends)
          - clock = clock + count(turn_ends and length(places) > 2)
          - zones = max(0, zones - count(turn_ends))
          - red_luck = max(0, red_luck - (if red_acts then own_spent else foes_spent))
          - blue_luck = max(0, blue_luck - (if red_acts then foes_spent else own_spent))
          - felled = felled_after
          - shaken = shaken_after

add:
  tables:
    after_acting:
      rows: {SHOCKED: PRONE}
    deeds:
      rows: {Reel: is in shock and loses an action, Wait: stands by, Killing Blow: kills,
             Morale: keeps heart}
    verbs:
      rows: {Jam: jams the gun}

  rules:
    stray_pellets:
      source: Guns
      topic: weapons
      hidden: true
      inputs: {shooter: figure, victim: figure, damage: integer}
      formulas:
        - >-
          stops = gunshot(DX=0, damage_dice=0, AP=guns[shooter.gun].AP,
          ballistic_armour=victim.ballistic_armour, other_armour=victim.stops).stops
        - after = wound(victim, max(0, damage - stops))
      returns: after

    skirmish:
      inputs:
        zones: {type: integer, min: 0, default: 0, about: Between the sides at the start.}
        to_the_death: {type: boolean, default: false}
        test_morale: {type: boolean, default: false, about: At each Killing Blow.}
        red_luck: {type: integer, min: 0, default: 0, about: Its pool of Good Luck.}
        blue_luck: {type: integer, min: 0, default: 0, about: Its pool of Bad Luck.}
        count_size:
          {type: boolean, default: false, label: Count SIZE, about: As in an attack., assumed: true}
        felled:
          {list_of: {list_of: integer}, hidden: true, about: The places of each killer and victim.}
        shaken: {list_of: integer, hidden: true, about: The places of those who must roll morale.}
      formulas:
        # Numbers and guns
        - formula: >-
            heads = [if f.out or f.footing >= PRONE then 0 else if count_size then f.SIZE else 1 for
            f in everyone]
          hidden: true
        - {formula: "side = 1 + sum(nth(heads, n) for n in friends if n != who)", hidden: true}
        - formula: >-
            enemies = max(1, sum(if n == target then min(1, nth(heads, n)) else nth(heads, n) for n
            in foes))
          hidden: true
        - formula: use_gun = actor.gun != "None" and zones <= guns[actor.gun].reach
          hidden: true
        - formula: >-
            crowd = if apart or actor.load != "Pellets" then [target] else join(target,
            without(friends, [who]), without(foes, [target]))
          hidden: true
        - {formula: group = length(crowd), hidden: true}
        - {formula: spare_friend = group > 1 and length(friends) > 1, hidden: true}
        - {formula: "strays = [nth(crowd, n) for n in blow.also_struck]", hidden: true}

        # Luck
        - {formula: red_acts = acting and who <= length(red), hidden: true}
        - {formula: 'last_point = luck_uses["Survive killing blow"].cost', hidden: true}
        - {formula: own_luck = if red_acts then red_luck else blue_luck, hidden: true}
        - {formula: foes_luck = if red_acts then blue_luck else red_luck, hidden: true}
        - formula: >-
            own_spare = own_luck - last_point * count(any(to_the_death, [nth(everyone, n).deadly for
            n in foes])) - luck_uses["Reroll"].cost
          hidden: true
        - formula: >-
            foes_spare = foes_luck - last_point * count(any(to_the_death, [nth(everyone, n).deadly
            for n in friends]))
          hidden: true
        - {formula: reroll = if own_spare >= 0 then "Failure" else "Nothing", hidden: true}
        - {formula: 'adjust = -count(own_spare >= luck_uses["Adjust roll"].cost)', hidden: true}
        - {formula: 'soak = count(foes_spare >= luck_uses["Soak wound"].cost)', hidden: true}
        - {formula: own_spent = if action == "Attack" then blow.luck_spent else 0, hidden: true}
        - {formula: foes_spent = if action == "Attack" then blow.soak_cost else 0, hidden: true}

        # Killing Blows and morale
        - {formula: "due = [pair for pair in felled if nth(pair, 1) == who]", hidden: true}
        - {formula: "victim = nth(nth(due, 1), 2)", hidden: true}
        - {formula: saved = foes_luck >= last_point, hidden: true}
        - formula: >-
            killed = due != [] and fate(..., deadly_foe=actor.deadly, killing_blow=true,
            luck=saved).dead
          hidden: true
        - {formula: felled_after = felled, hidden: true}
        - {formula: "shaken_after = [n for n in shaken if n != who]", hidden: true}
        - formula: >-
            nerve = morale(IQ=nth(everyone, nth(shaken, 1)).IQ,
            traumatised=injury_of(actor).traumatised)
          hidden: true
        - formula: >-
            fallen = [if decided and left != [] then text("{nth(names, n)}: {fate(f.killed,
            killing_blow=f.killed, side_wins=(n <= length(red)) == (reds_left > 0)).outcome}") else
            text("{nth(names, n)}: {status_of(f)}") for n in without(places, left) for f in
            [nth(after, n)]]
          reads: the rest, each with its "Fate"
          source: DEATH vs INCAP
      modifiers:
        shock:
          when: action == "Get up" and actor.footing == SHOCKED
          effects: action = "Reel"
          hidden: true
        still jammed:
          when: action == "Rearm" and actor.weapon_state == "Jammed" and not clear_jam().cleared
          effects: actor_after = with(actor_after, weapon_state="Jammed")
          hidden: true
        pellets:
          when: action == "Attack" and strays != []
          effects:
            - >-
              after = [if n in strays then stray_pellets(actor, nth(after, n), blow.damage) else
              nth(after, n) for n in places]
            - >-
              story = join(story, [text("Pellets strike {nth(names, n)} too ({status_of(nth(after,
              n))}).") for n in strays])
          hidden: true
        own luck:
          when: action == "Attack" and own_spent > 0
          effects: deed = text("{deed}, spending {own_spent} Luck")
          hidden: true
        soaked:
          when: action == "Attack" and foes_spent > 0
          effects: deed = text("{deed}, after a soak with {foes_spent} Luck")
          hidden: true
        deadly:
          when: action == "Attack" and (to_the_death or actor.deadly)
          effects: felled_after = join(felled_after, [[who, n] for n in foes if n not in left])
          hidden: true
        unfinished:
          when: any(nth(pair, 1) in up for pair in felled)
          effects: fighting = true
          hidden: true
        no enemy:
          when: action in ["Attack", "Defend", "Advance"] and foes == []
          effects: action = "Wait"
          hidden: true
        finishing:
          when: action in ["Attack", "Defend", "Wait"] and due != [] and not apart
          effects: action = "Killing Blow"
          hidden: true
          source: DEATH vs INCAP
        blow struck:
          when: action == "Killing Blow"
          effects:
            - after = replace(after, victim, with(nth(after, victim), killed=killed))
            - felled_after = without(felled_after, [[who, victim]])
            - foes_spent = last_point * count(saved)
            - shaken_after = if killed and test_morale then foes else []
            - >-
              deed = if killed then text("strikes a Killing Blow, and {nth(names, victim)} dies")
              else text("strikes a Killing Blow, but Luck saves {nth(names, victim)}")
          hidden: true
          source: DEATH vs INCAP
        more to do:
          when: any(nth(pair, 1) in left for pair in felled_after) and not time_up
          effects: over = false
          hidden: true
        # A morale roll has a pass of its own, which does not use up the figure's action.
        morale first:
          when: shaken != []
          effects: ["waiting = [nth(shaken, 1)]", action = "Morale", done = acted]
          hidden: true
        morale to come: {when: "shaken_after != []", effects: turn_ends = false, hidden: true}
        morale roll:
          when: action == "Morale"
          effects:
            - actor_after = wound(actor, nerve.hits)
            - >-
              deed = text("rolls {nerve.attempt.roll} for morale and takes {nerve.hits}
              ({status_of(actor_after)})")
          hidden: true

examples:
  - name: A short fight
    about: >-
      The Swordsman has the highest adjusted DX, and attacks the only enemy. Two against one makes
      his DX 14. He rolls 13, and then 12 for damage, which is all the ST that the Raider has.
    rule: skirmish
    inputs: {red: [Swordsman, Brute], blue: [{name: Raider, ST: 12, DX: 11, weapon: Broadsword}]}
    given: {blow.swing.attack_roll: 13, blow.swing.damage_roll: 12}
    expect: {winner: Red, turns_fought: 1}
