"""Running a plan: the order of work, the limits on calls, and the journal."""
