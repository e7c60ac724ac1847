# The bookkeeping of a skirmish. It carries a small record for each fighter, and not the whole
# sheet, which keeps samples quick and lets exact odds merge equal states.

rules:
  fighter:
    about: How one character stands in a skirmish.
    source: COMBAT
    topic: fights
    hidden: true
    inputs:
      name: text
      number: {type: integer, about: "Counted through Red's list, then Blue's."}
      side: {one_of: [Red, Blue]}
      listed: {type: integer, about: Counted within the side.}
      place: {type: integer, about: In the order of action. Those who tie share a place.}
      desolid: {type: boolean, default: false}
      normal_damage: {type: integer, min: 0, default: 0}
      killing_damage: {type: integer, min: 0, default: 0}
      out: {type: boolean, default: false}
      blinded: {type: integer, min: 0, default: 0}
      acted: {type: boolean, default: false}
      stance: {one_of: actions, default: Attack, about: The action taken in this Phase.}
      advanced: {type: integer, default: 0, about: Yards gained towards the other side.}
      sized_up: {type: integer, default: 0, about: The number of the last target.}
      best: {type: text, default: "", about: The best attack against that target.}
    formulas:
      - waits = not out and not acted
      - ready_for = if best == "" then 0 else sized_up

  line_up:
    about: Everyone at the start of the fight.
    source: COMBAT
    topic: initiative
    hidden: true
    inputs: {sheets: {list_of: character}, reds: integer}
    formulas:
      - numbers = [1..length(sheets)]
      - sides = [if n <= reds then "Red" else "Blue" for n in numbers]
      - >-
        later = [if first == "Red" then b else a for a in numbers for b in [a + 1..length(sheets)]
        for first in [initiative(nth(sheets, a), nth(sheets, b)).first] if first != "Both"]
      - >-
        fighters = [fighter(
        if c.name == "" then text("{side} {listed}")
        else if count(d.name == c.name for d in sheets) == 1 then c.name
        else text("{c.name} ({side} {listed})"),
        number, side, listed, 1 + count(n == number for n in later),
        "Desolidification" in c.traits, c.normal_damage, c.killing_damage, wounds(c).out, c.blinded)
        for number in numbers for c in [nth(sheets, number)] for side in [nth(sides, number)]
        for listed in [if number <= reds then number else number - reds]]
    returns: fighters

  sheet_of:
    about: A character's sheet without the damage, which the fighter's record keeps.
    source: TAKING DAMAGE
    topic: wounds
    hidden: true
    inputs: {fighter: fighter, red: {list_of: character}, blue: {list_of: character}}
    formulas:
      - character = nth(if fighter.side == "Red" then red else blue, fighter.listed)
      - >-
        sheet = if character.normal_damage + character.killing_damage == 0
        and character.blinded == fighter.blinded then character
        else with(character, normal_damage=0, killing_damage=0, blinded=fighter.blinded)
    returns: sheet

  recovered:
    about: A fighter after the end of a Round. Ordinary damage comes back first.
    source: COMBAT
    topic: recovery
    hidden: true
    inputs: {character: character, fighter: fighter, fatal: boolean}
    formulas:
      - state = wounds(character, fighter.normal_damage, fighter.killing_damage, fatal)
      - lost = max(0, ceil(character.Hits - state.hits_next_round))
      - lasting = min(lost, fighter.killing_damage)
      - >-
        result = with(fighter, normal_damage=lost - lasting, killing_damage=lasting,
        out=wounds(character, lost - lasting, lasting).out)
    returns: result

  time_passes:
    about: Whether a turn ends the Phase or the Round, and everyone as the next turn finds them.
    source: COMBAT
    topic: recovery
    hidden: true
    inputs:
      fighters: {list_of: fighter}
      stopped: {type: boolean, about: "Whether a tie is unfinished, or the fight is over."}
      phase: {type: integer, min: 1}
      fatal: boolean
      red: {list_of: character}
      blue: {list_of: character}
    formulas:
      - ends_phase = not stopped and not any(f.waits for f in fighters)
      - ends_round = ends_phase and combat_time(phase).ends_round
      - >-
        healed = if not ends_round then fighters
        else [recovered(sheet_of(f, ...), f, fatal) for f in fighters]
      - >-
        rested = if not ends_phase then fighters
        else [with(f, acted=false, stance="Attack", blinded=max(0, f.blinded - 1)) for f in healed]
      - >-
        news = if not ends_round then []
        else [if f.out then text("{f.name} comes round.")
        else text("{f.name} recovers {f.normal_damage - g.normal_damage} Hits.")
        for f in fighters for g in [nth(healed, f.number)]
        if not g.out and g.normal_damage < f.normal_damage]
