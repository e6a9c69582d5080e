"""Teaching scenarios: a brief, tasks, perhaps a simulated pupil, and a rubric."""
