import pytest

from elbench_desktop.core.reviews import JudgeCheck, Share
from elbench_desktop.stats.distributions import wilson
from elbench_desktop.stats.judge.correction import corrected
from elbench_desktop.stats.judge.wording import judge_check_words
from elbench_desktop.stats.scores import in_points


@pytest.mark.parametrize(
    ("agreed", "marks", "judged", "advice"),
    [
        (0, 2, 100, "too few marks"),
        (0, 2, 2, "too few marks"),
        (2, 10, 100, "try another judge"),
        (10, 10, 100, "too few marks"),
        (20, 20, 100, "mostly agree"),
    ],
)
def test_advice_waits_for_enough_marks(agreed, marks, judged, advice):
    pairs = [(1.0, float(place < agreed)) for place in range(marks)]
    share = Share(count=agreed, out_of=marks, interval=in_points(wilson(agreed / marks, marks)))
    score = corrected([1.0] * judged, pairs, [])
    check = JudgeCheck(judged=judged, agreement=share, corrected=score)
    assert advice in judge_check_words(check)[0]
