"""The figures of long-document tests, and the search for a reading limit."""
