"""Importing, listing and editing a teacher's own questions."""
