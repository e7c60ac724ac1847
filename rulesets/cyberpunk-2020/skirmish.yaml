rules:
  skirmish:
    about: Two sides fight until one has nobody standing. The stunned do not count as standing.
    source: Skirmish
    topic: fights
    assumed: true
    ruling: >-
      The order of a turn, ties, targets, running and the end of the fight are made up. Initiative
      and the saves follow the published game as far as it is known. Nobody runs out of ammunition,
      takes cover or gives first aid.
    reads:
      - >-
        Each round, everyone who is not out rolls a d10 and adds Action REF. They take turns from
        the highest total down. One coin toss a round says which side goes first in ties; within a
        side, the one listed first does.
      - A fighter who is mortally wounded starts their turn with a death save, and dies if it fails.
      - >-
        A stunned fighter spends the turn on a stun save. If it succeeds, they stand again, and
        attack from their next turn on.
      - >-
        Anyone else attacks the first enemy listed who is standing, with the first weapon on their
        sheet, or else unarmed. Without a gun in hand, they do so only once 3 × Pace metres for
        each earlier round would cover the distance.
      - >-
        Write the hit points, wear, SDP and condition on the defender's sheet at once. Wounds lower
        Action REF and Defence from then on. The crippled and the dead take no more turns.
      - A side wins as soon as no enemy is standing. If the rounds run out first, nobody wins.
    show: [winner, round_number, still_standing]
    inputs:
      red: {list_of: character, default: [Old Veteran, Razor]}
      blue: {list_of: character, default: [Young Prodigy, Bob]}
      range: {one_of: ranges, default: Close, about: For every gun.}
      distance:
        {type: integer, min: 0, default: 0, unit: metres, about: How far hand fighters must run.}
      rounds: {type: integer, min: 1, default: 20, about: The most that are fought.}
      round_number: {type: integer, min: 1, default: 1, label: Round, about: The round in play.}
      waiting:
        list_of: {type: integer, min: 1}
        about: Who has yet to act in this round, by place in red and then blue.
        hidden: true
    formulas:
      - formula: >-
          winner = if red_stands == blue_stands then "Nobody" else if red_stands then "Red" else "Blue"
        reads: the only side that has someone standing, or else Nobody
      - formula: >-
          still_standing = [nth(names, n) for n in places
          if (if n <= reds then nth(red_after, n) else nth(blue_after, n - reds)).standing]
        reads: everyone who is neither stunned nor out

      # Whose turn it is. The initiative dice count only in the first pass of a round.
      - {formula: "everyone = join(red, blue)", hidden: true}
      - {formula: reds = length(red), hidden: true}
      - {formula: "places = [1..length(everyone)]", hidden: true}
      - formula: "live = any(f.standing for f in red) and any(f.standing for f in blue)"
        hidden: true
      - {formula: "red_initiative = [d10 for f in red if waiting == []]", hidden: true}
      - {formula: "blue_initiative = [d10 for f in blue if waiting == []]", hidden: true}
      - {formula: "tie_roll = if waiting == [] then d2 else 1", about: 1 is Red., hidden: true}
      - formula: >-
          order = if waiting != [] then waiting else sort(places,
          [-nth(join(red_initiative, blue_initiative), n) - nth(everyone, n).action_REF
          for n in places],
          [count((n <= reds) != (tie_roll == 1)) for n in places])
        hidden: true
        topic: initiative
      - {formula: "queue = [n for n in order if not nth(everyone, n).out]", hidden: true}
      - {formula: "turn = nth(queue, 1)", hidden: true}

      # The turn.
      - {formula: "fighter = nth(everyone, turn)", hidden: true}
      - {formula: death_roll = d10, hidden: true}
      - formula: dies = fighter.wound.dead or death_roll > fighter.wound.death_target
        hidden: true
        topic: death
      - {formula: recovery_roll = d10, hidden: true}
      - formula: recovers = fighter.condition == "Stunned" and recovery_roll <= fighter.stun_save
        hidden: true
        topic: recovery
      - formula: >-
          in_reach = 3 * fighter.pace * (round_number - 1) >= distance
          or (length(fighter.weapons) > 0 and nth(fighter.weapons, 1).using == "Gun")
        hidden: true
        topic: movement
      - {formula: attacks = live and not dies and fighter.standing and in_reach, hidden: true}
      - formula: >-
          target = nth([n for n in places if nth(everyone, n).standing
          and (n <= reds) != (turn <= reds)], 1)
        hidden: true
      - formula: "blow = attack(..., attacker=fighter, defender=nth(everyone, target))"
        hidden: true

      # What it leaves.
      - formula: >-
          fighter_after = if dies then with(fighter, condition="Dead")
          else if recovers then with(fighter, condition="Ready") else fighter
        hidden: true
      - formula: >-
          red_after = if live and turn <= reds then replace(red, turn, fighter_after)
          else if attacks then replace(red, target, blow.after) else red
        hidden: true
      - formula: >-
          blue_after = if live and turn > reds then replace(blue, turn - reds, fighter_after)
          else if attacks then replace(blue, target - reds, blow.after) else blue
        hidden: true
      - {formula: red_stands = any(f.standing for f in red_after), hidden: true}
      - {formula: blue_stands = any(f.standing for f in blue_after), hidden: true}
      - formula: >-
          rest = [n for n in queue if n != turn and not (attacks and n == target and blow.after.out)]
        hidden: true

      # The telling.
      - formula: >-
          tags = join([text("Red {n}") for n in [1..reds]],
          [text("Blue {n}") for n in [1..length(blue)]])
        hidden: true
      - formula: >-
          names = [if name == "" then nth(tags, n)
          else if count(f.name == name for f in everyone) > 1 then text("{name} ({nth(tags, n)})")
          else name for n in places for name in [nth(everyone, n).name]]
        hidden: true
      - formula: >-
          deed = if fighter.wound.dead then "dies"
          else if dies then text("fails a death save with {death_roll} and dies")
          else if recovers then text("rolls {recovery_roll} and recovers")
          else if not fighter.standing then text("rolls {recovery_roll} and stays stunned")
          else if not attacks then "runs closer"
          else text("attacks {nth(names, target)}
          ({if blow.using in unarmed_moves then blow.using else blow.held.name}),
          {blow.margin + blow.needed} against {blow.needed}, and {outcome}")
        hidden: true
      - formula: >-
          outcome = if not blow.hit then (if blow.attack_roll == 1 then "fumbles" else "misses")
          else if blow.hit_points == 0 then text("hits the {blow.location} for no damage")
          else if blow.structure then text("hits the {blow.location} for {blow.hit_points} SDP; {fate}")
          else text("hits the {blow.location} for {blow.hit_points} ({blow.state}); {fate}")
        hidden: true
      - formula: >-
          fate = text("{nth(names, target)} {if blow.condition == 'Ready' then 'fights on'
          else if blow.condition == 'Stunned' then 'is stunned'
          else if blow.condition == 'Dead' then 'is killed' else 'is crippled'}")
        hidden: true
      - formula: >-
          story = if live then text("Round {round_number}: {nth(names, turn)} {deed}.")
          else "There is no fight: a side has nobody standing."
        hidden: true
    repeat:
      tell: story
      until: not (red_stands and blue_stands) or rest == [] and round_number >= rounds
      next:
        - red = red_after
        - blue = blue_after
        - waiting = rest
        - round_number = round_number + count(rest == [])

examples:
  - name: Over in one turn
    about: >-
      The Old Veteran has initiative 7 + 8 = 15, and Razor 8 + 2 = 10. His shot strikes her torso for
      21, of which 6 is left after her Kevlar, the AP round's halving and her BTM. That is Serious,
      so she needs 5 or less to save, and rolls 9.
    rule: skirmish
    inputs: {red: [Old Veteran], blue: [Razor]}
    given:
      red_initiative: [8]
      blue_initiative: [2]
      blow.attack_roll: 6
      blow.location_roll: 3
      blow.damage_roll: 21
      blow.stun_roll: 9
    expect: {winner: Red}
