"""Marking a transcript, by rule or by a model judge."""
