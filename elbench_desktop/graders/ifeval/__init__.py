"""Instruction following, checked by rule. Start at `marking`."""
