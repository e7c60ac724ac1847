format: 1
name: instant-fuzion
title: Customized Instant Fuzion
about: Quick superhero rules with four stats, six skills and powers bought by the point.
credit: >-
  Restates "Customized Instant Fuzion Rules", an unnamed fan's edit of the demo rules of Hero
  Games, which Michael passed on to the TFT mailing list. Fuzion is copyright 1996 and a trademark
  of R. Talsorian Games and Hero Games, who have not approved those house rules. Every ruling here
  is a model-made reading, not the authors' word.

include:
  - book.yaml
  - characters.yaml
  - powers.yaml
  - size.yaml
  - tasks.yaml
  - turns.yaml
  - attacks.yaml
  - wounds.yaml
  - skirmish.yaml
  - fighters.yaml
  - tactics.yaml
  - duel.yaml
  - samples.yaml
  - examples/characters.yaml
  - examples/powers.yaml
  - examples/actions.yaml
  - examples/fights.yaml
  - examples/machinery.yaml
