"""The famous counts."""
