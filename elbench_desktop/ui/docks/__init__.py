"""The panels around the results."""
