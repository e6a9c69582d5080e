"""One adapter for each way of reaching a model, and the keys they use."""
