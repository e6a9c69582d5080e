"""`elbench selfcheck`."""

import typer

from elbench_desktop.cli.output import AsJson, say, say_json
from elbench_desktop.core.language import tr


def selfcheck(as_json: AsJson = False) -> None:
    """Check that this installation works. It needs no network and leaves your results alone."""
    from elbench_desktop.app.selfcheck import check_installation

    findings = []
    for finding in check_installation():
        findings.append(finding)
        if not as_json:
            outcome = tr("works") if finding.ok else tr("FAILED")
            say(f"{finding.name}: {finding.detail if finding.ok and finding.detail else outcome}")
            if not finding.ok:
                say(f"    {finding.detail}")
    ok = all(finding.ok for finding in findings)
    if as_json:
        say_json({"ok": ok, "checks": findings})
    elif ok:
        say(tr("The installation works."))
    else:
        say(tr("Part of the app does not work. Your results are safe. Install it again."))
    raise typer.Exit(0 if ok else 1)
