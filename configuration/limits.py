"""Bounds that both a model's settings and the inspection of data need. Inspection must not import transformers."""

MAX_SPAN_WORDS = 32
"""PURE's longest entity, by default. It was published with 8, which suits English words and not Chinese characters."""
