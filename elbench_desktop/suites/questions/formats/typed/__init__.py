"""Tests as teachers type them, in text (`aiken`) or in Word (`word`)."""
