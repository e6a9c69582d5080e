"""Every figure of a run, computed once for the window, the reports and the command line."""

from math import isclose

from msgspec.structs import replace

from elbench_desktop.core.figures import Summary, Weighting
from elbench_desktop.core.garbage import collection_paused
from elbench_desktop.core.language import tr
from elbench_desktop.core.runs import Results, RunState
from elbench_desktop.stats.ranking import ranking
from elbench_desktop.stats.safety import safety_standings
from elbench_desktop.stats.safety_wording import with_safety
from elbench_desktop.stats.school_weights import module_shares, reweighted, weights_caution
from elbench_desktop.stats.strengths import profiles
from elbench_desktop.stats.tallies import tally_parts
from elbench_desktop.stats.wording import model_label


@collection_paused()
def summarise(results: Results) -> Summary:
    """The ranking, with safety, strong and weak areas, and the school's weighting."""
    tallies = tally_parts(results)
    summary = ranking(results, tallies)
    verdict, models = summary.verdict, summary.models
    names = {model.id: model_label(model) for model in models}
    safety = safety_standings(results, list(names))
    by_id = {standing.model_id: standing for standing in safety}
    shares, school = module_shares(results.plan), None
    if not all(isclose(share.school, share.published) for share in shares):
        hers = ranking(reweighted(results, shares), tallies)
        school = Weighting(
            shares=shares,
            overall={model.id: model.overall for model in hers.models},
            verdict=with_safety(hers.verdict, [by_id[model.id] for model in hers.models], names),
        )
        verdict = replace(verdict, cautions=(*verdict.cautions, weights_caution()))
        if results.info.state is RunState.FINISHED:
            line = tr("With your school's weights: {verdict}.", verdict=school.verdict.headline)
            verdict = replace(verdict, text=f"{verdict.text}\n{line}")
    leagues = dict.fromkeys(model.league for model in models)
    return replace(
        summary,
        verdict=with_safety(verdict, safety, names),
        safety=safety,
        profiles=tuple(
            profile
            for league in leagues
            for profile in profiles(
                results, tallies, [by_id[m.id] for m in models if m.league == league]
            )
        ),
        school=school,
    )
