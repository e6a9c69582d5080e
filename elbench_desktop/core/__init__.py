"""Types, protocols and errors that every layer shares."""
