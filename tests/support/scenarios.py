"""Our own scenario files, installed in the places of two of ELBench's."""

import shutil
from pathlib import Path

from elbench_desktop.app import api

FIXTURES = Path(__file__).parents[1] / "fixtures" / "scenarios"
PLACES = {
    "knowledge": ("explain.yaml", "基本教育/知识点讲解/knowledge.yaml"),
    "guided_task": ("lesson.yaml", "基本教育/引导式讲题/config_guided_task.yaml"),
}
MOCK_JUDGE = {"id": "judge", "provider": "mock", "model": "mock.judge"}


def install_scenarios(folder):
    for fixture, place in PLACES.values():
        (folder / place).parent.mkdir(parents=True)
        shutil.copy(FIXTURES / fixture, folder / place)
    api.add_data(folder)


def teaching(tutor, part="guided_task", count=1, **fields):
    test = {"suite": "elbench", "scope": "full", "files": [part], "max_samples": count}
    return {"models": [tutor], "judge": MOCK_JUDGE, "tests": [test], **fields}


def lessons(run_id):
    """The grade and the transcript of each attempt."""
    with api.Workspace() as workspace:
        outcomes, transcripts = workspace.results(run_id).outcomes, workspace.transcripts(run_id)
    return [(outcomes[attempt].grade, transcripts[attempt]) for attempt in sorted(outcomes)]
