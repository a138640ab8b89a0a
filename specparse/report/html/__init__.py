"""The traceability report as a static site."""
