import multiprocessing
import os
import signal

import pytest

from elbench_desktop.core.sidecar import apart, using_sidecar
from elbench_desktop.core.tokens import decode, encode
from elbench_desktop.report.charts.png import to_png

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


def test_tokens_and_pictures_are_the_same_from_the_other_process():
    text = "Good morning, 世界!"
    here = encode(text), text, to_png(SVG)
    with using_sidecar():
        assert (encode(text), decode(here[0]), to_png(SVG)) == here
        with pytest.raises(ValueError, match="invalid literal"):
            apart(int, "x")


def test_a_killed_process_is_replaced_and_none_is_left():
    with using_sidecar():
        first = apart(os.getpid)
        os.kill(first, signal.SIGTERM)
        second = apart(os.getpid)
    assert len({first, second, os.getpid()}) == 3
    assert second not in [child.pid for child in multiprocessing.active_children()]
