"""`python -m rulewright`."""

from _rulewright_start import main

main()
