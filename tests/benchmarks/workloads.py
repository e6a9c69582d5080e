"""Seeded inputs that every tool gets alike."""

import json
import random
from typing import NamedTuple

QUESTIONS = 3000
LENGTHS = (4000, 16000, 64000, 128000, 256000, 512000, 1_000_000)
DEPTHS = tuple(step / 10 for step in range(11))
VOCABULARY = """
    the of and to in that it with as for on by from at this which or an but not when after before
    school river garden lesson teacher pupil window morning history number market winter bridge
    letter question answer village mountain science music family journey picture language example
    found made gave kept wrote carried noticed opened followed explained measured remembered asked
    small early quiet careful bright distant common simple heavy narrow patient useful several
"""
WORDS = VOCABULARY.split()


class Workload(NamedTuple):
    name: str
    kind: str  # "Q" or "N"
    delay: float  # seconds that the server takes over each call
    calls: int
    concurrency: int


WORKLOADS = (
    Workload("Q", "Q", 0, QUESTIONS, 100),
    Workload("Q200", "Q", 0.2, QUESTIONS, 100),
    Workload("N", "N", 0, len(LENGTHS) * len(DEPTHS), 5),
)


def sentence(rng, words):
    return " ".join(rng.choices(WORDS, k=words)).capitalize() + "."


def question(rng, number):
    return {
        "id": f"q{number}",
        "question": " ".join(sentence(rng, 14) for _ in range(5)) + " Which follows?",
        "choices": [sentence(rng, 6) for _ in range(4)],
        "answer": rng.choice("ABCD"),
        "topic": f"Topic {number % 10}",
    }


def questions_file(inputs):
    return inputs / "questions.jsonl"


def text_file(inputs):
    return inputs / "text" / "book.txt"


def write_inputs(inputs):
    rng = random.Random(1)
    with questions_file(inputs).open("w") as file:
        for number in range(QUESTIONS):  # about 600 characters each
            print(json.dumps(question(rng, number)), file=file)
    text_file(inputs).parent.mkdir()
    with text_file(inputs).open("w") as file:
        for _ in range(11_000):  # about 1.1M tokens, so that no tool has to repeat the text
            print(*(sentence(rng, rng.randint(8, 24)) for _ in range(6)), end="\n\n", file=file)


def write_yaml(path, fields):
    path.write_text(json.dumps(fields))  # JSON is YAML
    return path
