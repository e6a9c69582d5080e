"""Where long texts come from: the user's documents, and sites that publish text."""
