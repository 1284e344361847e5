"""What is in annotated data, and what each model could make of it. Nothing here needs torch."""
