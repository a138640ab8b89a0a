"""Links joined with artifacts and test results."""
