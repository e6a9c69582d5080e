"""Maths: `reading` finds the value, and `marking` compares it with the key."""
