format: 1
title: $title
about: Say here what your game is about.

# Numbers that several rules share.
constants:
  - POINTS = 10

# Read a table as `outcome[margin]`. For rows kept in a spreadsheet, write `rows: outcome.csv`.
tables:
  outcome:
    rows:
      ..-1: Failure
      0..3: Success
      4..: Triumph

# A rule is a small spreadsheet: inputs go in, and formulas work out the rest, in any order.
rules:
  hero:
    inputs:
      Body: {type: integer, min: 1, max: 6}
      Mind: {type: integer, min: 1, max: 6}
    formulas:
      - Health = 4 + 2 * Body
    # A broken constraint is reported, but stops nothing.
    constraints:
      budget: Body + Mind <= POINTS

  feat:
    inputs:
      who: hero
      target: {type: integer, default: 10}
      helped: {type: boolean, default: false}
    formulas:
      - roll = 2d6
      - margin = roll + who.Body - target
      - result = outcome[margin]
    # A modifier changes a value while its input is on.
    modifiers:
      helped: margin +2

# Named inputs, for `--sheet Ada` or `who=Ada`.
sheets:
  hero:
    Ada: {Body: 3, Mind: 5}

# `rulewright test` checks these. `given` says how the dice fell.
examples:
  - name: Help turns a near miss into a success
    rule: feat
    inputs: {who: Ada, helped: true}
    given: {roll: 6}
    expect: {margin: 1, result: Success}
