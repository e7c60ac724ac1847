scales:
  wound: [SCRATCH = 1/4, CUT = 1/2, 1, 2, ...]
tables:
  boats: {rows: boats.csv}
  moods: {rows: moods.csv}
sheets:
  pilot:
    Ada: {Skill: 3, boat: Skiff, about: The best on the river.}
    Bo: {Skill: 1}
