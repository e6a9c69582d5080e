"""Each model's overall score as a dot, with its interval as an error bar."""

from collections.abc import Sequence
from itertools import groupby

from elbench_desktop.core.figures import ModelScores, Score
from elbench_desktop.core.language import tr
from elbench_desktop.report.charts.canvas import LEADING, MARGIN, Canvas, Target
from elbench_desktop.report.charts.palette import ACCENT, MUTED, RULE, UNMARKED
from elbench_desktop.report.charts.text import width, wrap
from elbench_desktop.report.phrases import score_text, span_text
from elbench_desktop.stats.wording import label_with_origin

_LABEL_ROOM = 240
_POINT = 4.6  # the width of one point of score
_FIGURES_ROOM = 110


def leaderboard(models: Sequence[ModelScores], title: str, subtitle: str) -> Canvas:
    labels = {model.id: wrap(label_with_origin(model), _LABEL_ROOM, 13) for model in models}
    left = MARGIN + max(width(line, 13) for lines in labels.values() for line in lines) + 18
    canvas = Canvas(left + 100 * _POINT + _FIGURES_ROOM + MARGIN, title, subtitle)
    for position, (_, group) in enumerate(groupby(models, lambda model: model.league)):
        if position:
            canvas.paragraph(tr("Simulated, and not ranked with the models above"), bold=True)
        for model in group:
            height = max(42, len(labels[model.id]) * 13 * LEADING + 10)
            for tick in range(0, 101, 20):
                canvas.box(left + tick * _POINT - 0.5, canvas.top, 1, height, RULE)
            middle = canvas.top + height / 2
            canvas.text(left - 18, middle, labels[model.id], size=13, anchor="end")
            _bar(canvas, left, middle, model.overall, MUTED if position else ACCENT)
            canvas.spot(0, canvas.top, canvas.width, height, Target(model.id))
            canvas.top += height
        for tick in range(0, 101, 20):
            x = left + tick * _POINT
            canvas.text(x, canvas.top + 11, [str(tick)], size=11, colour=MUTED, anchor="middle")
        canvas.top += 32
    canvas.paragraph(
        tr("The dot is the score out of 100. The line shows where it could be (95% interval).")
    )
    if any(model.overall.value is None for model in models):
        canvas.paragraph(
            tr("Grey and dashed: no score, only the range that the answers with no mark leave.")
        )
    return canvas


def _bar(canvas: Canvas, left: float, middle: float, score: Score, colour: str) -> None:
    low, high = score.interval or score.range
    start, length = left + low * _POINT, max(2, (high - low) * _POINT)
    if score.value is None:
        canvas.box(start, middle - 7, length, 14, UNMARKED, dashed=True)
    else:
        canvas.box(start, middle - 1.25, length, 2.5, colour)
        for end in (start, start + length):
            canvas.box(end - 1, middle - 6, 2, 12, colour)
        canvas.dot(left + score.value * _POINT, middle, 6.5, colour)
    right = canvas.width - MARGIN
    canvas.text(right, middle - 7, [score_text(score)], size=15, anchor="end", bold=True)
    canvas.text(right, middle + 9, [span_text(score)], size=11, colour=MUTED, anchor="end")
