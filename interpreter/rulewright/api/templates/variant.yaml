format: 1
extends: $base
title: $title
about: Say here what these house rules are for.

# Fill in the sections that you need, and take away their `#`. They apply in this order.

# remove:
#   - rules.RULE.modifiers.NAME

# In a changed formula, `inherited` is the value of the old one.
# change:
#   rules:
#     $rule:
#       formulas:
#         - $value = inherited + 1

# add:
#   rules:
#     $rule:
#       formulas:
#         - my_roll = d6

# Examples are not inherited, so give the variant its own.
# examples:
#   - name: What this shows
#     rule: $rule
#     inputs: {INPUT: VALUE}
#     expect: {$value: VALUE}
