rules:
  wounds:
    label: Wounds and recovery
    about: >-
      Keep two tallies of Hits lost, one for killing attacks and one for all others. Wounds do not
      hamper anyone who has Hits left. At the end of each Round, rub out the Hits recovered.
    source: TAKING DAMAGE
    topic: wounds
    inputs:
      character: {type: character, about: Who is hurt.}
      normal_damage: {type: integer, min: 0, default: 0, about: Hits lost to ordinary attacks.}
      killing_damage: {type: integer, min: 0, default: 0, about: Hits lost to killing attacks.}
      fatal: {type: boolean, default: false, about: Whether the referee rules that 0 Hits is death.}
    formulas:
      - formula: hits_left = max(0, character.Hits - normal_damage - killing_damage)
        ruling: Hits stop at 0, and damage beyond that is lost.
      - {formula: out = hits_left == 0, about: Someone who is out takes no action.}
      - {formula: dead = out and fatal, topic: death}
      - formula: >-
          recovered = min(character.recovery, max(0, character.Hits - killing_damage) - hits_left)
        reads: >-
          the character's Recovery, but no more than was lost to ordinary attacks. Someone who is
          knocked out recovers too, from 0
        source: COMBAT
        topic: recovery
        ruling: >-
          The lethal attacks that do not heal are the killing ones, so their damage is kept apart.
          Being knocked out does not stop recovery.
      - formula: hits_next_round = hits_left + recovered
        label: Hits next Round
        source: COMBAT
        topic: recovery
    modifiers:
      already_hurt:
        when: character.normal_damage + character.killing_damage > 0
        effects:
          - normal_damage + character.normal_damage
          - killing_damage + character.killing_damage
        reads: the sheet already shows damage
      dead: {effects: recovered = 0, topic: death}
    show: [hits_left, out, recovered, hits_next_round]

  struck:
    about: The two tallies after one more attack, and after recovering if the Round ends.
    source: [TAKING DAMAGE, COMBAT]
    topic: wounds
    hidden: true
    inputs:
      character: {type: character, about: Who is attacked.}
      normal_damage: {type: integer, min: 0, default: 0, about: Hits lost to ordinary attacks.}
      killing_damage: {type: integer, min: 0, default: 0, about: Hits lost to killing attacks.}
      damage: {type: integer, min: 0, about: Hits that the new attack takes.}
      killing: {type: boolean, default: false, about: Whether it is a killing attack.}
      round_ends: {type: boolean, default: false, about: Whether this is a Round's last Phase.}
    formulas:
      - killing_after = killing_damage + (if killing then damage else 0)
      - normal_after = normal_damage + (if killing then 0 else damage)
      - state = wounds(character, normal_damage + (if killing then 0 else damage), killing_after)
      - out = state.out
    modifiers:
      round_ends:
        effects: [normal_after - state.recovered, normal_after at least 0]
        topic: recovery
    show: [normal_after, killing_after, out]
