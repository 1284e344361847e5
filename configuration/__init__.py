"""Settings, label schema and format version of each model."""
