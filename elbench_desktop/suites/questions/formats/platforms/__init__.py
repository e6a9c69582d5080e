"""What learning platforms export: `gift`, `moodle` and `qti`."""
