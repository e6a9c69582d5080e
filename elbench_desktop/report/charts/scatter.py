"""Score against cost or speed. A model whose figure is unknown is named, never drawn at zero."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from elbench_desktop.core.figures import ModelScores
from elbench_desktop.core.language import tr
from elbench_desktop.report.charts.canvas import MARGIN, Canvas, Target
from elbench_desktop.report.charts.labels import LABEL_ROOM, Label, draw_labels, label_height
from elbench_desktop.report.charts.lines import LEFT, score_axis
from elbench_desktop.report.charts.palette import MUTED, RULE, series_style
from elbench_desktop.report.charts.text import wrap
from elbench_desktop.report.phrases import money_text, score_text
from elbench_desktop.stats.wording import model_label

_WIDE, _HIGH, _INSET = 440, 260, 16
_WIDEST_SPREAD = 30  # beyond this ratio, an even scale would heap the small values together


class Measure(NamedTuple):
    title: str
    value: Callable[[ModelScores], float | None]
    text: Callable[[float], str]
    tick: Callable[[float], str]
    unknown: str
    advice: str

    def words(self, model: ModelScores) -> str:
        if model.pasted:
            return tr("pasted in by hand, so not measured")
        value = self.value(model)
        return self.unknown if value is None else self.text(value)


def cost() -> Measure:
    """For the same number of answers, since models may have been asked different numbers."""

    def value(model: ModelScores) -> float | None:
        answers = sum(model.overall.counts.values())
        return 1000 * model.cost_usd / answers if model.cost_usd is not None and answers else None

    return Measure(
        tr("Cost of 1,000 answers"),
        value,
        money_text,
        lambda usd: max(f"${usd:,.2f}", f"${_plain(usd)}", key=len),
        money_text(None),
        tr("Higher is better; further left is cheaper."),
    )


def speed() -> Measure:
    def text(seconds: float) -> str:
        return tr("under 0.1 s") if seconds < 0.1 else tr("{seconds:,.1f} s", seconds=seconds)

    return Measure(
        tr("Typical wait for an answer"),
        lambda model: None if model.median_latency_ms is None else model.median_latency_ms / 1000,
        text,
        lambda seconds: tr("{seconds} s", seconds=_plain(seconds)),
        tr("speed unknown"),
        tr("Higher is better; further left is faster."),
    )


def scatter(
    models: Sequence[ModelScores],
    numbers: Mapping[str, int],
    measure: Measure,
    title: str,
    subtitle: str,
) -> Canvas:
    canvas = Canvas(LEFT + _WIDE + LABEL_ROOM + MARGIN, title, subtitle)
    drawn, left_out = [], []
    for model in models:
        value = None if model.pasted else measure.value(model)
        if value is None or model.overall.value is None:
            left_out.append(model)
        else:
            drawn.append((model, value, model.overall.value))
    if drawn:
        _plot(canvas, drawn, numbers, measure)
    if left_out:
        canvas.paragraph(tr("Not drawn"), bold=True)
    for model in left_out:
        top, name = canvas.top, wrap(model_label(model), 900, 12, 1)[0]
        canvas.paragraph(f"{name}: {score_text(model.overall)} · {measure.words(model)}")
        canvas.spot(0, top, canvas.width, canvas.top - top, Target(model.id))
    return canvas


def _plot(
    canvas: Canvas,
    drawn: Sequence[tuple[ModelScores, float, float]],
    numbers: Mapping[str, int],
    measure: Measure,
) -> None:
    high = max(_HIGH, sum(label_height(model_label(m), with_figures=True) for m, _, _ in drawn))
    y_of = score_axis(canvas, _WIDE, high)
    ticks, share, by_tens = _scale([value for _, value, _ in drawn])
    bottom = y_of(0)

    def x_of(value: float) -> float:
        return LEFT + _INSET + (_WIDE - 2 * _INSET) * share(value)

    for tick in ticks:
        canvas.box(x_of(tick) - 0.5, y_of(100), 1, high, RULE)
        canvas.text(x_of(tick), bottom + 16, [measure.tick(tick)], size=11, anchor="middle")
    labels = []
    for model, value, score in drawn:
        x, number = x_of(value), numbers[model.id]
        if model.overall.interval:
            ends = [(x, y_of(end)) for end in model.overall.interval]
            canvas.line(ends, series_style(number)[0], thickness=1.5)
        figures = f"{score_text(model.overall)} · {measure.words(model)}"
        labels.append(Label(x, y_of(score), number, model.id, model_label(model), figures))
    draw_labels(canvas, labels, LEFT + _WIDE, bottom + 8)
    for label in labels:
        canvas.marker(label.x, label.y, label.number, Target(label.model_id))
    canvas.text(LEFT + _WIDE / 2, bottom + 38, [measure.title], colour=MUTED, anchor="middle")
    canvas.top = bottom + 56
    bars = tr("The upright line shows where the score out of 100 could be (95% interval).")
    canvas.paragraph(f"{measure.advice} {bars}")
    if by_tens:
        canvas.paragraph(tr("Each step to the right is ten times as much."))


def _scale(values: Sequence[float]) -> tuple[list[float], Callable[[float], float], bool]:
    """The ticks, how far along the axis a value lies, and whether it goes up in tens."""
    least, most = min(values), max(values) or 1
    if least > 0 and most / least > _WIDEST_SPREAD:
        low, high = floor(log10(least)), ceil(log10(most))
        tens = [10.0**power for power in range(low, high + 1)]
        return tens, lambda value: (log10(value) - low) / (high - low), True
    unit = 10.0 ** floor(log10(most / 5))
    step = next(unit * times for times in (1, 2, 5, 10, 20) if 5 * unit * times >= most)
    ticks = [step * n for n in range(ceil(most / step) + 1)]
    return ticks, lambda value: value / ticks[-1], False


def _plain(number: float) -> str:
    return f"{number:,.8f}".rstrip("0").rstrip(".")
