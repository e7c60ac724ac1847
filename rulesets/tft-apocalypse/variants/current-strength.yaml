format: 1
name: current-strength
title: Thresholds from current ST
about: Wounds wear away a strong figure's resistance to stun and shock.
extends: ../ruleset.yaml

change:
  rules:
    injury:
      formulas:
        - formula: spare_ST = max(0, ST - earlier_hits - 12)
          source: STUN, SHOCK and TRAUMA
          ruling: ST is read as what is left when the turn begins.

examples:
  - name: A wounded strongman
    rule: injury
    inputs: {ST: 16, earlier_hits: 4, hits: 5}
    expect: {stun_threshold: 5, stunned: true}
