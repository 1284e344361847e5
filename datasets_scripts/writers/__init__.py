"""One writer per annotation tool."""
