change:
  rules:
    figure_attack:
      formulas:
        - {formula: prone = inherited, hidden: true}
        - swing = if firing then fire.shot else attack(...)

add:
  rules:
    figure_attack:
      inputs:
        count_size:
          type: boolean
          default: false
          label: Count SIZE
          about: The referee's option that a large creature counts as many figures as its SIZE.
          assumed: true
        use_gun: {type: boolean, default: true, about: If the attacker has one.}
        group: {type: integer, min: 1, default: 1, about: Figures in the target's group.}
        spare_friend:
          {type: boolean, default: false, about: Whether to try to miss one of them with pellets.}
      formulas:
        - formula: firing = attacker.gun != "None" and use_gun and not thrown
          about: If so, follow "Gunshot", with the defender's Hits stopped as Other armour.
          section: From the sheets
          source: Guns
        # The row None has no damage, so no shot is rolled for it.
        - formula: gun = guns[if firing then attacker.gun else "None"]
          hidden: true
          source: Guns
        - formula: >-
            fire = gunshot(..., DX=DX + DX_modifier, gun=gun.kind, damage_dice=gun.damage.count +
            extra_dice, damage_adds=gun.damage.bonus + extra_damage, AP=gun.AP, reach=min(reach,
            gun.reach), load=attacker.load, both_barrels=attacker.both_barrels,
            ballistic_armour=defender.ballistic_armour, other_armour=stops)
          hidden: true
          source: Guns
        - formula: ballistic_stops = if firing then fire.ballistic_stops else 0
          reads: if Firing, the defender's Ballistic armour as the gun's AP alters it
          section: From the sheets
          source: Guns
        - formula: also_struck = if firing and able then without(fire.struck, [1]) else []
          reads: the others in the group whom pellets strike
          section: Outcome
          source: Guns
        - formula: luck_spent = count(able) * swing.luck_spent
          reads: on the attack's rolls
          section: Outcome
          source: Luck
        - {formula: soak_cost = count(able) * swing.soak_cost, hidden: true, source: Luck}
      modifiers:
        rerolled: {when: swing.luck.rerolled, effects: rolled = swing.luck.natural, hidden: true}
        count_size:
          effects: [side + attacker.SIZE - 1, enemies + (if prone then 0 else defender.SIZE - 1)]
          source: Our option for large creatures
          assumed: true
          ruling: The text keeps the SIZE of creatures, but never says what it is used for.
        jam:
          when: able and firing and fire.jammed
          reads: the gun jams
          effects: result = "Jam"
          source: Guns
        burst:
          when: able and firing and fire.broken
          reads: the gun breaks
          effects: result = "Break"
          source: Guns
        jammed: {when: result == "Jam", effects: mishap = "Jam", hidden: true}
        ruined: {when: firing and result == "Break", effects: mishap = "Gun break", hidden: true}
