chapters:
  How to play:
    about: |
      Each player runs a character, and the referee runs everyone else. A d10 is a ten-sided die, and
      2d6+1 is two six-sided dice plus 1.

      To try something hard, add a stat, a skill and a d10, and reach the total that the referee
      sets. A 1 always fails. On a 10, roll again and add, as often as it comes up.
    contents: [rules.skill_check, tables.difficulties, notes.fumbles]
  Making a character:
    about: |
      Share the points that the referee allows among nine stats, then buy skills, pick a style of
      unarmed fighting if you want one, and choose gear with the referee. Last, work out the figures
      for combat. If the referee has no totals in mind, this book assumes 70 points for stats and 40
      for skills.
    contents: [rules.stat, rules.skill_cost, rules.character, rules.strength]
  Martial arts:
    about: |
      A style is bought as one skill, and gives a bonus with some of ten moves. Punch, kick and choke
      are attacks that do damage, and block and dodge are defences. For the other moves, both
      fighters roll as in melee, and the referee says what follows.
    contents: [rules.martial_art, rules.martial_move, tables.unarmed_moves]
  Gear:
    about: |
      A weapon names the skill that it is used with. Armour protects only the locations that it
      covers, so note what each of the six has.
    contents:
      - rules.weapon
      - tables.weapons
      - tables.ammunition
      - rules.garment
      - tables.armours
      - rules.cyberlimb
      - tables.limbs
      - rules.hit_zone
  Attacking:
    about: |
      Roll to hit: a gun against the range, a blow against the defender's own roll. Then find where
      it lands, work out the damage, and see what the wound does.
    contents: [rules.attack, tables.called_shots, rules.strike]
  Damage and wounds:
    about: |
      Armour takes its share of a hit first, and wears as it does so. What is left comes off the
      wound track, which runs from Light through Serious and Critical to seven levels of Mortal.
    contents: [rules.damage, rules.wounds]
  Running a fight:
    about: A fight goes in rounds, in which each fighter has one turn.
    contents: [rules.skirmish]
