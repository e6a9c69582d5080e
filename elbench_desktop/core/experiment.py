"""The experiment file: what the user asks for. It never holds a key."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    Tag,
    ValidationInfo,
    model_validator,
)

from elbench_desktop.core import limits
from elbench_desktop.core.language import tr


def _beside_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = info.context["folder"] if info.context else Path()
    return (folder / path.expanduser()).resolve()


def _web_address(address: str) -> str:
    parts = urlsplit(address)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError(tr("must be an address that starts with http:// or https://"))
    if "@" in parts.netloc:
        raise ValueError(tr("must not hold a password; save the key in the app instead"))
    return address.rstrip("/")


def _listed(value: object) -> object:
    if value is None:
        return ()
    return value if isinstance(value, list | tuple) else (value,)


FilePath = Annotated[Path, AfterValidator(_beside_file)]
Count = Annotated[int, Field(ge=1)]
Positive = Annotated[float, Field(gt=0)]
Names = Annotated[tuple[str, ...], BeforeValidator(_listed)]


class Settings(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        str_strip_whitespace=True,
        defer_build=True,
    )


class Price(Settings):
    """USD per million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)


class CallLimits(Settings):
    max_concurrency: Count | None = None
    requests_per_minute: Positive | None = None
    timeout: Positive | None = None  # seconds
    retries: int | None = Field(default=None, ge=0, le=20)


class ModelSpec(CallLimits):
    id: str = Field(min_length=1)  # the name shown
    provider: str
    model: str = Field(min_length=1)
    base_url: Annotated[str, AfterValidator(_web_address)] | None = None
    api_key_env: str | None = Field(default=None, pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")
    price: Price | None = None
    max_tokens: Count | None = None
    context_window: Count | None = None
    temperature: float | None = Field(default=None, ge=0, le=2)
    system_prompt: str | None = None
    extra_params: dict[str, Any] = {}

    @model_validator(mode="before")
    @classmethod
    def _name_after_model(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and "model" in fields:
            return {"id": fields["model"], **fields}
        return fields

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
    max_samples: Count | None = None


class Haystack(Settings):
    task: Literal["s-rt"] = "s-rt"
    source: FilePath | None = None  # without it the text is generated
    context_lengths: tuple[Annotated[int, Field(ge=1, le=limits.HAYSTACK_TOKENS)], ...] = Field(
        default=(1000, 4000, 16000), min_length=1
    )
    depth_percents: tuple[Annotated[float, Field(ge=0, le=1)], ...] = Field(
        default=(0, 0.25, 0.5, 0.75, 1), min_length=1
    )
    language: Literal["en", "zh"] | None = None  # without it, that of the source
    padding: Literal["repeat", "generated"] | None = None  # for a source that is too short
    trials_per_cell: int = Field(default=1, ge=1, le=100)  # each trial hides another fact


class HaystackTest(Settings):
    haystack: Haystack


def _kind_of_test(test: object) -> str | None:
    fields = test if isinstance(test, dict) else getattr(test, "__dict__", {})
    return next(
        (f"<{kind}>" for kind in ("suite", "questions", "haystack") if kind in fields), None
    )


Test = Annotated[
    Annotated[SuiteTest, Tag("<suite>")]
    | Annotated[QuestionsTest, Tag("<questions>")]
    | Annotated[HaystackTest, Tag("<haystack>")],
    Discriminator(
        _kind_of_test,
        custom_error_type="kind_of_test",
        custom_error_message="needs one of: suite, questions, haystack",
    ),
]
Models = Annotated[tuple[ModelSpec, ...], BeforeValidator(_listed)]


class Experiment(Settings):
    name: str = "Untitled"
    seed: int = 1
    models: Models = Field(min_length=1)
    judge: Models = ()  # several make a panel
    student: Annotated[Models, Field(max_length=1)] = ()  # plays the pupil in dialogues
    mark_later: bool = False  # collect answers that need a judge without one
    tests: tuple[Test, ...] = Field(min_length=1)
    trials: Count = 1
    max_concurrency: Annotated[int, Field(ge=1, le=1000)] = 100
    providers: dict[str, CallLimits] = {}  # limits shared by a provider's models

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        for field, models in (("models", self.models), ("judge", self.judge)):
            ids = [model.id for model in models]
            if twice := next((name for name in ids if ids.count(name) > 1), None):
                raise ValueError(tr("{field}: the id “{id}” is used twice", field=field, id=twice))
        return self
