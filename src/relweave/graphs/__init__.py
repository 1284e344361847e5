"""Merging documents into one knowledge graph, and writing it for other tools."""
