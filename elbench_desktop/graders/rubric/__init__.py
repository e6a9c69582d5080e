"""Open answers and lessons, which a judge marks by a rubric. Start at `marking`."""
