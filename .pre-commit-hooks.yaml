- id: specparse-check
  name: specparse check
  description: Parse, type-check and lint an ASL1 specification.
  entry: specparse check
  language: python
  # Names resolve over the whole project, so the hook checks all of it once.
  pass_filenames: false
  # A list of files would miss a commit that only deletes a unit.
  always_run: true
