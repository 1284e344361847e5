"""Joint entity and relation extraction."""
