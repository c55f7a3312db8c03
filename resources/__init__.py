"""Reference tables and examples; SOURCES.md credits their makers."""
