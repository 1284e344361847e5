"""Files and folders to records, whatever the records mean."""
