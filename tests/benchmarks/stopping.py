"""The figures of docs/scores.md: `python -m tests.benchmarks.stopping [RUNS]`."""

import sys
from collections import defaultdict
from statistics import fmean

from tests.support.stopping import covered, simulate

CASES = (  # points behind the best, the share of m0's answers cut off, and the share of RUNS
    ((0, 10), 0, 1),
    ((0, 5), 0, 1),
    ((0, 2), 0, 1),
    ((0, 0), 0, 1),
    ((0, 0), 0.04, 0.25),
    ((1, 0), 0.04, 0.25),
    ((0,) * 9, 0, 0.25),
)


def report(behind, cut_off, count):
    runs = [simulate(behind, seed, cut_off) for seed in range(count)]
    winners = [run.summary.verdict.winner for run in runs]
    figures = {
        "calls": [run.share_of_calls for run in runs],
        "stopped early": [run.stopped_early for run in runs],
        "a winner": [winner is not None for winner in winners],
        "m0 wins": [winner == "m0" for winner in winners],
    }
    coverage = defaultdict(list)
    for run in () if cut_off else runs:
        for kind, held in covered(run, behind).items():
            coverage[f"{kind} covered"] += held
            if run.stopped_early:
                coverage[f"{kind} covered after a stop"] += held
    shown = (f"{name} {fmean(values):.1%}" for name, values in (figures | coverage).items())
    print(f"{behind}, cut off {cut_off:.0%}, {count} runs:", "; ".join(shown), flush=True)


if __name__ == "__main__":
    for behind, cut_off, share in CASES:
        report(behind, cut_off, round(share * int(sys.argv[1] if sys.argv[1:] else 400)))
