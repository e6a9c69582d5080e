from elbench_desktop.app.experiments import load_experiment
from tests.support.running import write_experiment


def test_an_original_file_opens_and_saves_with_nothing_lost(user, tmp_path):
    fields = {
        "task_type": "ancestral_trace",
        "context_lengths": [1000, 2000],
        "needle_config": {"atc_hop_depth": 4, "domain": "science"},
        "models": [{"provider": "mock", "model": "mock.strong", "temperature": 0.3}],
    }
    original = write_experiment(tmp_path, fields)
    user.open(original)
    user.click("Save as…")
    user.choose(tmp_path / "copy")
    user.until((tmp_path / "copy.yaml").exists)
    assert load_experiment(tmp_path / "copy.yaml") == load_experiment(original)
