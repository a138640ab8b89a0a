"""Each primitive operation on ASL values, once. Generated packages carry a copy."""
