"""A reader for each kind of question file, with `read(data, name, hints)`. `bank` lists them."""

from elbench_desktop.core.inventory import Question, Skipped

Found = tuple[str, Question] | Skipped  # a question comes with its place in the file
