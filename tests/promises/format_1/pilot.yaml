Skill: 2
boat: Punt
