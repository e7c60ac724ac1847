change:
  chapters:
    Making a character:
      about: |
        Everything is bought with character points (CP): stats, improvement points (IP) for skills,
        and money. The referee says how many you have. The sample characters fit within 80.

        Choose nine stats. Buy skills, and a style of unarmed fighting if you want one. Pick a past.
        Buy money, and spend it in the Gear chapter. Last, work out the figures for combat.

        Low skills are cheap, and nearly everyone should have these ten: Grooming, Wardrobe,
        Persuasion, Seduction, Athletics, Mathematics, Language, General Knowledge, Perception and
        Awareness.
      contents:
        - rules.stat
        - rules.skill_cost
        - rules.life_event
        - rules.character
        - notes.concepts
        - rules.strength
        - tables.strength_damage
        - notes.other_scales
        - rules.break_restraints
    Gear:
      about: |
        A weapon names the skill that it is used with. Armour protects only the locations that it
        covers, so note what each of the six has.

        A gun fires its usual round unless you load another. Rounds cost nothing, but the referee
        says which you can get. AP is armour piercing. HV, EAP, SLAP and Rail are faster piercing
        rounds. HE is high explosive, HEAT is its anti-tank form, and HEDP its dual-purpose form. A
        blast strikes only its target, unless the referee says more.
      contents:
        - rules.weapon
        - tables.weapons
        - tables.ammunition
        - notes.exotic_rounds
        - rules.garment
        - tables.armours
        - rules.cyberlimb
        - tables.limbs
        - tables.limb_prices
        - rules.chassis
        - tables.chassis_kinds
        - rules.hit_zone
        - rules.encumbrance
        - rules.outfit
    Attacking:
      about: |
        Roll to hit: a gun against the range, a blow against the defender's own roll. Then find where
        it lands. No dice are rolled for damage: the better the hit, the more it does. Last, the
        defender saves against being stunned, and against bleeding.
      contents: [rules.attack, tables.called_shots, notes.coverage, rules.strike]
    Damage and wounds:
      about: |
        Armour takes its share of a hit first, and wears as it does so. What is left comes off the
        wound track, which runs from Light through Serious and Critical to seven levels of Mortal.
        Stun pips fill the same track as real ones.
      contents: [rules.damage, rules.wounds, rules.bleeding, notes.bruises]
    Running a fight:
      about: |
        A fight goes in rounds, in which each fighter has one turn. A fighter who is bleeding
        suffers blood loss at the very start of each of their turns, before any save or attack.
      contents: [rules.skirmish]

add:
  chapters:
    The Rating:
      before: Making a character
      about: |
        Weapons, armour and wounds are all measured in one unit, the rating. A weapon has a weapon
        rating (WR), and armour an armour rating (AR). Whatever makes a hit better or worse moves
        its damage up or down by stages, so that nothing needs to be multiplied.
      contents:
        - notes.aims
        - scales.rating
        - scales.protection
        - rules.weapon_rating
        - rules.armour_rating
        - rules.hit_rating
        - rules.multiple
  notes:
    aims:
      about: >-
        The author reworks character creation and the strength chart, and trades multiplying and
        dividing for ratings. All else stays as published.
      source: [WHY, THE CHANGES]
      topic: task resolution
    concepts:
      about: >-
        Choose a look and a past instead of rolling them, and buy the cheap skills that the role
        calls for. The referee says which checks a missing organ affects, and prices cyberware that
        raises or replaces a stat.
      source: [CHARACTER GENERATION, GORY OPTION]
      topic: character building
    other_scales:
      about: Fuzion's strength scale would serve as well. Only mecha lift more than the chart.
      source: STRENGTH CHART
      topic: stats
    exotic_rounds:
      about: Uranium cores, flechettes and blasts under water have no figures. The referee decides.
      source: [HEAVY WEAPONS, BLEEDERS]
      topic: weapons
    coverage:
      about: >-
        The referee says what each part of a location is and what covers it, neckpieces included,
        and how a full helmet goes down in company.
      source: [CINEMATIC DETAIL, BLEEDERS, THE RATING, DAMAGE RANDOMIZER]
      topic: hit location
      ruling: The author names a fourth location die and an older damage die, but defines neither.
    bruises:
      about: >-
        The referee may let blunt wounds heal sooner and more cleanly, and may let heavy stun damage
        turn blunt or lethal. The author gives no figures.
      source: CALLED SHOTS
      topic: recovery
