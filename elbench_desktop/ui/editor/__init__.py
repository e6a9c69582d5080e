"""The sections that the wizard and the Experiment panel are both made of."""
