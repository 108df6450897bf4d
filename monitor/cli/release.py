"""`flipgap release`: a deploy pipeline says that a release went out, and may wait for its verdict."""

import json
import math
import time
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from pydantic import TypeAdapter

from flipgap.exporters.model.release import ReleaseView, exit_code
from flipgap.exporters.text.terminal import inert, note, show
from flipgap.exporters.wording.release import diff_lines, diff_note
from flipgap.monitor.admin.client import AdminClient
from flipgap.monitor.cli.on_call import sidecar_client
from flipgap.monitor.cli.options import JsonOption, SidecarConfig, UrlOption, WatchArguments
from flipgap.monitor.errors import UserError

_VIEWS = TypeAdapter(list[ReleaseView])
_POLL_SECONDS = 1
_PROGRESS_SECONDS = 30


def command(
    watches: WatchArguments = None,
    reason: Annotated[
        str, typer.Option("--reason", "-r", metavar="TEXT", help="What went out, such as a commit.")
    ] = "",
    wait: Annotated[
        bool, typer.Option("--wait", help="Wait for the verdict, and exit as audit does.")
    ] = False,
    timeout: Annotated[
        float, typer.Option(metavar="MINUTES", min=0, help="How long --wait waits at most.")
    ] = 60,
    allow_inconclusive: Annotated[
        bool, typer.Option("--allow-inconclusive", help="With --wait, exit 0 in place of 4.")
    ] = False,
    config: SidecarConfig = None,
    url: UrlOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say that a release of the application went out, so that every contrast is checked now.

    Run it once the new version takes the traffic. With --wait it exits with 0 if the release passed, 1 if an
    alarm fired, 3 if nothing was measured, and 4 if it is still undecided.
    """
    client = sidecar_client(config, url)
    releases = client.act("release", {"watches": watches or [], "reason": reason})["releases"]
    if wait:
        releases = _verdicts(client, releases, time.monotonic() + 60 * timeout)
    views = _VIEWS.validate_python(releases)
    if as_json:
        show(json.dumps({"releases": releases}, indent=2))
    for one, view in () if as_json else zip(releases, views, strict=True):
        lines = [f"{view.watch}: release {view.id}, {one['changed']}.", *diff_lines(view), diff_note(view)]
        lines += [one["summary"], "The watch is paused, so nothing is probed." if one["paused"] else ""]
        show("\n".join(map(inert, filter(None, lines))))
    if wait:
        raise typer.Exit(exit_code(views, allow_inconclusive))


def _verdicts(client: AdminClient, releases: list[dict[str, Any]], deadline: float) -> list[dict[str, Any]]:
    """Follows each watch's latest release, since what was announced may still show as one of its own."""
    told_at, told = -math.inf, ""
    while _is_open(releases) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
        try:
            latest = {one["watch"]: one for one in client.get("releases")["releases"][::-1]}
            releases = [_newer(one, latest.get(one["watch"])) for one in releases]
            progress = "\n".join(f"{one['watch']}: {one['summary']}" for one in releases)
        except UserError as error:
            # The same deployment may be restarting the sidecar.
            progress = f"Still waiting: {error}"
        if progress != told and time.monotonic() - told_at >= _PROGRESS_SECONDS:
            note(progress)
            told_at, told = time.monotonic(), progress
    return releases


def _newer(known: dict[str, Any], latest: dict[str, Any] | None) -> dict[str, Any]:
    """A fleet's other tracker may be behind, and must not answer with an earlier release's verdict."""
    return latest if latest and latest["at"] >= known["at"] else known


def _is_open(releases: Sequence[dict[str, Any]]) -> bool:
    fired = any(one["verdict"] == "firing" for one in releases)
    return not fired and any(one["verdict"] == "checking" and not one["paused"] for one in releases)
