"""Writing tutoring scenarios."""
