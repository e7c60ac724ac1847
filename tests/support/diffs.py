"""Checks on a diff that hold whatever was edited."""

import rulewright


def confirm(effect, old, new):
    """Asks both sides the effect's question through the public API."""
    for rules, told in ((old, effect.old), (new, effect.new)):
        if isinstance(told, rulewright.Odds):
            assert dict(rules.odds(effect.rule, effect.value, effect.inputs)) == dict(told)
        else:
            assert rules.evaluate(effect.rule, effect.inputs, seed=1)[effect.value] == told
    assert effect.old != effect.new or effect.units[0] != effect.units[1]


def paths(found):
    return {each.path: each.kind for each in found.changes}


def assert_mirrored(forward, backward):
    opposite = {"added": "removed", "removed": "added", "changed": "changed"}
    assert {(c.path, opposite[c.kind], c.old, c.new, c.affects) for c in forward.changes} == {
        (c.path, c.kind, c.new, c.old, c.affects) for c in backward.changes
    }

    def moves(found, flip):
        return sorted(
            (
                e.rule,
                e.value,
                repr(e.inputs),
                *map(repr, (e.old, e.new)[::flip]),
                sorted(c.path for c in e.causes),
            )
            for e in found.effects
        )

    assert moves(forward, 1) == moves(backward, -1)
