format: 1
name: less-lethal-blunt
title: Fists and clubs are less lethal
about: The author's suggestion for unarmed and blunt damage.
extends: ../ruleset.yaml

change:
  rules:
    damage:
      formulas:
        - formula: lethal = inherited and kind != "Blunt"
          reads: Kind is Lethal
          source: CALLED SHOTS
          assumed: true
          ruling: >-
            The author gives no figures. Blunt damage is treated as stun is, so it fills the track
            but neither bleeds nor maims.

examples:
  - name: A kick to the leg with rams
    rule: attack
    inputs: {REF: 8, skill: 6, using: Kick, limb: Rams, defence: 10}
    given: {attack_roll: 6, defence_roll: 5, location_roll: 8}
    expect: {hit_points: 24, bleeds: false, maimed: false}
