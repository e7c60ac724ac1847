chapters:
  Making a character:
    about: |
      This is a game of superheroes. One player is the referee, and each of the others plays a
      character. All dice are six-sided: 3d6 means the total of three of them.

      To make a character, share one budget of points between the four stats and your powers, and a
      second budget between the six skills. A level of a stat or a skill costs one point, and every
      stat needs at least one. Powers are in the next chapter. Choose a complication, work out the
      rest of the sheet, and check the Rule of X, which keeps heroes a match for each other.

      Ordinary people have stats from 1 to 4. Very few people are above 7, and only the superhuman
      are above 10. Unless a power changes your size, Physical with size is just your Physical, and
      Evasion with size is just your Evasion.
    contents:
      - constants.POINT_BUDGET
      - constants.SKILL_BUDGET
      - constants.X_LIMIT
      - rules.character
      - notes.specialities
      - notes.complications
      - tables.stat_bands
  Powers:
    about: |
      A power is anything beyond ordinary ability, from a sword to a pair of wings. Its points come
      from the same budget as your stats.

      In the Attack, Mental and Adjustment areas, each point is a die, and effects add or remove
      dice. In the Defense and Movement areas, each point buys so much Defense or so many yards a
      Phase. In the Body area, most effects have a fixed cost, and points beyond it are a rating.

      One purchase does one thing at a time. To have two things at once, such as Armor and Mental
      Defense, buy each by itself. A Body power is at work on its owner while it is on, unless it
      has Affects Others: then it works only on the one that it is lent to.
    contents:
      - rules.power
      - tables.power_areas
      - tables.breadths
      - tables.power_effects
      - tables.power_levels
      - rules.size
      - notes.special_effects
      - notes.referee_powers
  Using skills:
    about: |
      When the outcome of a task is in doubt, the referee names a difficulty. Add a stat, a skill
      and the dice. If you reach the Target Number, you succeed.
    contents: [rules.skill_check, tables.difficulties, tables.skills, rules.task, rules.power_stunt]
  Taking turns:
    about: |
      A fight is played in Phases, and a few Phases make a Round. In each Phase everyone has one
      turn, and takes one action in it.

      Attack strikes with strength or a power. Grab takes hold of someone or something, and Throw
      hurls them; both are rolled as attacks. Block tries to stop one hand-to-hand attack, and Dodge
      makes you harder to hit; both help only after you have taken them, until the Phase ends. Move
      and Get Up leave time for one more action. Run and Sprint go further, and take the whole turn;
      a Sprint, like a Grab, leaves you easier to hit. Other Action is anything else that the
      referee allows.
    contents:
      - constants.PHASE_SECONDS
      - constants.PHASES_PER_ROUND
      - rules.initiative
      - tables.first_to_act
      - rules.turn
      - tables.actions
      - notes.open_actions
  Attacking:
    about: |
      Every attack goes the same way, whether it is a punch, a bullet or a thought. Anyone can
      attack with Strength, which is their own Physical. Anything else is a power on the sheet.
    contents: [rules.attack, constants.TARGET_BASE, constants.ARM_REACH]
  Getting hurt:
    about: |
      Damage comes off your Hits. With none left you are out: knocked senseless, or dead if the
      referee says so. Heroes shake off bruises quickly, but not bullet holes.
    contents: [rules.wounds]
  A whole fight:
    about: This chapter puts turns, attacks and recovery together, for any number of fighters.
    contents: [rules.skirmish]

notes:
  specialities:
    about: >-
      Name a field for Body and for Mind, such as pilot or spy. It opens up expert tasks and bars
      no others; any penalty outside it is the referee's call.
    source: SKILLS
    topic: skills
  complications:
    about: >-
      A complication may be a gadget, few uses, an enemy, a mental quirk or a weakness, and may be
      tied to a power. It costs nothing and earns nothing. The referee decides what it does.
    source: LIMITATION/COMPLICATION
    topic: character building
  special_effects:
    about: >-
      A power's name says what it is in the story, and the referee holds it to that. Adjustment,
      Body and Defense powers mostly have a single use. A pool can be gadgets or spells.
    source: [POWERS, FINAL NOTES]
    topic: powers
  referee_powers:
    label: Powers that the referee runs
    about: >-
      There are no figures for Regeneration, Mind Control, Illusions or Telepathy, for how much
      or how long Adjustment powers work, for Darkness and Entangle, or for ranges and the size of
      areas and explosions. The referee supplies them. For an area or an explosion, resolve the
      attack against each character that the referee puts inside it.
    source: POWER AREAS
    topic: powers
  open_actions:
    label: Holds, throws and other actions
    about: >-
      The referee decides what Other Action allows, what follows from a hold or a throw, and who
      is knocked down and must Get Up.
    source: ACTIONS
    topic: actions
