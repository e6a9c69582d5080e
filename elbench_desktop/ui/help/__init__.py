"""The Help menu, and the manual in a window of its own."""
