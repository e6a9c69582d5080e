"""The editor of long-document tests."""
