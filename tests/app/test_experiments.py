import pytest

from elbench_desktop.app import api
from elbench_desktop.app.experiments import load_experiment, save_experiment

MODEL = "models: [{provider: mock, model: mock.default}]\n"
TESTS = "tests: [{haystack: {}}]\n"


def model(fields):
    return f"models: [{{provider: openai_compatible, model: m, {fields}}}]\n{TESTS}"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "needs `models` and `tests`"),
        (TESTS, "models: is missing"),
        (MODEL + "tests: []", "tests: needs at least one"),
        (MODEL + TESTS + "trails: 2", "trails: is not a setting here. Did you mean trials?"),
        (MODEL + TESTS + "trials: 0", "trials: should be greater"),
        (MODEL + TESTS + "seed: 1\nseed: 2", "line 4: “seed” is given twice"),
        (MODEL + "tests: [{haystack: {depth_percents: [50]}}]", "haystack.depth_percents[0]"),
        (MODEL + "tests: [{quiz: a}]", "tests[0]: needs one of"),
        (MODEL + "tests: [{questions: gone.jsonl}]", "gone.jsonl"),
        (MODEL + "tests: [\n", "line 3"),
        (MODEL + TESTS + "name: " + "[" * 200 + "]" * 200, "100 deep"),
        (MODEL + TESTS + "name: !!python/object/apply:os.getcwd []", "cannot be read as YAML"),
        ("models: [{provider: acme, model: m}]\n" + TESTS, "provider: “acme” is not known"),
        (model("base_url: localhost"), "models[0].base_url"),
        (model("id: a"), "base_url"),
        (model("api_key: sk-secret"), "never holds a key"),
        (model("api_key_env: sk-secret"), "models[0].api_key_env"),
        (model("base_url: 'http://me:sk-secret@127.0.0.1/v1'"), "must not hold a password"),
    ],
)
def test_a_bad_file_gets_a_message_that_names_the_field(tmp_path, text, words):
    path = tmp_path / "bad.yaml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(api.UserError) as raised:
        api.run(path)
    assert words in str(raised.value)
    assert "sk-secret" not in str(raised.value)
    assert api.list_results() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_people_save_it_and_survives_saving(tmp_path, encoding):
    path = tmp_path / "plan.yaml"
    text = f"name: Élèves de première\n{MODEL}tests: [{{questions: banks/a.jsonl}}]\n"
    path.write_text(text, encoding=encoding, newline="\r\n")
    loaded = load_experiment(path)
    assert loaded.name == "Élèves de première"
    assert loaded.tests[0].questions == tmp_path / "banks" / "a.jsonl"

    save_experiment(loaded, path)
    assert "questions: banks/a.jsonl" in path.read_text(encoding="utf-8")
    assert load_experiment(path) == loaded
