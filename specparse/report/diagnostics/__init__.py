"""Views of diagnostics: a file for each output format."""
