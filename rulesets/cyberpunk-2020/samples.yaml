# Made up as samples, apart from the figures of Bob's coat and gun and of the named styles.
sheets:
  character:
    Old Veteran:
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
    Young Prodigy:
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
  attack:
    Shot at Bob: {REF: 8, skill: 6, range: Medium, weapon_dice: 4, ammo: AP, SP: 14, BODY: 6}
    Knife fight: {REF: 8, skill: 4, using: Weapon, weapon_dice: 2, defence: 10, SP: 4}
  martial_art:
    Brawling: {DIF: 1}
    Karate: {DIF: 2, punch: 2, kick: 2, block: 2}
    Thai Boxing: {DIF: 4, punch: 3, kick: 3, block: 2, grapple: 1}
