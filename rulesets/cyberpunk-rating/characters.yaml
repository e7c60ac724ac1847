remove:
  - rules.character.formulas.pickup_points

change:
  rules:
    stat:
      formulas:
        - formula: points = if supplanted > 0 then 5 else natural
          source: &generation CHARACTER GENERATION
          ruling: A stat that cyberware replaces from the start costs 5, whatever the flesh had.
    character:
      show: [CP, action_REF, defence, stun_save]
      formulas:
        - formula: EV = load.EV
          reads: the EV of the whole outfit (see Mixed armour)
          source: ENCUMBRANCE
        - formula: pace = max(0, inherited - load.MOV_penalty)
          reads: MOV − the MOV penalty of the outfit, and at least 0
          source: ENCUMBRANCE

add:
  rules:
    stat:
      formulas:
        - formula: flesh = if supplanted > 0 then 0 else natural
          about: The part of the score that is still the character's own.
          hidden: true
          source: CHARACTER SHEETS
      bars:
        score:
          segments: {flesh: green, supplanted: pink, cyber_bonus: blue}
          max: 15
          glow: true
          source: CHARACTER SHEETS
          ruling: The bar on a sheet runs to 15, to leave room for cyberware above a natural 10.
    life_event:
      about: An event from the character's past. The player picks it, and does not roll.
      source: *generation
      topic: character building
      show: [year, worth]
      inputs:
        year: integer
        worth: {type: integer, about: "Above 0 if good, below if bad, as the referee weighs it."}
    character:
      inputs:
        CP_budget:
          type: integer
          min: 0
          default: 0
          section: Points
          about: The character points that the referee allows, or 0 for no limit.
          ruling: The author names no total, so the referee does.
        cash:
          type: integer
          min: 0
          default: 0
          unit: eb
          section: Points
          about: Starting money in eurobucks, with what donations paid, before any is spent.
        lifepath: {list_of: life_event, section: Lifepath}
        organ_prices:
          list_of: {type: integer, min: 0}
          label: Donations
          unit: eb
          section: Points
          about: What each limb or organ was sold for. The referee sets the price.
          ruling: The author lists no prices.
        earned:
          type: integer
          min: 0
          default: 0
          unit: eb
          section: Points
          about: Money gained in play, or given by the referee.
        chassis: {list_of: chassis, section: Gear, about: "A frame, a power suit or a borg's body."}
        gear_bulk:
          type: integer
          min: 0
          default: 0
          section: Gear
          about: Ratings of bulk that the referee adds for a heavy load.
        aim_part:
          one_of: [Any, Base, Lower, Middle, Upper, Top]
          default: Any
          section: Combat
          about: The part of that location that the character calls.
        crouching: {type: boolean, default: false, section: Combat}
        bleeding: {type: boolean, default: false, section: Wounds}
      formulas:
        - formula: cash_bought = max(0, cash - sum(organ_prices))
          unit: eb
          section: Points
          source: [*generation, GORY OPTION]
        - formula: CP = ceil(attribute_points + skill_points / 4 + cash_bought / 1000)
          label: Character points
          section: Points
          source: *generation
          ruling: All skills draw on one pool, and only the total is rounded up.
        - formula: gear_cost = sum(g.cost for g in join(weapons, armour, cyberlimbs, chassis))
          reads: the prices of all weapons, armour, cyberlimbs and chassis, added up
          unit: eb
          section: Points
          source: Equipment
        - formula: donor_BODY = BODY.score - min(1, length(organ_prices))
          reads: BODY − 1 if anything was donated, otherwise BODY
          about: For saves, and any other check that the referee thinks the loss bears on.
          label: BODY for saves
          section: Wounds
          source: GORY OPTION
          ruling: The loss is 1, however many were sold.
        - {formula: save_penalty = BODY.score - donor_BODY, hidden: true, source: GORY OPTION}
        - formula: >-
            recommended_missing = [name for name in ["Grooming", "Wardrobe", "Persuasion",
            "Seduction", "Athletics", "Mathematics", "Language", "General Knowledge", "Perception",
            "Awareness"] if name not in skills_known]
          about: Which of the ten skills that the author advises for everyone are not on the sheet.
          hidden: true
          source: *generation
          topic: skills
        - formula: load = outfit([z.bulk for z in body if z.name != "Head" and z.bulk > 0], gear_bulk)
          hidden: true
          source: ENCUMBRANCE
        - {formula: 'shell = [c for c in chassis if chassis_kinds[c.kind].encloses]', hidden: true}
        - {formula: "hull = sum(c.SDP for c in shell)", hidden: true}
        - {formula: borg = any(c.kind == "Borg" for c in chassis), hidden: true}
      modifiers:
        chassis strength:
          when: length(chassis) > 0
          effects: STR at least max(c.STR for c in chassis)
          hidden: true
          source: STRENGTH CHART
        borg:
          effects: ['arm = strongest([arm, "Cyberlimb"])', 'leg = strongest([leg, "Cyberlimb"])']
          hidden: true
          assumed: true
        enclosed:
          {when: hull > 0, effects: wrecked = sum(SDP_lost) >= hull, hidden: true, assumed: true}
      constraints:
        budget:
          require: CP_budget == 0 or CP <= CP_budget
          reads: the CP spent are within the budget, if there is one
          message: "{CP} CP are spent, of {CP_budget}"
          source: *generation
        lifepath_balance:
          require: >-
            all(count(b.worth == a.worth for b in lifepath)
            == count(b.worth == -a.worth for b in lifepath) for a in lifepath)
          reads: good and bad lifepath events come in pairs of the same worth
          message: Each good event needs a bad one of the same worth, and each bad one a good
          source: *generation
        one_event_a_year:
          require: all(n == 1 for n in sets([e.year for e in lifepath]))
          reads: no year has two lifepath events
          message: Two lifepath events fall in one year
          source: *generation
          ruling: The yearly limit counts single events, not pairs.
        affordable:
          require: gear_cost <= cash + earned
          message: "The gear costs {gear_cost} eb, and there are {cash + earned}"
          source: Equipment
        style_paid:
          require: all(s.DIF == art.DIF for s in skills if art.chosen and s.name == art.name)
          reads: the skill for a style is bought at that style's DIF
          message: "{art.name} must be bought at DIF {art.DIF}"
          source: DAMAGE RANDOMIZER
        one_chassis:
          require: length(chassis) <= 1
          reads: there is at most one chassis
          message: Nobody has more than one chassis
          assumed: true
        borg_body:
          require: not borg or min(BODY.supplanted, REF.supplanted, MOV.supplanted) > 0
          reads: a borg's BODY, REF and MOV are supplanted
          message: A borg's BODY, REF and MOV must be supplanted
          assumed: true
  notes:
    concepts:
      about: >-
        Choose a look and a past instead of rolling them, and buy the cheap skills that the role
        calls for. The referee says which checks a missing organ affects, and prices cyberware that
        raises or replaces a stat.
      source: [CHARACTER GENERATION, GORY OPTION]
      topic: character building

examples:
  - name: Building Razor
    about: >-
      Her stats cost 52. Melee 7 costs 28 IP, Athletics 4 costs 10, and Thai Boxing 3 costs 6 × its
      DIF of 4, which makes 62 IP. She sold her right arm for 1,000 eb and buys 3,000 more. That is
      52 + 15½ + 3, or 71 CP. The money pays for a myomar arm, a monoknife, Kevlar and leathers. Her
      best defence is her Melee.
    rule: character
    inputs: Razor
    expect:
      attribute_points: 52
      skill_points: 62
      CP: 71
      gear_cost: 3350
      EV: 0
      defence: 15
      stun_save: 5
  - name: New legs are paid for as MOV 5
    hidden: true
    rule: character
    inputs: Old Veteran
    expect: {MOV.points: 5, MOV.score: 8, attribute_points: 46, skill_points: 105, CP: 79}
