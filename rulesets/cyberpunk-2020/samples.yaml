# Made up as samples, apart from the figures of Bob's coat and gun and of the named styles.
sheets:
  character:
    Old Veteran:
      about: Past his best, but a fine shot.
      assumed: true
      INT: {natural: 6}
      REF: {natural: 5, cyber_bonus: 2}
      TECH: {natural: 5}
      COOL: {natural: 8}
      ATTR: {natural: 3}
      LUCK: {natural: 4}
      MOV: {supplanted: 8}
      BODY: {natural: 6}
      EMP: {natural: 4}
      skills:
        - {name: Handgun, level: 8}
        - {name: Awareness, level: 7}
        - {name: Streetwise, level: 6}
        - {name: Karate, level: 4}
      art: Karate
      weapons: [{model: Magnum, ammo: AP}]
      armour: [Light Jacket]
      cyberlimbs: [Right Leg, Left Leg]
    Young Prodigy:
      about: Gifted at everything, and practised at little.
      assumed: true
      INT: {natural: 9}
      REF: {natural: 9}
      TECH: {natural: 7}
      COOL: {natural: 6}
      ATTR: {natural: 8}
      LUCK: {natural: 7}
      MOV: {natural: 8}
      BODY: {natural: 8}
      EMP: {natural: 7}
      skills:
        - {name: Handgun, level: 5}
        - {name: Athletics, level: 3}
        - {name: Persuasion, level: 2}
      weapons: [{model: Heavy Pistol, ammo: Hollowpoint}, Knife]
      armour: [Kevlar]
    Razor:
      about: A knife fighter with a myomar arm.
      assumed: true
      INT: {natural: 5}
      REF: {natural: 8}
      TECH: {natural: 4}
      COOL: {natural: 7}
      ATTR: {natural: 6}
      LUCK: {natural: 4}
      MOV: {natural: 8}
      BODY: {natural: 6}
      EMP: {natural: 4}
      skills: [{name: Melee, level: 7}, {name: Thai Boxing, level: 3}, {name: Athletics, level: 4}]
      art: Thai Boxing
      weapons: [Monoknife]
      armour: [Kevlar, Leathers]
      cyberlimbs: [{location: Right Arm, grade: Myomar}]
    Bob:
      about: A big man in a heavy coat.
      assumed: true
      INT: {natural: 5}
      REF: {natural: 7}
      TECH: {natural: 5}
      COOL: {natural: 7}
      ATTR: {natural: 4}
      LUCK: {natural: 5}
      MOV: {natural: 6}
      BODY: {natural: 10}
      EMP: {natural: 5}
      skills: [{name: Handgun, level: 6}, {name: Melee, level: 4}, {name: Intimidate, level: 5}]
      weapons: [Magnum, Club]
      armour: [Trench Coat, Flak]
  attack:
    Shot at Bob:
      {REF: 8, skill: 6, range: Medium, weapon_dice: 4, ammo: AP, SP: 14, BODY: 6, assumed: true}
    Knife fight:
      {REF: 8, skill: 4, using: Weapon, weapon_dice: 2, defence: 10, SP: 4, assumed: true}
  martial_art:
    Brawling: {DIF: 1}
    Karate: {DIF: 2, punch: 2, kick: 2, block: 2}
    Thai Boxing: {DIF: 4, punch: 3, kick: 3, block: 2, grapple: 1}
