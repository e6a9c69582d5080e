"""Checking the judge, and overriding a mark."""
