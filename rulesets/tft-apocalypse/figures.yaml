change:
  rules:
    figure:
      inputs:
        weapon_state: {one_of: [Ready, Unready, Jammed], default: Ready}
      formulas:
        - formula: points_allowed = inherited - max(0, advantages - FREE_ADVANTAGES) + disadvantages
          source: Mods
          ruling: A Mod point is worth one attribute point. Free points left unused earn nothing.

add:
  rules:
    figure:
      inputs:
        advantages:
          {type: integer, min: 0, default: 2, about: In points; count the free ones., section: Mods}
        disadvantages: {type: integer, min: 0, default: 0, about: In points., section: Mods}
        deadly:
          {type: boolean, default: false, about: A foe who strikes Killing Blows., section: Tactics}
        killed: {type: boolean, default: false, about: By a Killing Blow., section: Condition}
        gun: {one_of: guns, default: None, about: Used in place of the weapon., section: Gear}
        load: {one_of: [Solid shot, Pellets], default: Solid shot, section: Gear}
        ballistic_armour:
          {type: integer, min: 0, default: 0, about: Hits stopped from gunfire only., section: Gear}
        both_barrels: {type: boolean, default: false, about: Of a shotgun., section: Tactics}
        battery: {type: integer, min: 0, default: 0, about: The ST in it., section: Gear}
        kind: {one_of: sizes, default: Man, section: Attributes}
      formulas:
        - formula: SIZE = creature(kind).SIZE
          reads: from the table of sizes
          section: Attributes
          source: SIZE & TOKENS
      modifiers:
        armed:
          when: ("damage" in guns[gun])
          reads: the figure has a gun
          effects: damage = guns[gun].damage
          source: Guns
        killed: {effects: out = true, hidden: true, source: DEATH vs INCAP}
        monster:
          when: kind != "Man"
          effects: points_allowed at least points_spent
          about: The referee gives a monster what attributes it needs.
          source: Our option for large creatures
          assumed: true
      constraints:
        advantage_limit:
          require: advantages <= MOST_ADVANTAGES
          message: a figure may have {MOST_ADVANTAGES} points of advantages
          source: Mods
        disadvantage_limit:
          require: disadvantages <= MOST_DISADVANTAGES
          message: a figure may have {MOST_DISADVANTAGES} points of disadvantages
          source: Mods
        shotgun_only:
          require: >-
            (load != "Pellets" and not both_barrels) or ("kind" in guns[gun] and guns[gun].kind ==
            "Shotgun")
          reads: only a shotgun fires pellets or both barrels
          message: only a shotgun fires pellets or both barrels
          source: Guns
        six_sided:
          require: ("damage" not in guns[gun]) or guns[gun].damage.sides == 6
          message: a gun's damage must be in six-sided dice
          hidden: true
          source: Guns
        chargeable:
          require: battery == 0 or battery(ST, capacity=battery, helper=battery - 1).possible
          reads: the figure could charge its Battery, helped by one that is a point smaller
          message: ST {ST} cannot charge a battery of {battery}
          source: SPELLS vs POWERS

  sheets:
    figure:
      Scavenger: {ST: 10, DX: 14, gun: Shotgun, load: Pellets, armour: Cloth, assumed: true}
      Ranger:
        {ST: 11, DX: 13, gun: Musket, weapon: Shortsword, ballistic_armour: 2, assumed: true}
      Psion: {ST: 9, DX: 12, IQ: 11, battery: 3, assumed: true}
      Mutant Giant: {kind: Giant, ST: 24, DX: 9, weapon: Battleaxe, deadly: true, assumed: true}
