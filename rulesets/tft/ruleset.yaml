format: 1
name: tft
title: The Fantasy Trip
about: Only those mechanics of the published game that the Apocalypse house rules change or need.
credit: >-
  The Fantasy Trip is by Steve Jackson, was first published by Metagaming, and is a trademark of
  Steve Jackson Games, who have not approved this restatement. Most figures come from fan programs
  and pages, and follow the Legacy edition. The headings given as sources are our own, and every
  ruling here is a model-made reading, not the author's word.

include:
  - book.yaml
  - figures.yaml
  - rolls.yaml
  - attacks.yaml
  - injuries.yaml
  - spells.yaml
  - combat.yaml
  - skirmish.yaml
  - duel.yaml
