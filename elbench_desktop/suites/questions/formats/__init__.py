"""One module for each kind of question file, with a function `read(data, name, hints)`."""
