"""Pages that show documents, their graph and their errors."""
