add:
  tables:
    luck_uses:
      about: The cost of each use, and whether a roll of 2d6 is closed to it.
      source: Luck
      topic: luck
      rows:
        Reroll: {cost: 1, not_on_2d6: true}
        Adjust roll: {cost: 1, not_on_2d6: true}
        Soak wound: {cost: 1, not_on_2d6: false}
        Play extra card: {cost: 1, not_on_2d6: false}
        Swap card: {cost: 1, not_on_2d6: false}
        Reroll treasure: {cost: 1, not_on_2d6: false}
        Establish relationship: {cost: 1, not_on_2d6: false}
        Incite passion: {cost: 1, not_on_2d6: false}
        Change word: {cost: 1, not_on_2d6: false}
        Draw card: {cost: 1, not_on_2d6: false}
        Survive killing blow: {cost: 1, not_on_2d6: false}
    next_word:
      about: What a word of quantity on an adventure card becomes.
      source: Luck
      topic: luck
      ruling: A point moves the word one step, and only upwards.
      rows: {one: few, few: some, some: many, many: all, all: all}

  rules:
    luck_pools:
      about: Good and Bad Luck at the start of play.
      source: Luck
      topic: luck
      inputs:
        players: {type: integer, min: 0}
        good_left: {type: integer, min: 0, default: 0, about: Unspent last time.}
        bad_left: {type: integer, min: 0, default: 0, about: Unspent last time.}
        good_granted: {type: integer, min: 0, default: 0, about: From Mods and events.}
        bad_granted: {type: integer, min: 0, default: 0, about: From Mods and events.}
      formulas:
        - formula: good = players + good_granted
          source: Luck
        - formula: bad = good_left + bad_left + bad_granted
          source: Luck

    luck_exchange:
      about: Buying Good Luck with Bad.
      source: Luck
      topic: luck
      ruling: >-
        The referee gains two points for each one bought. The text is looser about when in one place
        than in another, and the stricter is followed.
      inputs:
        good: {type: integer, min: 0, default: 0}
        bad: {type: integer, min: 0, default: 0}
        wanted: {type: integer, min: 1, default: 1}
      formulas:
        - formula: bought = if good == 0 then wanted else 0
          source: Luck
        - formula: good_after = good + bought
          source: Luck
        - formula: bad_after = bad + 2 * bought
          source: Luck
      constraints:
        pool_empty:
          require: bought == wanted
          message: Good Luck can be bought only when there is none
          source: Luck

    spend_luck:
      about: One use of Good or Bad Luck. A use that breaks a limit costs and changes nothing.
      source: Luck
      topic: luck
      inputs:
        use: {one_of: luck_uses}
        pool: {type: integer, min: 0, default: 1, about: Points in the spender's pool.}
        dice: {type: integer, min: 1, default: 3, about: Of the roll to be changed.}
        sides: {type: integer, min: 2, default: 6}
        rolled: {type: integer, default: 10, about: What those dice showed.}
        target: {type: integer, default: 10, about: What they were rolled against.}
        shift: {type: integer, default: -1, about: How far to adjust the roll.}
        hits: {type: integer, min: 0, default: 1, about: Taken by the wounded figure.}
        wounded: {one_of: [Self, Follower, Other], default: Self}
        cards: {type: integer, min: 0, default: 1, about: Adventure cards in hand.}
        word: {one_of: next_word, default: one}
        killing_blow: {type: boolean, default: true, about: Whether there is one to survive.}
      formulas:
        - formula: cost = luck_uses[use].cost * (if use == "Adjust roll" then abs(shift) else 1)
          source: Luck
          ruling: Adjustments add up, at a point each.
        - formula: exempt_roll = luck_uses[use].not_on_2d6 and dice == 2 and sides == 6
          source: Luck
          ruling: Any roll of 2d6 is exempt, whatever it is for. Treasure has a use of its own.
        - formula: no_wound = use == "Soak wound" and (hits == 0 or wounded == "Other")
          source: Luck
        - formula: no_card = use in ["Play extra card", "Swap card", "Change word"] and cards == 0
          source: Luck
        - formula: no_word = use == "Change word" and word == "all"
          source: Luck
        - formula: no_blow = use == "Survive killing blow" and not killing_blow
          source: Luck
        - formula: >-
            allowed = cost <= pool and not any(exempt_roll, no_wound, no_card, no_word, no_blow)
          source: Luck
        - formula: pool_left = if allowed then pool - cost else pool
          source: Luck
        - formula: natural = rolled
          source: Luck
        - formula: total = natural
          source: Luck
        - formula: attribute_roll = dice >= 3 and sides == 6
          source: Luck
        - formula: eased_target = target + natural - total
          source: Luck
        - formula: >-
            success = if attribute_roll then roll_result(dice=dice, total=natural,
            target=eased_target).success else total <= target
          source: Luck
          ruling: Automatic results go by what the dice show, not by the adjusted total.
        - formula: hits_after = hits
          source: Luck
        - formula: cards_drawn = 0
          source: Luck
        - formula: cards_after = cards + cards_drawn
          source: Luck
        - formula: word_after = word
          source: Luck
        - formula: gained = "Nothing"
          source: Luck
      modifiers:
        Reroll: {when: allowed, effects: natural = dice d(sides), source: Luck}
        Adjust roll: {when: allowed, effects: total + shift, source: Luck}
        Soak wound: {when: allowed, effects: hits_after -1, source: Luck, ruling: A wound is a hit.}
        Play extra card:
          {when: allowed, effects: [cards_after -1, gained = "Extra play"], source: Luck}
        Swap card: {when: allowed, effects: [cards_after -1, cards_drawn +1], source: Luck}
        Reroll treasure: {when: allowed, effects: natural = dice d(sides), source: Luck}
        Establish relationship: {when: allowed, effects: gained = "Relationship", source: Luck}
        Incite passion: {when: allowed, effects: gained = "Passion", source: Luck}
        Change word: {when: allowed, effects: "word_after = next_word[word]", source: Luck}
        Draw card: {when: allowed, effects: cards_drawn +1, source: Luck}
        Survive killing blow: {when: allowed, effects: gained = "Only unconscious", source: Luck}
      constraints:
        affordable: {require: cost <= pool, message: "it costs {cost} Luck", source: Luck}
        not_on_2d6: {require: not exempt_roll, message: Luck cannot change 2d6, source: Luck}
        own_wound:
          require: not no_wound
          message: Luck soaks only a wound of one's own or of a follower
          source: Luck
        has_card: {require: not no_card, message: there is no card in hand, source: Luck}
        word_can_grow: {require: not no_word, message: no word goes beyond all, source: Luck}
        blow_struck: {require: not no_blow, message: no Killing Blow was struck, source: Luck}

  notes:
    story_luck:
      about: >-
        The referee defines adventure cards, Passions and relationships, judges changes to other
        words on a card, and awards Luck. The players settle who may draw on their pool.
      source: Luck
      topic: luck

examples:
  - name: Unspent Luck turns bad
    rule: luck_pools
    inputs: {players: 4, good_left: 2, bad_left: 1}
    expect: {good: 4, bad: 3}
  - {name: Two for one, rule: luck_exchange, expect: {good_after: 1, bad_after: 2}}
  - name: A point turns a near miss
    rule: spend_luck
    inputs: {use: Adjust roll, rolled: 11}
    expect: {cost: 1, total: 10, success: true, pool_left: 0}
  - name: It does not undo a 16
    rule: spend_luck
    inputs: {use: Adjust roll, rolled: 16, target: 15}
    expect: {total: 15, success: false}
  - name: Two dice stand
    rule: spend_luck
    inputs: {use: Reroll, dice: 2, rolled: 7}
    expect: {total: 7, pool_left: 1}
    violations: [not_on_2d6]
  - name: Some becomes many
    rule: spend_luck
    inputs: {use: Change word, word: some}
    expect: {word_after: many}
