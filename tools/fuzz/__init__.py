"""Random ASL programs, run through every engine that should agree on them."""
