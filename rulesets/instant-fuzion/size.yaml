rules:
  size:
    label: Changing size
    about: >-
      Growth, Density Increase and Shrinking change a body while they are on. Skip this if you
      have none of them.
    source: POWER AREAS
    topic: powers
    inputs:
      growth: {type: integer, min: 0, default: 0, about: The rating of Growth.}
      density: {type: integer, min: 0, default: 0, about: The rating of Density Increase.}
      shrinking: {type: integer, min: 0, default: 0, about: The rating of Shrinking.}
    formulas:
      - formula: shrink_steps = shrinking // 2
        label: Steps of Shrinking
        ruling: Only whole steps count, here and in what Growth takes from Evasion.
      - {formula: extra_physical = growth + density, label: Extra Physical, topic: stats}
      - formula: extra_evasion = 2 * shrink_steps - 2 * (growth // 3)
        label: Extra Evasion
        topic: skills
      - formula: extra_knockback = 6 * shrink_steps - 2 * (growth + density)
        unit: yards
        topic: knockback
      - {formula: height = (1/4) ^ shrink_steps, unit: times normal}
      - {formula: mass = 2 ^ (growth + density) / 16 ^ shrink_steps, unit: times normal}
    show: [extra_physical, extra_evasion, extra_knockback]
