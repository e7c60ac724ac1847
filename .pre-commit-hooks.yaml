# They always run, since pre-commit passes over a commit that only deletes files.
- id: rulewright-check
  name: check rulesets
  entry: rulewright check --commit
  language: python
  always_run: true
  require_serial: true
- id: rulewright-test
  name: run the examples of rulesets
  entry: rulewright test --commit
  language: python
  always_run: true
  require_serial: true
