format: 1
name: cyberpunk-2020
title: Cyberpunk 2020, bare mechanics
about: Only as much of the published game as the Rating house rules change or need.
credit: >-
  Cyberpunk 2020 is by Mike Pondsmith and R. Talsorian Games, who own it and have not approved this
  summary. Its figures come from fans' pages and programs, not from the rulebook, so each source
  names a subject and not a heading. Rulings, assumptions and sample sheets are model-made.

include:
  - skills.yaml
  - characters.yaml
  - gear.yaml
  - attacks.yaml
  - damage.yaml
  - wounds.yaml
  - skirmish.yaml
  - shootout.yaml
  - samples.yaml
  - book.yaml
