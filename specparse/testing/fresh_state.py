"""What is initialised before every test, whether the test names it or not."""

GLOBAL_KINDS = ("var", "let", "config")
