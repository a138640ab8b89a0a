"""Names, types, constraints and effects; lowers a declaration to IR on demand."""
