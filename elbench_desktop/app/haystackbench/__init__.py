"""Reading HaystackBench's experiment files and flags as ours."""
