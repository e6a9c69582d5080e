"""Products with no API: adding one, choosing its sample, and pasting in its replies."""
