"""Comparing two experiments."""
