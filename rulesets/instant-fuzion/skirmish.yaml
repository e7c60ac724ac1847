rules:
  skirmish:
    about: >-
      Two sides, Red and Blue, fight until one of them has nobody standing. Players choose their
      own actions and targets. What a fighter does when left alone is assumed, and so is the line
      that they stand on.
    source: [COMBAT, FIGHTS, TAKING DAMAGE]
    topic: fights
    reads:
      - >-
        In each Phase, everyone who is not out takes one turn, in the order of initiative. Those
        who tie act at once: resolve all their actions, and only then mark the results.
      - >-
        Pick a target. Left alone, a fighter takes the first foe on the list who is not out, and
        leaves desolid foes till last.
      - >-
        Pick an attack. Left alone, a fighter uses the one set for the side or on the sheet, but
        wastes no Flash on the blind. Failing that, of those that take Hits it is the one that
        promises most: the chance to hit, times the average roll less the defence.
      - >-
        If a hand-to-hand attack or Grab cannot reach, Move up first. If that is too far, Run
        instead. Fighters stand on a line, and use their fastest way of moving except swimming.
      - >-
        Resolve the attack. A Force Wall that is on protects its owner. Dodge, Grab, Sprint and
        Block count until the Phase ends, but a Block is spent on the first hand-to-hand attack.
      - >-
        Mark the damage and any blindness on the target. On open ground, move the target back by
        the knockback. Whoever has no Hits left is out, and loses any turn still to come.
      - If a side has nobody standing, the other wins. If neither has, nobody wins.
      - When the Phase ends, each blinded fighter has one Phase less of blindness to go.
      - >-
        When the Round ends, everyone recovers. That brings back those who were knocked out, unless
        they are dead or lost every Hit to killing attacks. After the last Round, nobody wins.
    inputs_from: attack
    inputs:
      red: {list_of: character, default: [Action Kid, Captain Ion], about: One side.}
      blue: {list_of: character, default: [Bison, The Torch], about: The other side.}
      rounds: {type: integer, min: 1, default: 10, about: Rounds before it is called a draw.}
      red_using: {type: text, default: "", about: An attack for all on Red's side who have it.}
      blue_using: {type: text, default: "", about: The same for Blue.}
      distance:
        {type: integer, min: 0, default: 0, unit: yards, about: How far apart the sides start.}
      open_ground: {type: boolean, default: false, about: Whether knockback drives fighters apart.}
      fatal: {type: boolean, default: false, about: Whether the referee rules that 0 Hits is death.}

      action: {one_of: actions, default: Attack, section: This turn only, about: The action taken.}
      target:
        type: integer
        min: 0
        default: 0
        section: This turn only
        about: The target's place on the other side's list, or 0 for the usual one.
      using: {type: text, default: "", section: This turn only, about: "A power, or Strength."}
      effects: {any_of: power_effects, section: This turn only, about: As in an attack.}
      made_for_throwing:
        {type: boolean, default: false, section: This turn only, about: As in an attack.}
      harder_by: {type: integer, default: 0, section: This turn only, about: As in an attack.}
      extra_dice: {type: integer, default: 0, section: This turn only, about: As in an attack.}

      round_number: {type: integer, min: 1, default: 1, hidden: true}
      phase: {type: integer, min: 1, default: 1, hidden: true, about: Counted within the Round.}
      fighters: {list_of: fighter, hidden: true, about: "How everyone stands, Red's side first."}
      held: {list_of: fighter, hidden: true, about: "During a tie, how they stood when it began."}
    formulas:
      # Whose turn it is. Choices read `before`, and results are marked on `now`.
      - formula: >-
          now = if length(fighters) > 0 then fighters else line_up(join(red, blue), length(red))
        hidden: true
      - {formula: "before = if length(held) == 0 then now else held", hidden: true}
      - formula: >-
          waiting = if all(any(f.side == s and not f.out for f in before) for s in ["Red", "Blue"])
          then [f for f in before if not f.out and not nth(now, f.number).acted] else []
        hidden: true
      - {formula: acts = length(waiting) > 0, hidden: true}
      - formula: actor = nth(sort(waiting, [f.place for f in waiting]), 1)
        hidden: true
        topic: initiative
      - formula: >-
          still_held = if count(f.place == actor.place for f in waiting) <= 1 then []
          else if length(held) > 0 then held
          else [with(f, normal_damage=0, killing_damage=0) for f in before]
        about: Someone else acts at this moment. No choice reads damage, so it is left out.
        hidden: true
        topic: initiative

      # What they do.
      - {formula: "foes = [f for f in before if f.side != actor.side and not f.out]", hidden: true}
      - formula: >-
          foe = nth(join([f for f in foes if f.listed == target],
          [f for f in foes if not f.desolid], foes), 1)
        hidden: true
        assumed: true
        source: Not in the document
        ruling: The text leaves targets to the players, so a side gangs up on one foe at a time.
      - {formula: "victim = nth(now, foe.number)", hidden: true}
      - {formula: "attacker = sheet_of(actor, ...)", hidden: true}
      - {formula: "defender = sheet_of(foe, ...)", hidden: true}
      - formula: best = if actor.ready_for == foe.number then actor.best else best_attack(...)
        hidden: true
      - formula: >-
          weapon = if using != "" then using
          else favourite(..., side_uses=if actor.side == "Red" then red_using else blue_using)
        hidden: true
      - {formula: "gap = max(0, distance - actor.advanced - foe.advanced)", hidden: true}
      - {formula: "plan = approach(attacker, gap, weapon, ...)", hidden: true}
      - {formula: attacker_action = plan.taken, hidden: true}
      - {formula: "attacks = acts and actions[attacker_action].attacks", hidden: true}
      - formula: defender_action = if foe.stance == "Block" then victim.stance else foe.stance
        about: A Block is spent at once, even during a tie.
        hidden: true
      - {formula: behind_wall = defender.wall_defense > 0, hidden: true}
      - {formula: normal_damage = victim.normal_damage, hidden: true}
      - {formula: killing_damage = victim.killing_damage, hidden: true}
      - formula: >-
          blow = attack(..., using=only(w for w in [weapon] if attacks), distance=gap - plan.yards)
        about: This turn's attack. A turn without one has no blow, and rolls no dice.
        hidden: true

      # What comes of it.
      - {formula: "doer = nth(now, actor.number)", hidden: true}
      - formula: >-
          moved = replace(now, actor.number, with(doer, acted=true, stance=attacker_action,
          advanced=doer.advanced + plan.yards, sized_up=foe.number, best=best))
        hidden: true
      - formula: >-
          after = if not acts then now else if not attacks then moved
          else replace(moved, foe.number, with(victim, out=blow.fells,
          normal_damage=blow.passing, killing_damage=blow.lasting,
          blinded=max(victim.blinded, blow.blinds), advanced=victim.advanced - blow.driven_back,
          stance=if blow.hand_to_hand and victim.stance == foe.stance == "Block" then "Attack"
          else victim.stance))
        hidden: true
      - {formula: tied = length(still_held) > 0, hidden: true}
      - formula: >-
          sides_up = [s for s in ["Red", "Blue"]
          if tied or any(f.side == s and not f.out for f in after)]
        hidden: true
      - formula: winner = if length(sides_up) == 1 then only(sides_up) else "Nobody"
        reads: the side that alone has someone standing, or else Nobody
      - {formula: over = length(sides_up) < 2, hidden: true}
      - {formula: "later = time_passes(after, tied or over, ...)", hidden: true}
      - formula: left_standing = [f.name for f in after if not f.out]
        reads: those who are not out
      # With two fighters every Phase has two turns, so `at_most` alone ends the last Round. Exact
      # odds can then treat all Rounds as one.
      - formula: counts_down = later.ends_round and length(red) + length(blue) > 2
        hidden: true

      # The telling.
      - formula: closing = if plan.yards > 0 then text("closes {plan.yards} yards and ") else ""
        hidden: true
      - formula: >-
          verb = if attacker_action == "Grab" then "grabs at"
          else if attacker_action == "Throw" then "throws at" else "attacks"
        hidden: true
      - formula: >-
          upshot = if blow.hit and nth(after, foe.number).out then text("; {foe.name} is out")
          else if blow.knockback > 0 then text("; knockback {blow.knockback}") else ""
        hidden: true
      - formula: >-
          deed = if attacks then text("{closing}{verb} {foe.name} with {weapon}, totals
          {blow.action_total} against {blow.target_number} and {blow.outcome}{upshot}")
          else if plan.yards > 0 then text("closes {plan.yards} yards on {foe.name}")
          else text("takes the action {attacker_action}")
        hidden: true
      - formula: >-
          story = join(if acts
          then text("Round {round_number}, Phase {phase}: {actor.name} {deed}.")
          else "There is nobody to fight.", later.news)
        hidden: true
    constraints:
      has_target:
        require: target == 0 or not acts or foe.listed == target
        reads: a chosen target is a foe who is not out
        message: "the other side has nobody standing at place {target}"
      has_attack:
        require: >-
          (red_using in ["", "Strength"] or any(p.name == red_using for c in red for p in c.powers))
          and (blue_using in ["", "Strength"]
          or any(p.name == blue_using for c in blue for p in c.powers))
        reads: someone on a side has the attack that is set for it
        message: nobody on that side has the attack that is set for it
    repeat:
      until: over or later.ends_round and rounds == 1
      at_most: rounds * PHASES_PER_ROUND * max(1, length(red) + length(blue))
      tell: story
      next:
        - fighters = later.rested
        - held = still_held
        - phase = if later.ends_round then 1 else phase + count(later.ends_phase)
        - round_number = round_number + count(later.ends_round)
        - rounds = max(1, rounds - count(counts_down))
        - action = "Attack"
        - target = 0
        - using = ""
        - effects = []
        - made_for_throwing = false
        - harder_by = 0
        - extra_dice = 0
    show: [winner, left_standing]
