"""From annotated data to a checkpoint."""
