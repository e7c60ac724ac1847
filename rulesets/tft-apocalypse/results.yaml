change:
  rules:
    roll_result:
      formulas:
        - formula: succeeds_up_to = if dice > 4 then dice + 1 else inherited
          reads: the table of automatic results; on five dice or more, Dice + 1
          source: &ours Our extension of the published results
          assumed: true
          ruling: >-
            The author's results table is missing. We extend the published row for four dice, so
            only a triple or a double succeeds automatically.
        - formula: fails_from = if dice > 4 then 4 * dice + 4 else inherited
          reads: the table of automatic results; on five dice or more, 4 × Dice + 4
          source: *ours
          assumed: true
          ruling: Extrapolated from the published 16 and 20 on three and four dice.
        - formula: breaks_from = if dice > 4 then 5 * dice + 3 else inherited
          reads: the table of automatic results; on five dice or more, 5 × Dice + 3
          source: *ours
          assumed: true
          ruling: Extrapolated from the published 18 and 23 on three and four dice.
