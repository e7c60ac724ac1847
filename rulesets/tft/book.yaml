chapters:
  Making a figure:
    about: |
      A character is called a figure, and has three attributes. Strength (ST) is how much harm it
      can take, and decides which weapons it can lift. Dexterity (DX) is its chance to hit.
      Intelligence (IQ) is its wits and its nerve.

      Share out the attribute points, then choose a weapon, armour and a shield. Gear costs no
      points, but armour makes you clumsy and slow.
    contents: [rules.figure, tables.weapons, tables.armours, tables.shields]
  Rolling the dice:
    about: |
      All dice have six sides. To try something, roll some dice and add them up. You succeed if the
      total is no more than your attribute, so low rolls are good, and each extra die makes the
      task harder. The lowest and highest totals settle the roll whatever the attribute.
    contents: [rules.success_roll, rules.condition, rules.roll_result]
  Attacking:
    about: |
      Read the attacker's DX and weapon and the defender's armour off their sheets. Roll to hit
      against DX. If you hit, roll the weapon's damage and take off what the armour stops. What is
      left are hits, and each hit costs the defender a point of ST.
    contents: [rules.figure_attack, rules.attack, rules.range_modifier, notes.other_marks]
  Injury:
    about: |
      Keep two counts: the hits that a figure has taken in this turn, and those of earlier turns.
      Many hits in one turn stun it or knock it down. Both counts together wear away its ST.
    contents: [rules.injury, rules.wound, rules.disarm]
  Fights:
    about: |
      A fight is played in turns. In each turn, every figure that is not out takes one action. A
      figure is out once it is incapacitated, or knocked out by a hit on the head.
    contents: [rules.skirmish]
  Spells:
    about: |
      A spell is a roll against DX, and is paid for in ST. That loss is called fatigue, and counts
      just as hits do. The spells themselves and their costs are in the published game.
    contents: [rules.casting, rules.figure_casting]
