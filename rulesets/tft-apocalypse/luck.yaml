add:
  tables:
    luck_uses:
      label: Spending Luck
      about: Good and Bad Luck buy the same things, each from its own pool.
      source: Luck
      topic: luck
      ruling: >-
        Any roll of 2d6 is exempt, whatever it is for, but treasure has a use of its own. Adjustments
        add up, and automatic results go by what the dice show. A wound is a hit.
      key_label: Use
      columns: {does: {type: text, label: What it does}}
      rows:
        Reroll: {cost: 1, not_on_2d6: true, does: Rolls the dice again}
        Adjust roll: {cost: 1, not_on_2d6: true, does: Moves a total up or down by 1}
        Soak wound: {cost: 1, not_on_2d6: false, does: Cancels a hit on you or your follower}
        Play extra card: {cost: 1, not_on_2d6: false, does: Plays one more adventure card}
        Swap card: {cost: 1, not_on_2d6: false, does: Trades a card in hand for a new one}
        Reroll treasure: {cost: 1, not_on_2d6: false, does: Rolls for treasure again}
        Establish relationship: {cost: 1, not_on_2d6: false, does: Makes a tie with someone}
        Incite passion: {cost: 1, not_on_2d6: false, does: Rouses a Passion}
        Change word: {cost: 1, not_on_2d6: false, does: Moves a word on a card to the next word}
        Draw card: {cost: 1, not_on_2d6: false, does: Adds an adventure card to your hand}
        Survive killing blow: {cost: 1, not_on_2d6: false, does: Leaves the victim unconscious}
    next_word:
      about: What a word of quantity on an adventure card becomes.
      source: Luck
      topic: luck
      ruling: A point moves the word one step, and only upwards.
      key_label: Word
      holds: {label: Becomes}
      rows: {one: few, few: some, some: many, many: all, all: all}

  rules:
    luck_pools:
      about: Good and Bad Luck at the start of play.
      source: Luck
      topic: luck
      show: [good, bad]
      inputs:
        players: {type: integer, min: 0}
        good_left: {type: integer, min: 0, default: 0, about: Unspent last time.}
        bad_left: {type: integer, min: 0, default: 0, about: Unspent last time.}
        good_granted: {type: integer, min: 0, default: 0, about: From Mods and events.}
        bad_granted: {type: integer, min: 0, default: 0, about: From Mods and events.}
      formulas:
        - good = players + good_granted
        - bad = good_left + bad_left + bad_granted

    luck_exchange:
      about: Buying Good Luck with Bad.
      source: Luck
      topic: luck
      ruling: >-
        The referee gains two points for each one bought. The text is looser about when in one place
        than in another, and the stricter is followed.
      show: [good_after, bad_after]
      inputs:
        good: {type: integer, min: 0, default: 0}
        bad: {type: integer, min: 0, default: 0}
        wanted: {type: integer, min: 1, default: 1}
      formulas:
        - bought = if good == 0 then wanted else 0
        - good_after = good + bought
        - bad_after = bad + 2 * bought
      constraints:
        pool_empty:
          require: bought == wanted
          reads: Good Luck can be bought only when there is none
          message: Good Luck can be bought only when there is none

    spend_luck:
      hidden: true
      about: One use of Good or Bad Luck. A use that breaks a limit costs and changes nothing.
      source: Luck
      topic: luck
      show: [allowed, cost, pool_left]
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
          reads: from the table of uses; to adjust a roll, that much for each point of Shift
          ruling: Adjustments add up, at a point each.
        - formula: exempt_roll = luck_uses[use].not_on_2d6 and dice == 2 and sides == 6
          reads: the roll is 2d6, and the table closes such a roll to this Use
          ruling: Any roll of 2d6 is exempt, whatever it is for. Treasure has a use of its own.
        - formula: no_wound = use == "Soak wound" and (hits == 0 or wounded == "Other")
          hidden: true
        - formula: no_card = use in ["Play extra card", "Swap card", "Change word"] and cards == 0
          hidden: true
        - {formula: no_word = use == "Change word" and word == "all", hidden: true}
        - {formula: no_blow = use == "Survive killing blow" and not killing_blow, hidden: true}
        - formula: >-
            allowed = cost <= pool and not any(exempt_roll, no_wound, no_card, no_word, no_blow)
          reads: none of the limits below is broken
        - pool_left = if allowed then pool - cost else pool
        - natural = rolled
        - total = natural
        - {formula: attribute_roll = dice >= 3 and sides == 6, hidden: true}
        - {formula: eased_target = target + natural - total, hidden: true}
        - formula: >-
            success = if attribute_roll then roll_result(dice=dice, total=natural,
            target=eased_target).success else total <= target
          reads: the Total is at most the Target, unless the Natural roll is an automatic result
          ruling: Automatic results go by what the dice show, not by the adjusted total.
        - hits_after = hits
        - cards_drawn = 0
        - cards_after = cards + cards_drawn
        - word_after = word
        - gained = "Nothing"
      modifiers:
        Reroll: {when: allowed, effects: natural = dice d(sides)}
        Adjust roll: {when: allowed, effects: total + shift}
        Soak wound: {when: allowed, effects: hits_after -1, ruling: A wound is a hit.}
        Play extra card:
          {when: allowed, effects: [cards_after -1, gained = "Extra play"]}
        Swap card: {when: allowed, effects: [cards_after -1, cards_drawn +1]}
        Reroll treasure: {when: allowed, effects: natural = dice d(sides)}
        Establish relationship: {when: allowed, effects: gained = "Relationship"}
        Incite passion: {when: allowed, effects: gained = "Passion"}
        Change word: {when: allowed, effects: "word_after = next_word[word]"}
        Draw card: {when: allowed, effects: cards_drawn +1}
        Survive killing blow: {when: allowed, effects: gained = "Only unconscious"}
      constraints:
        affordable: {require: cost <= pool, message: "it costs {cost} Luck"}
        not_on_2d6:
          require: not exempt_roll
          reads: it must not be an Exempt roll
          message: Luck cannot change 2d6
        own_wound:
          require: not no_wound
          reads: a soak needs a wound of one's own or of a follower
          message: Luck soaks only a wound of one's own or of a follower
        has_card:
          require: not no_card
          reads: to play, swap or change a card you must hold one
          message: there is no card in hand
        word_can_grow:
          require: not no_word
          reads: no word goes beyond all
          message: no word goes beyond all
        blow_struck:
          require: not no_blow
          reads: a Killing Blow can be survived only when one is struck
          message: no Killing Blow was struck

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
