change:
  chapters:
    Making a figure:
      about: |
        A character is called a figure, and has three attributes. Strength (ST) is how much harm it
        can take, fuels its powers, and decides which weapons it can lift. Dexterity (DX) is its
        chance to hit. Intelligence (IQ) is its wits and its nerve. There are no classes.

        First choose your Mods, which are lasting advantages and disadvantages. Some advantages are
        free; the rest cost attribute points, and disadvantages give points back. Share out the
        attribute points, then choose a weapon, armour and a shield. Gear costs no points, but
        armour makes you clumsy and slow. Ask the referee before you take a gun.
      contents: [rules.figure, tables.weapons, tables.armours, tables.shields, rules.creature,
                 notes.mod_list, rules.new_mod, notes.classless]
    Attacking:
      about: |
        Read the attacker's DX and weapon and the defender's armour off their sheets. Roll to hit
        against DX. If you hit, roll the weapon's damage and take off what the armour stops. What is
        left are hits, and each hit costs the defender a point of ST.

        The field is divided into zones, and figures who are close enough to trade blows form an
        InContact group. Numbers in the group and zones of range change your DX. Aiming adds dice.
      contents: [rules.figure_attack, rules.attack, tables.aimed_rolls, tables.aims,
                 tables.aimed_effects, notes.other_marks, rules.outnumbering, rules.range_modifier]
    Injury:
      about: |
        Keep two counts: the hits that a figure has taken in this turn, and those of earlier turns.
        Many hits in one turn stun or shock it. Both counts together wear away its ST.

        A figure with no ST left is INCAP: it lies unconscious where it fell. Wounds never kill.
        Only a Killing Blow does, and only in a fight that everyone knew to be deadly.
      contents: [rules.injury, rules.wound, rules.disarm, rules.fate, rules.morale, notes.captivity]

remove:
  - chapters.Spells

add:
  chapters:
    Guns:
      before: Injury
      about: |
        A shot is an attack with a missile weapon, with a few changes: a gun can jam or break, black
        powder is clumsy, pellets spread, and armour piercing (AP) alters ballistic armour.

        A jammed gun must be cleared before it fires again. A broken gun is gone for good, and its
        owner must spend an action to ready a weapon.
      contents: [tables.guns, notes.scarcity, rules.gunshot, rules.pellets, rules.clear_jam]
    Psionics:
      about: |
        Anyone can use psionic powers, which are the spells of the published game. A power is a roll
        against DX, and is paid for in ST. That loss is called fatigue, and counts just as hits do.
        You pay before you roll, so a costly power can spoil its own roll. A battery is a gem that
        holds ST for you to spend in place of your own.
      contents: [rules.casting, rules.figure_casting, rules.spell_tokens, rules.battery,
                 rules.battery_use, rules.bonded_item]
    Zones and obstacles:
      about: |
        Figures move from zone to zone, and within a zone they close on each other freely. An
        obstacle, such as a wall of fire, gets in the way by its size. You may roll DX to get round
        it, or run through it and suffer whatever it does.
      contents: [notes.zones, rules.obstacle, rules.boundary]
    Luck:
      about: |
        The players share a pool of Good Luck, and the referee holds Bad Luck to use against them.
        Both buy the same things. Whatever Good Luck you leave unspent comes back next time as Bad.
      contents: [rules.luck_pools, rules.luck_exchange, tables.luck_uses, tables.next_word,
                 rules.lucky_roll, rules.lucky_damage, notes.story_luck]
