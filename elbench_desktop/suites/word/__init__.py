"""Word files as text, for questions and long documents alike. Start at `paragraphs`."""
