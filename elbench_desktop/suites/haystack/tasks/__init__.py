"""One file for each task. To add one, write its file and list it in `registry`."""
