add:
  rules:
    lucky_roll:
      label: Luck on a roll
      about: >-
        Luck spent on a roll to hit, or on any other roll against an attribute. First comes any
        reroll, whose total stands. Then the roll may be adjusted.
      source: Luck
      topic: luck
      show: [result, natural, spent]
      inputs:
        dice: {type: integer, min: 3, default: 3}
        rolled: {type: integer, about: What the dice showed.}
        target: {type: integer, default: 10}
        reroll:
          one_of: [Nothing, Failure, Success]
          default: Nothing
          about: Luck rolls the dice again if this is how they fell.
          section: Luck
        adjust:
          type: integer
          default: 0
          about: The most that Luck adds to the roll. A minus helps it, and a plus spoils it.
          section: Luck
      formulas:
        - formula: >-
            rerolled = reroll != "Nothing" and (reroll == "Success") == roll_result(...,
            total=rolled).success
          reads: the roll is a failure or a success, whichever is to be rerolled
        - {formula: 'reroll_cost = count(rerolled) * luck_uses["Reroll"].cost', hidden: true}
        - formula: >-
            natural = if rerolled then spend_luck(..., use="Reroll", pool=reroll_cost).natural else
            rolled
          label: Final dice
          reads: the new total if Rerolled, or else what was Rolled
        - {formula: "gap = target - natural + count(adjust > 0)", hidden: true}
        - {formula: 'gap_cost = abs(gap) * luck_uses["Adjust roll"].cost', hidden: true}
        - formula: >-
            turned = gap * adjust > 0 and abs(gap) <= abs(adjust) and roll_result(...,
            total=natural).success != spend_luck(..., use="Adjust roll", pool=gap_cost,
            rolled=natural, shift=gap).success
          reads: >-
            moving the Final dice by no more than Adjust would turn failure into success, or the
            reverse. An automatic result cannot be turned
        - formula: >-
            result = roll_result(..., total=natural, target=target - gap * count(turned)).result
          reads: what the Final dice mean; if Turned, a plain Success or Failure
        - formula: spent = reroll_cost + count(turned) * gap_cost
          label: Luck spent
          reads: the cost of the reroll, and of just as many adjustments as it took to turn the roll

    lucky_damage:
      label: Luck on damage
      about: Luck can reroll or adjust the damage dice of a hit, unless there are exactly two.
      source: Luck
      topic: luck
      show: [total, spent]
      inputs:
        dice: {type: integer, min: 0}
        rolled: {type: integer, about: What the dice showed.}
        reroll_damage: {type: boolean, default: false, about: With Luck., section: Luck}
        adjust_damage:
          {type: integer, default: 0, about: What Luck adds to the damage roll., section: Luck}
      formulas:
        - {formula: again = reroll_damage and dice > 0, hidden: true}
        - {formula: moved = adjust_damage != 0 and dice > 0, hidden: true}
        - formula: >-
            pool = count(again) * luck_uses["Reroll"].cost + abs(adjust_damage) *
            luck_uses["Adjust roll"].cost
          hidden: true
        - formula: natural = if again then spend_luck(..., use="Reroll").natural else rolled
          label: Final dice
          reads: the new total if the damage is rerolled, or else what was Rolled
        - formula: >-
            total = if moved then spend_luck(..., use="Adjust roll", rolled=natural,
            shift=adjust_damage).total else natural
          reads: Final dice + Adjust damage
        - formula: spent = if dice == 0 or dice == 2 then 0 else pool
          label: Luck spent
          reads: the cost of the reroll and of each adjustment

    success_roll:
      inputs:
        reroll: {one_of: [Nothing, Failure, Success], default: Nothing, section: Luck}
        adjust: {type: integer, default: 0, section: Luck}
      formulas:
        - formula: luck = lucky_roll(..., rolled=roll)
          reads: any Luck spent on the Roll
          source: Luck
        - formula: luck_spent = luck.spent
          reads: by "Luck on a roll"
          source: Luck
      modifiers:
        lucky:
          when: luck.rerolled or luck.turned
          reads: Luck rerolls or turns the roll
          effects: [result = luck.result, "success = results[luck.result].success"]
          source: Luck
          topic: luck

examples:
  - name: A second chance
    about: The 15 misses. One point rerolls it, and another takes the new 13 down to 12.
    rule: lucky_roll
    inputs: {rolled: 15, target: 12, reroll: Failure, adjust: -2}
    given: {natural: 13}
    expect: {result: Success, spent: 2}
  - name: Luck soaks the hit that would have stunned
    rule: attack
    inputs: {DX: 12, soak: 1}
    given: {attack_roll: 10, damage_roll: 5}
    expect: {hits: 4, soak_cost: 1, target.stunned: false}
