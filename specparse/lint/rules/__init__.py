"""The lint rules: a file each, whose docstring is its page in the manual."""
