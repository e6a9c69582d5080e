"""The elbench command."""
