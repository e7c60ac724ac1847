"""Every size limit, in one place. Each is far above real use; docs/limits.md lists them."""

FILE_BYTES = 2_000_000
ROSTER_BYTES = 50_000_000
ROSTER_ROWS = 200_000
FILES = 200
YAML_DEPTH = 40
YAML_VALUES = 300_000
FORMULA_CHARACTERS = 20_000
FORMULA_DEPTH = 100
FOR_CLAUSES = 10
CALL_DEPTH = 30
NUMBER_DIGITS = 1_000
DICE_COUNT = 100_000
DICE_SIDES = 1_000_000_000
LIST_LENGTH = 100_000
VALUE_PARTS = 1_000_000
VALUE_DEPTH = 100
PASSES = 100_000
MESSAGES = 100

# Work is counted in steps of about a tenth of a microsecond, so that a limit falls at the same
# point on every machine.
ROLL_WORK = 10_000_000
ODDS_WORK = 100_000_000
DIFF_WORK = 36_000_000
ODDS_STATES = 2_000_000
SWEEP_CELLS = 1_000_000
