format: 1
name: one-location-chart
title: The published chart for every attack
about: Follows the author's later remark on hit location.
extends: ../ruleset.yaml

remove:
  - rules.attack.modifiers.reversed_chart
  - tables.close_locations
  - rules.attack.inputs.crouching

change:
  rules:
    character:
      inputs:
        crouching: {type: boolean, default: false, obsolete: true}

examples:
  - name: A punch finds a leg on a 7
    rule: attack
    inputs: {REF: 8, using: Punch}
    given: {location_roll: 7}
    expect: {location: Right Leg}
