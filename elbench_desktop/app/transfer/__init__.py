"""Work that leaves the data folder as one file: a backup, or an experiment for a colleague."""
