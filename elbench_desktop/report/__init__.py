"""Charts, reports and data exports, drawn without a display."""
