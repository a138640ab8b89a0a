"""The test runner, coverage evidence and co-simulation."""
