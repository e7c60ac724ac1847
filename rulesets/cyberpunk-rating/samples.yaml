# The base game's characters, now paying for their gear and for the DIF of their styles.
change:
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
          - {name: Karate, level: 4, DIF: 2}
        art: Karate
        weapons: [{model: Magnum, ammo: AP}]
        armour: [Light Jacket]
        cyberlimbs: [Right Leg, Left Leg]
        cash: 6000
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
        earned: 500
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
        skills:
          - {name: Melee, level: 7}
          - {name: Thai Boxing, level: 3, DIF: 4}
          - {name: Athletics, level: 4}
        art: Thai Boxing
        weapons: [Monoknife]
        armour: [Kevlar, Leathers]
        cyberlimbs: [{location: Right Arm, grade: Myomar}]
        cash: 4000
        organ_prices: [1000]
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
        cash: 1000
    martial_art:
      Brawling:
        source: DAMAGE RANDOMIZER
        ruling: The +1 with every move is a real bonus, and not only leave to try it.
        DIF: 1
        punch: 1
        kick: 1
        block: 1
        dodge: 1
        throw: 1
        hold: 1
        escape: 1
        choke: 1
        sweep: 1
        grapple: 1

add:
  sheets:
    character:
      Tin Soldier:
        about: A full conversion borg.
        assumed: true
        INT: {natural: 5}
        REF: {supplanted: 10}
        TECH: {natural: 4}
        COOL: {natural: 7}
        ATTR: {natural: 2}
        LUCK: {natural: 3}
        MOV: {supplanted: 10}
        BODY: {supplanted: 16}
        EMP: {natural: 2}
        skills: [{name: Heavy Weapons, level: 6}, {name: Dodge, level: 4}]
        weapons: [Grenade Launcher]
        armour: [MetalGear]
        chassis: [{kind: Borg, STR: 16, SDP: 40}]
        cash: 21000
