"""Scores of predicted documents against gold ones."""

from pathlib import Path

METRIC_SCRIPT = str(Path(__file__).with_name("relation_extraction.py"))
"""What `evaluate.load` takes."""
