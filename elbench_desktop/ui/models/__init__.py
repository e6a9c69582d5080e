"""The Models page: providers, keys, and the models that the user has added."""
