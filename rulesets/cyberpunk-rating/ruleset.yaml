format: 1
name: cyberpunk-rating
title: The Rating, house rules for Cyberpunk 2020
about: One unit for weapons, armour and wounds, with steps in place of halving and doubling.
credit: >-
  Restates the house rules of Dino Snider, last updated April 2007. Cyberpunk 2020 is by Mike
  Pondsmith and R. Talsorian Games, who own it. Rulings, assumptions and sample characters are
  model-made, and neither the author nor the publisher has had a say in them.
extends: ../cyberpunk-2020/ruleset.yaml

include:
  - skills.yaml
  - characters.yaml
  - gear.yaml
  - encumbrance.yaml
  - strength.yaml
  - ratings.yaml
  - damage.yaml
  - attacks.yaml
  - wounds.yaml
  - fights.yaml
  - samples.yaml
  - book.yaml
