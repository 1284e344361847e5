"""Files and datasets to documents, and back."""
