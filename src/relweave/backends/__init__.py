"""Faster ways to run the encoder, and the record of which one a checkpoint uses."""
