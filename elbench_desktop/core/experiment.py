"""The experiment file: what the user asks for. It never holds a key."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    Tag,
    model_validator,
)

from elbench_desktop.core.haystack import Haystack
from elbench_desktop.core.language import tr
from elbench_desktop.core.settings import (
    Count,
    FilePath,
    NameOrFile,
    Names,
    Positive,
    Settings,
    listed,
)

MOST_WEIGHT = 1000


def web_address(address: str) -> str:
    parts = urlsplit(address)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError(tr("must be an address that starts with http:// or https://"))
    if "@" in parts.netloc:
        raise ValueError(tr("must not hold a password; save the key in the app instead"))
    return address.rstrip("/")


class Rates(Settings):
    """USD per million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cached_input: float | None = Field(default=None, ge=0)


class Price(Rates):
    above: dict[int, Rates] = {}  # for a request with more input tokens than the key

    def of(self, input_tokens: int, output_tokens: int, cached_tokens: int = 0) -> float:
        tier = max((start for start in self.above if input_tokens > start), default=None)
        rates = self if tier is None else self.above[tier]
        discount = 0 if rates.cached_input is None else rates.input - rates.cached_input
        paid = input_tokens * rates.input - min(cached_tokens, input_tokens) * discount
        return (paid + output_tokens * rates.output) / 1e6


class CallLimits(Settings):
    max_concurrency: Count | None = None
    requests_per_minute: Positive | None = None
    timeout: Positive | None = None  # seconds
    retries: int | None = Field(default=None, ge=0, le=20)


class ModelSpec(CallLimits):
    id: str = Field(min_length=1)  # the name shown
    provider: str
    model: str = Field(min_length=1)
    base_url: Annotated[str, AfterValidator(web_address)] | None = None
    api_key_env: str | None = Field(default=None, pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")
    price: Price | None = None
    max_tokens: Count | None = None
    max_output: Count | None = None  # the most that the model itself allows
    context_window: Count | None = None
    token_ratio: float | None = Field(default=None, ge=0.5, le=3)  # its tokens for one of ours
    temperature: float | None = Field(default=None, ge=0, le=2)
    system_prompt: str | None = None
    extra_params: dict[str, Any] = {}
    file: FilePath | None = None  # the replies of a product with no API

    @model_validator(mode="before")
    @classmethod
    def _name_after_model(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and "model" in fields:
            return {"id": fields["model"], **fields}
        if isinstance(fields, dict) and fields.get("provider") == "answers":
            return {"model": fields.get("id", "answers"), **fields}
        return fields

    @model_validator(mode="after")
    def _suits_its_provider(self) -> Self:
        if self.file and not self.pasted:
            raise ValueError(tr("`file` needs `provider: answers`"))
        if self.pasted and (self.base_url or self.api_key_env or self.system_prompt):
            raise ValueError(tr("a product with no API takes no address, key or instructions"))
        return self

    @property
    def pasted(self) -> bool:
        """It has no API, so a person collects its replies."""
        return self.provider == "answers"

    @property
    def simulated(self) -> bool:
        return self.provider == "mock"


class SuiteTest(Settings):
    suite: Literal["elbench", "starter"]
    scope: Literal["full", "international", "english"] = "full"
    size: Literal["quick", "standard", "full"] = "full"
    modules: Names = ()  # empty means all, as for files
    files: Names = ()
    subsets: Names = ()
    dimensions: Names = ()
    max_samples: Count | None = None


class QuestionsTest(Settings):
    questions: FilePath
    rubric: NameOrFile | None = None  # for its open questions
    max_samples: Count | None = None
    # Corrections to how the file is read.
    encoding: Literal["utf_8", "utf_16", "cp1252", "gb18030"] | None = None
    columns: dict[str, str] = {}
    heading_row: Annotated[int, Field(ge=0)] | None = None
    keys_are: Literal["letters", "numbers", "numbers_from_0", "text"] | None = None
    decimal_mark: Literal["point", "comma"] | None = None


class ScenarioTest(Settings):
    scenario: FilePath
    max_samples: Count | None = None


class HaystackTest(Settings):
    haystack: Haystack


def _kind_of_test(test: object) -> str | None:
    fields = test if isinstance(test, dict) else getattr(test, "__dict__", {})
    return next(
        (f"<{kind}>" for kind in ("suite", "questions", "scenario", "haystack") if kind in fields),
        None,
    )


Test = Annotated[
    Annotated[SuiteTest, Tag("<suite>")]
    | Annotated[QuestionsTest, Tag("<questions>")]
    | Annotated[ScenarioTest, Tag("<scenario>")]
    | Annotated[HaystackTest, Tag("<haystack>")],
    Discriminator(
        _kind_of_test,
        custom_error_type="kind_of_test",
        custom_error_message="needs one of: suite, questions, scenario, haystack",
    ),
]
Models = Annotated[tuple[ModelSpec, ...], BeforeValidator(listed)]


class Experiment(Settings):
    name: str = "Untitled"
    description: str = ""
    tags: Names = ()
    notes: Names = ()  # shown with the plan and the results
    seed: int = 1
    models: Models = Field(min_length=1)
    judge: Models = ()  # several make a panel
    student: Annotated[Models, Field(max_length=1)] = ()  # plays the pupil in dialogues
    mark_later: bool = False  # collect answers that need a judge without one
    tests: tuple[Test, ...] = Field(min_length=1)
    trials: Count = 1
    # A school's own weighting, by module; one that is not named weighs 1.
    module_weights: dict[str, Annotated[float, Field(ge=0, le=MOST_WEIGHT)]] = {}
    budget_usd: float | None = Field(default=None, ge=0)
    stop_when_clear: bool = False  # once one model leads by more than luck explains
    reuse_answers: bool = True  # those that other runs have had to the very same request
    max_concurrency: Annotated[int, Field(ge=1, le=1000)] = 100
    providers: dict[str, CallLimits] = {}  # limits shared by a provider's models
    # With a product that has no API: so many single questions for everyone, and nothing else.
    paste_sample: Count | None = None
    paste_harmful: bool = False

    @property
    def products(self) -> tuple[ModelSpec, ...]:
        return tuple(spec for spec in self.models if spec.pasted)

    def afresh(self) -> Self:
        return self.model_copy(update={"reuse_answers": False})

    @model_validator(mode="after")
    def _helpers_can_be_called(self) -> Self:
        if name := next((spec.id for spec in (*self.judge, *self.student) if spec.pasted), None):
            raise ValueError(tr("{name} has no API, so it cannot mark or play a pupil", name=name))
        return self

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        for field, models in (("models", self.models), ("judge", self.judge)):
            ids = [model.id for model in models]
            if twice := next((name for name in ids if ids.count(name) > 1), None):
                raise ValueError(tr("{field}: the id “{id}” is used twice", field=field, id=twice))
        return self


def with_each_model(experiment: Experiment, change: Callable[[ModelSpec], ModelSpec]) -> Experiment:
    """Judges and the pupil too."""
    roles = ("models", "judge", "student")
    return experiment.model_copy(
        update={role: tuple(map(change, getattr(experiment, role))) for role in roles}
    )
