"""Charts as SVG, drawn without Qt."""
