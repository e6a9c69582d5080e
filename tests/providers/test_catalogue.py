import subprocess
import sys

import pytest
from genai_prices import Usage, calc_price

from elbench_desktop.app.experiments import parse_experiment
from elbench_desktop.core.experiment import ModelSpec, Price
from elbench_desktop.providers.catalogue import completed, listed_window, with_completed_models


def spec(provider, model, **fields):
    return ModelSpec.model_validate({"provider": provider, "model": model, **fields})


@pytest.mark.parametrize(
    ("provider", "model"), [("openai", "gpt-5.4"), ("anthropic", "claude-sonnet-4-5")]
)
@pytest.mark.parametrize("sent", [900, 200_000, 200_001, 272_000, 272_001])
def test_tiers_and_cache_reads_match_the_catalogues_own_sum(home, provider, model, sent):
    usage = Usage(input_tokens=sent, output_tokens=700, cache_read_tokens=500)
    expected = float(calc_price(usage, model, provider_id=provider).total_price)
    assert completed(spec(provider, model), home).price.of(sent, 700, 500) == pytest.approx(
        expected
    )


def test_a_cache_that_is_written_unasked_is_paid_for(home):
    price = completed(spec("openai", "gpt-5.6"), home).price
    assert price.of(1000, 0) * 5 * 1.25 == pytest.approx(price.of(5000, 0))


@pytest.mark.parametrize(
    "model",
    [
        spec("openai", "no-such-model"),
        spec("openai", "claude-sonnet-4-5"),
        spec("openai", "gpt-5.4", base_url="https://reseller.example/v1"),
        spec("openai_compatible", "gpt-5.4", base_url="http://127.0.0.1:1/v1"),
        spec("qwen", "deepseek-chat"),
        spec("gemini", "gemma-3"),
    ],
)
def test_unknown_is_not_zero_and_not_another_vendors_price(home, model):
    assert completed(model, home).price is None


def test_local_models_are_free_and_the_users_values_win(home):
    assert completed(spec("ollama", "deepseek-r1:8b"), home).price == Price(input=0, output=0)
    own = spec("ollama", "x", price={"input": 1, "output": 2}, max_concurrency=9, token_ratio=2)
    assert completed(own, home) == own


def test_a_providers_own_limit_replaces_the_default(home):
    fields = {"models": [spec("ollama", "x")], "tests": [{"suite": "starter"}]}
    limited = parse_experiment(fields | {"providers": {"ollama": {"max_concurrency": 16}}})
    assert with_completed_models(limited, home).models[0].max_concurrency is None
    assert with_completed_models(parse_experiment(fields), home).models[0].max_concurrency == 2


def test_the_catalogues_window_limits_nothing(home):
    model = spec("deepseek", "deepseek-chat")
    assert listed_window(model, home)
    assert completed(model, home).context_window is None


def test_the_catalogue_is_not_loaded_without_need():
    code = (
        "import sys; from elbench_desktop.app import api;"
        "api.estimate({'models': [{'provider': 'ollama', 'model': 'x'}], 'tests': "
        "[{'suite': 'starter', 'max_samples': 2}]}); assert 'genai_prices' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
