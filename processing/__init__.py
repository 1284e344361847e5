"""Text to tensors, and tensors to documents."""
