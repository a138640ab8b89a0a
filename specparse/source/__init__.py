"""Files, spans and diagnostics."""
