"""Where items come from, and the solvers that put them to a model."""
