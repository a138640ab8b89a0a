- id: specparse-check
  name: specparse check
  description: Parse, type-check and lint an ASL1 specification.
  entry: specparse check
  language: python
  # Names resolve over the whole project, so the hook checks all of it once.
  pass_filenames: false
  files: '(\.asl|(^|/)(specparse\.toml|specparse\.lock|specparse-baseline\.json|ndf\.yaml))$'
