"""Products with no API, whose replies are collected by hand."""
