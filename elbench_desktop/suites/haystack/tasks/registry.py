"""Every task, by its name in an experiment."""

from elbench_desktop.suites.haystack.tasks import (
    absent,
    ancestors,
    conflicting,
    counting,
    distractor,
    key_value,
    paraphrase,
    reasoning,
    several,
    single,
)

TASKS = {
    "s-rt": single.TASK,
    "m-rt": several.TASK,
    "m-rs": reasoning.TASK,
    "atc": ancestors.TASK,
    "counting": counting.TASK,
    "key-value": key_value.TASK,
    "conflicting": conflicting.TASK,
    "distractor": distractor.TASK,
    "paraphrase": paraphrase.TASK,
    "absent": absent.TASK,
}
