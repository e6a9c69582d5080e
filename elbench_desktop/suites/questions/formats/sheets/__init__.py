"""Questions in rows and columns. Start at `reading`."""
