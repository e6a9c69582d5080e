"""Long-document tests: facts hidden in a text, at each length and depth."""
