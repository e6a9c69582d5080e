"""How far a judge can be trusted, going by a person's marks."""
