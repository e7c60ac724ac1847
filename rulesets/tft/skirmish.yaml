tables:
  after_acting:
    label: Footing after an action
    source: Reactions to injury
    topic: fights
    assumed: true
    ruling: A fallen figure spends an action getting up.
    key_label: Before
    holds: {label: After}
    rows: {READY: READY, STUNNED: READY, PRONE: READY}
  deeds:
    source: Turn sequence
    topic: fights
    hidden: true
    holds: text
    rows: {Get up: gets up, Rearm: readies a weapon, Defend: defends, Advance: advances,
           Attack: attacks, Nothing: does nothing}
  verbs:
    source: Turn sequence
    topic: fights
    hidden: true
    holds: text
    rows: {Triple: hits triply, Double: hits doubly, Success: hits, Failure: misses,
           Drop: drops the weapon, Break: breaks the weapon}

rules:
  skirmish:
    about: Two sides fight until one has nobody left standing.
    source: Turn sequence
    topic: fights
    assumed: true
    ruling: >-
      The order of action, the choice of targets, who gets behind whom, the pace of closing and the
      spare weapons are all ours. Nobody spends time reloading, throws a weapon or casts a spell.
    reads:
      - >-
        Of the figures that are not out and have not acted in this turn, the one with the highest
        adjusted DX acts. Stun and trauma do not change the order. Settle a tie with a die.
      - >-
        A prone figure gets up. Otherwise, a figure whose weapon is not ready readies it. Either
        takes the whole action.
      - >-
        Otherwise a figure whose sheet says that it defends does so, and counts as defending
        whenever it is on its feet. While the sides are apart, one with no missiles advances.
      - >-
        Any other figure attacks the first enemy in the list who is not out, aiming as its sheet
        says. If its side has more figures left than the other, the first spare one in the list
        strikes from the side and the rest from the rear, once the sides have met.
      - >-
        Mark the defender's sheet, and on a Drop or a Break the attacker's weapon. The figure that
        acted is no longer stunned.
      - >-
        When all have acted, add each figure's hits this turn to its earlier hits. If the sides are
        apart, they come three megahexes closer. The next turn begins.
      - A side wins once all its enemies are out. If the last turn ends first, nobody wins.
    show: [winner, turns_fought, standing]
    inputs:
      red: {list_of: figure, default: [Swordsman, Archer]}
      blue: {list_of: figure, default: [Duellist, Brute]}
      turns: {type: integer, min: 1, default: 20, about: Before the fight is called off.}
      distance: {type: integer, min: 0, default: 0, about: Megahexes between the sides.}
      turn: {type: integer, min: 1, default: 1, hidden: true}
      acted: {list_of: integer, hidden: true, about: "The places of those who have, this turn."}
      clock: {type: integer, min: 0, default: 0, hidden: true, about: Turns that have run out.}
    formulas:
      # A figure is known by its place in `everyone`.
      - {formula: "everyone = join(red, blue)", hidden: true}
      - {formula: "places = [1..length(everyone)]", hidden: true}
      - {formula: "up = [n for n in places if not nth(everyone, n).out]", hidden: true}
      - {formula: "fighting = 0 < count(n <= length(red) for n in up) < length(up)", hidden: true}

      # Who acts
      - {formula: "waiting = without(up, acted)", hidden: true}
      - {formula: "acting = fighting and waiting != []", hidden: true}
      - {formula: "best_DX = max(nth(everyone, n).adjDX for n in waiting)", hidden: true}
      - {formula: "tied = [n for n in waiting if nth(everyone, n).adjDX == best_DX]", hidden: true}
      - {formula: tie_roll = if length(tied) > 1 then d(length(tied)) else 1, hidden: true}
      - {formula: "who = nth(tied, tie_roll)", hidden: true}
      - {formula: "actor = nth(everyone, who)", hidden: true}
      - formula: friends = [n for n in up if (n <= length(red)) == (who <= length(red))]
        hidden: true
      - {formula: "foes = without(up, friends)", hidden: true}

      # What they do
      - {formula: apart = distance > 0, hidden: true}
      - {formula: "in_reach = not apart or weapons[actor.weapon].missile", hidden: true}
      - formula: >-
          action = if not acting then "Nothing" else if actor.footing >= PRONE then "Get up" else if
          actor.weapon_state != "Ready" then "Rearm" else if actor.defends then "Defend" else if
          in_reach then "Attack" else "Advance"
        hidden: true
      # With no attack there is no target, and so no blow is rolled.
      - {formula: 'target = nth([n for n in foes if action == "Attack"], 1)', hidden: true}
      - {formula: "defender = nth(everyone, target)", hidden: true}
      - {formula: aim = actor.aims_at, hidden: true}
      - {formula: defending = defender.defends and defender.footing < PRONE, hidden: true}
      - {formula: "spare = if apart then 0 else place(who, friends) - length(foes)", hidden: true}
      - formula: facing = if spare < 1 then "Front" else if spare == 1 then "Side" else "Rear"
        hidden: true
      # Hits that nobody can add to are filed at once, so that exact odds meet fewer states.
      - {formula: "last_of_turn = without(waiting, [who, target]) == []", hidden: true}
      - {formula: "blow = figure_attack(..., attacker=actor)", hidden: true}

      # What it leaves
      - formula: >-
          actor_after = if after_acting[actor.footing] == actor.footing then actor else with(actor,
          footing=after_acting[actor.footing])
        hidden: true
      - formula: after = if acting then replace(everyone, who, actor_after) else everyone
        hidden: true
      - {formula: "done = if acting then sort(join(acted, who)) else acted", hidden: true}
      - {formula: "left = [n for n in places if not nth(after, n).out]", hidden: true}
      - {formula: "turn_ends = without(left, done) == []", hidden: true}
      - formula: filed = [if turn_ends and f.turn_hits > 0 then end_turn(f) else f for f in after]
        hidden: true
      - {formula: reds_left = count(n <= length(red) for n in left), hidden: true}
      - {formula: decided = reds_left == 0 or reds_left == length(left), hidden: true}
      - {formula: time_up = turn_ends and clock + 1 >= turns, hidden: true}
      - {formula: over = decided or time_up, hidden: true}
      - formula: >-
          winner = if left == [] or not decided then "Nobody" else if reds_left > 0 then "Red" else
          "Blue"
        reads: the side that alone has figures left, or else Nobody
      - {formula: turns_fought = turn, reads: the number of the last turn}
      - formula: standing = [text("{nth(names, n)} with ST {nth(after, n).ST_left}") for n in left]
        reads: the figures that are not out

      # The story
      - formula: >-
          tags = [if n <= length(red) then text("Red {n}") else text("Blue {n - length(red)}") for n
          in places]
        hidden: true
      - formula: >-
          names = [if f.name == "" then nth(tags, n) else if count(g.name == f.name for g in
          everyone) > 1 then text("{f.name} ({nth(tags, n)})") else f.name for n in places for f in
          [nth(everyone, n)]]
        hidden: true
      - {formula: "deed = deeds[action]", hidden: true}
      - formula: >-
          story = [if acting then text("Turn {turn}: {nth(names, who)} {deed}.")
          else "Nobody acts."]
        hidden: true
    modifiers:
      attack:
        when: action == "Attack"
        effects:
          - after = replace(after, target, blow.after)
          - >-
            deed = text("attacks {nth(names, target)}, rolls {blow.rolled} against {blow.needed} and
            {verbs[blow.result]}")
        hidden: true
      hit:
        when: action == "Attack" and blow.hit
        effects: deed = text("{deed} for {blow.hits} ({blow.defender_state})")
        hidden: true
      fumble:
        when: action == "Attack" and blow.mishap != "None"
        effects: actor_after = disarm(actor_after, blow.mishap)
        hidden: true
      rearm:
        when: action == "Rearm"
        effects: actor_after = with(actor_after, weapon_state="Ready")
        hidden: true
    repeat:
      tell: story
      until: over
      # One against one, a turn is always two passes. So `at_most` keeps the time and the clock
      # stands still, which lets exact odds meet the same states in every turn.
      at_most: >-
        if length(red) + length(blue) > 2 then turns * (length(red) + length(blue)) ^ 2 else
        max(1, 2 * (turns - turn + 1) - length(acted))
      next:
        - red = [nth(filed, n) for n in places if n <= length(red)]
        - blue = [nth(filed, n) for n in places if n > length(red)]
        - acted = if turn_ends then [] else done
        - turn = turn + count(turn_ends)
        - clock = clock + count(turn_ends and length(places) > 2)
        - distance = max(0, distance - 3 * count(turn_ends))

examples:
  - name: A short fight
    about: >-
      The Swordsman has the highest adjusted DX, and attacks the only enemy. He rolls 11, and then
      12 for damage, which is all the ST that the Raider has.
    rule: skirmish
    inputs: {red: [Swordsman, Brute], blue: [{name: Raider, ST: 12, DX: 11, weapon: Broadsword}]}
    given: {blow.swing.attack_roll: 11, blow.swing.damage_roll: 12}
    expect: {winner: Red, turns_fought: 1}
