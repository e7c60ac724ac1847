format: 1
name: mental-evasion
title: Evasion helps against mental powers
about: A mental attack must meet Mental + Evasion + 10.
extends: ../ruleset.yaml

change:
  rules:
    attack:
      modifiers:
        mental_target:
          when: mental
          effects: defender_stat = defender.Mental
          source: POWERS
          ruling: Follows the earlier passage, where both sides just use Mental for Combat.
    promise:
      modifiers:
        mental_target:
          when: used.area == "Mental"
          effects: guard = defender.Mental + defender.total_evasion + TARGET_BASE

examples:
  - name: Captain Ion's mind is at 21, not 12
    rule: attack
    inputs:
      attacker:
        Physical: 2
        Mental: 9
        Combat: 2
        Move: 3
        powers: [{name: Mind Bolt, area: Mental, points: 12, effects: [Mental Attack]}]
        complications: [Hunted]
      defender: Captain Ion
      using: Mind Bolt
    expect: {target_number: 21}
