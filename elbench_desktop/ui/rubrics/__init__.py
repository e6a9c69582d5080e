"""Writing, trying and choosing rubrics."""
