change:
  chapters:
    Making a character:
      about: |
        Everything is bought with character points (CP): stats, improvement points (IP) for skills,
        and eurobucks (eb). The referee says how many you have. The sample characters fit within 80.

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
        - rules.break_restraints
    Gear:
      about: |
        A weapon names the skill that it is used with. Armour protects only the locations that it
        covers, so note what each of the six has.

        A gun fires its usual round unless you load another. AP is armour piercing. HV, EAP, SLAP and
        Rail are faster piercing rounds. HE is high explosive, HEAT is its anti-tank form, and HEDP
        its dual-purpose form. This book assumes that rounds cost nothing, that the referee says
        which you can get, and that a blast strikes only its target.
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
        its damage up or down by stages, so that nothing needs to be multiplied. One hit point is
        called a pip.
      contents:
        - scales.rating
        - scales.protection
        - rules.weapon_rating
        - rules.armour_rating
        - rules.hit_rating
        - rules.multiple
