"""A teacher's own questions."""
