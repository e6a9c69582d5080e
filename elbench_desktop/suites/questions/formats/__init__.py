"""A reader for each kind of question file, with `read(data, name, hints)`. `bank` lists them."""
