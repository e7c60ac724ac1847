format: 1
title: River Ferry
about: An ordinary game, with one of each kind of definition.
credit: Made up for these tests.
include: parts.yaml

constants:
  - TOLL = 2

rules:
  pilot:
    inputs:
      Skill: {type: integer, min: 1, max: 4, about: Years on the river., source: Pilots}
      boat: {one_of: boats, default: Raft}
    formulas:
      - {formula: "Load = boats[boat].hold + Skill / 2", unit: crates, topic: cargo, ruling: Halves count.}
    constraints:
      licensed: {require: "Skill > boats[boat].speed", message: "a {boat} needs more than {Skill}"}
  crossing:
    about: One trip.
    inputs:
      by: pilot
      cargo: {type: integer, min: 0, max: 9, default: 0}
      weather: {any_of: [Fog, Tail Wind]}
    formulas:
      - fare = TOLL + cargo
      - roll = 2d6
      - {formula: pace = roll + by.Skill, topic: speed, source: [Travel, Rivers]}
      - mood = moods[roll]
      - harm = wound(cargo / 4)
      - late = pace < 7
    modifiers:
      Fog: [pace -2, harm +1 stage]
      Tail Wind: pace at least 6
    constraints:
      afloat: cargo <= by.Load
  bail:
    inputs:
      leaks: {type: integer, min: 0, max: 3}
    formulas:
      - left = leaks - count(d6 >= 4)
      - dry = left <= 0
    repeat: {until: dry, next: [leaks = left], at_most: 3}

notes:
  floods: {about: The referee decides., source: Rivers}

examples:
  - name: A sheet and a CSV row
    rule: pilot
    inputs: Ada
    expect: {Load: 7/2}
    printed: {Load: 3}
  - name: Effects apply from top to bottom
    rule: crossing
    inputs: {by: Ada, cargo: 2, weather: [Tail Wind, Fog]}
    given: {roll: 3}
    expect: {fare: 4, pace: 6, mood: Grim, harm: 1, late: true}
  - name: Overloaded
    rule: crossing
    inputs: {by: Bo, cargo: 7}
    odds:
      late: {true: 10/36}
      mood: {Grim: 3/36, Calm: 27/36, Merry: 6/36}
    violations: [afloat]
  - name: Two leaks in three tries
    rule: bail
    inputs: {leaks: 2}
    odds:
      dry: {true: 50%}
      passes: {2: 1/4, 3: 0.75}
