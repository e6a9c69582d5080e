"""The results of an experiment on screen: the tabs in the centre, and one answer in full."""
