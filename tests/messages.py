"""The sentences that users read, and their Chinese translations.

python -m tests.messages missing [FOLDER ...]   print what has no translation, each with its id
python -m tests.messages add FILE.json          add translations, given as {"id": "text"}
python -m tests.messages prune                  drop the translations that nothing uses
"""

import ast
import hashlib
import json
import sys
import tempfile
from pathlib import Path
from string import Formatter

import jinja2
import yaml
from filelock import FileLock

from elbench_desktop.core.language import TITLE

ROOT = Path(__file__).parents[1]
CATALOGUE = ROOT / "resources" / "translations" / "zh.json"
TITLED = ("configs/modules.yaml", "configs/files.yaml")
TITLED += ("configs/providers.yaml", "data/starter/tasks.yaml")
_ARGUMENT = {"tr": 0, "tr_count": 1}


def messages():
    """Each message, with the first file that uses it. One that is no literal comes as None."""
    found = {}
    for pattern, read in (("elbench_desktop/**/*.py", _in_code), ("resources/**/*.html", _in_page)):
        for path in sorted(ROOT.glob(pattern)):
            if path.name != "language.py" or path.parent.name != "core":
                for message in read(path.read_text(encoding="utf-8")):
                    found.setdefault(message, path.relative_to(ROOT).as_posix())
    for name, titles in _shipped_titles():
        for title in titles:
            found.setdefault(TITLE + title, name)
    return found


def _shipped_titles():
    def read(name):
        return yaml.safe_load((ROOT / name).read_bytes())

    for name in TITLED:
        entries = read(name).values()
        yield name, [entry["title"] for entry in entries]
        tasks = [entry["task"] for entry in entries if "task" in entry]
        shared = [task for task in tasks if tasks.count(task) > 1]
        yield name, map(_row_title, shared)
    for mapping in read("configs/field_mappings.yaml").values():
        yield "configs/field_mappings.yaml", mapping.get("topic_names", {}).values()
    for path in sorted(ROOT.glob("configs/rubrics/*.yaml")):
        rubric = read(path)
        yield "configs/rubrics", [rubric["title"], *(one["name"] for one in rubric["criteria"])]
    starter = read("data/starter/tasks.yaml").values()
    for name in sorted({task["rubric"] for task in starter if "rubric" in task}):
        yield "configs/rubrics", _guidance(read(f"configs/rubrics/{name}.yaml"))
    for path in sorted(ROOT.glob("configs/rubric_templates/*.yaml")):
        yield "configs/rubric_templates", filter(str.isascii, [read(path)["title"]])
    for path in sorted(ROOT.glob("data/starter/*/*")):
        if path.suffix == ".yaml":
            rows = read(path)["tasks"]
        else:
            rows = map(json.loads, path.read_bytes().splitlines())
        yield "data/starter", [row["topic"] for row in rows]
        if path.parent.name == "zh":
            task = read("data/starter/tasks.yaml")[path.stem]
            yield "data/starter", [f"{task['title']} (Chinese)", _row_title(path.stem)]
    yield "data/example_scenario.yaml", [read("data/example_scenario.yaml")["title"]]
    demo = read("data/demo.yaml")
    cast = (*demo["models"], demo["judge"], demo["student"])
    yield "data/demo.yaml", [demo["name"], *(model["id"] for model in cast)]


def _guidance(rubric):
    """What a teacher reads when she marks by this rubric."""
    yield rubric["brief"].strip()
    for criterion in rubric["criteria"]:
        yield criterion["description"].strip()
        yield from criterion.get("anchors", {}).values()
    yield from rubric.get("must_not", ())


def _row_title(task):
    """In the Breakdown, of a task that several files share."""
    return task.replace("_", " ").capitalize()


def _in_code(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda node: node.lineno):
        if (at := _ARGUMENT.get(getattr(call.func, "id", None))) is not None:
            yield call.args[at].value if isinstance(call.args[at], ast.Constant) else None


def _in_page(source):
    for call in jinja2.Environment().parse(source).find_all(jinja2.nodes.Call):
        if (at := _ARGUMENT.get(getattr(call.node, "name", None))) is not None:
            yield getattr(call.args[at], "value", None)


def gaps(message):
    try:
        return {field[1:] for field in Formatter().parse(message) if field[1] is not None}
    except ValueError:  # a lone bracket, in a message that is never filled in
        return set()


def translations():
    return json.loads(CATALOGUE.read_bytes())


def _id(message):
    return hashlib.sha256(message.encode()).hexdigest()[:7]


def _print_missing(folders):
    known, last = translations(), None
    for message, file in messages().items():
        if message and message not in known and (not folders or any(f in file for f in folders)):
            if last != (last := file):
                print(f"# {file}")
            print(_id(message), json.dumps(message, ensure_ascii=False))


def _add(known, file):
    by_id = {_id(message): message for message in messages() if message}
    for key, text in json.loads(Path(file).read_bytes()).items():
        if key in by_id and gaps(text) == gaps(by_id[key]):
            known[by_id[key]] = text
        else:
            print(f"Left out {key}: no message has this id, or their gaps differ.")
    return known


def main(action, *arguments):
    if action == "missing":
        return _print_missing(arguments)
    with FileLock(Path(tempfile.gettempdir(), "elbench-messages.lock")):
        known = translations()
        if action == "add":
            known = _add(known, *arguments)
        else:
            known = {message: known[message] for message in known.keys() & messages().keys()}
        text = json.dumps(known, ensure_ascii=False, indent=0, sort_keys=True)
        return CATALOGUE.write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
