"""The memo and the report as PDF, drawn with no Qt, browser or display."""
