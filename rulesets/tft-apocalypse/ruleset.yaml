format: 1
name: tft-apocalypse
title: The Fantasy Trip, Apocalypse house rules
about: Psionics, guns, zones and Luck, for a campaign long after the fall of civilisation.
credit: >-
  Restates the "Changes" page of Apocalypse, a fan's campaign; the page does not name its author.
  The Fantasy Trip is by Steve Jackson, and is a trademark of Steve Jackson Games, who have not
  approved these house rules. Every ruling here is a model-made reading, not the authors' word.
extends: ../tft/ruleset.yaml

include:
  - book.yaml
  - figures.yaml
  - mods.yaml
  - results.yaml
  - attacks.yaml
  - aiming.yaml
  - combat.yaml
  - injuries.yaml
  - guns.yaml
  - psionics.yaml
  - zones.yaml
  - luck.yaml
  - lucky-rolls.yaml
  - skirmish.yaml
  - duel.yaml
