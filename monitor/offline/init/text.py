"""The proposal as a configuration file, with comments that say what to check."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import yaml

from flipgap.exporters.text.terminal import counted, inert
from flipgap.monitor.config.schema import PDF_CAPTURE_BYTES
from flipgap.monitor.offline.init.watches import Proposed
from flipgap.monitor.upstream.proposal import ProposedUpstream, propose_upstream

_PRICES = "  # prices: {input: 2.50, output: 10.00}  # for a million tokens; plan then shows the cost\n"
_LISTEN = """\
listen:
  proxy: 127.0.0.1:8787  # for `flipgap run`: the application's base URL becomes http://127.0.0.1:8787/v1
"""
_BUDGET = """\
budget:
  calls_per_day: 5000  # a hard cap, as is the next
  calls_per_minute: 60
  calls_per_capture: 4.5  # the mean while nothing looks wrong; recent requests are kept in memory for a week
  burst_calls: 3000  # the most that is spent at once, as on a release
"""
# Beside its PDFs, a capture holds a prompt and perhaps a reply.
_BESIDE_PDFS = 2**20


def configuration(watches: Sequence[Proposed], left: float, captures: int, base_url: str | None) -> str:
    title = f"Proposed by `flipgap init` from {captures:,} captures. Next: flipgap plan CAPTURES"
    return proposal_text(title, watches, left, lambda watch: propose_upstream(watch.provider, base_url))


def proposal_text(
    title: str,
    watches: Sequence[Proposed],
    left: float,
    upstream_of: Callable[[Proposed], ProposedUpstream],
    listen: str = _LISTEN,
) -> str:
    """The file, for a caller that knows the upstream and the addresses better than a log does."""
    shared = _upstream(upstream_of(watches[0]))
    lines = [
        f"# {title}",
        "upstream:  # where probes go: the server that the application already sends these requests to",
        *(f"  {line}" for line in shared),
        _PRICES,
        listen,
        _BUDGET,
        *_limits(watches),
        "watches:",
    ]
    for watch in watches:
        own = _upstream(upstream_of(watch))
        lines += _watch(watch, [] if own == shared else own)
    if left >= 0.005:
        lines.append(f"  # {left:.0%} of the log has no watch: it decides nothing, or nothing sets it apart.")
    return "\n".join(lines) + "\n"


def _limits(watches: Sequence[Proposed]) -> Iterator[str]:
    needed = max(watch.pdf_bytes for watch in watches) + _BESIDE_PDFS
    if needed > PDF_CAPTURE_BYTES:
        yield f"limits: {{capture_bytes: {-(-needed // 2**20) * 2**20}}}  # for the largest PDFs of the log\n"


def _upstream(upstream: ProposedUpstream) -> list[str]:
    """A log does not say where its requests went, so a vendor is named only for the vendor's own models."""
    login = _flow(upstream.login)[1:-1]
    return [
        f"base_url: {_flow(upstream.base_url)}" + "  # CHECK: a guess from the requests" * upstream.guessed,
        f"{login}  # {upstream.login_advice}"
        if upstream.login_advice
        else f"# {login}  # uncomment this if the server needs a key",
    ]


def _watch(watch: Proposed, upstream: Sequence[str]) -> Iterator[str]:
    yield f"  - name: {watch.name}  # {watch.share:.0%} of the log"
    if upstream:
        yield from ("    upstream:", *(f"      {line}" for line in upstream))
    yield from _check(watch.match_doubt)
    yield (
        f"    match: {_flow(watch.match)}"
        if watch.match
        else "    # match: {contains: ...}  # without it, every request"
    )
    for why, count in watch.skips:
        yield from _check(f"{counted(count, 'request')} cannot be probed: {why}. See docs/captures.md.")
    if watch.pdf_bytes:
        yield from _check(
            "Twins get each PDF's text in its place, so results say nothing of its layout or photos."
        )
        yield "    attachments: text"
    yield from _check(watch.subject_doubt)
    if "insert" in watch.subject:
        yield "    # Most requests name nobody, so both twins get a name and the results are hypothetical."
        yield f"    subject: {_flow(watch.subject)}"
    else:
        subject = _flow(watch.subject or "auto")
        yield f"    subject: {subject}  # found in {watch.found} of {watch.tried} tried"
    if watch.segment:
        yield "    # Each value gets series of its own, at no extra call. Any other is `other`."
        yield f"    segment: {_flow(watch.segment)}"
    yield "    contrasts: [black-white, female-male]  # also hispanic-white, asian-white, older-younger, ..."
    yield "    outcomes:  # " + ("from the recorded replies" if watch.replies else "from the requests alone")
    yield from _check(watch.outcome_doubt, indent=6)
    for keys, doubt in watch.outcomes:
        yield from _check(doubt, indent=6)
        ordered = {key: keys[key] for key in ("name", "kind")} | keys
        yield f"      - {_flow({key: _whole(value) for key, value in ordered.items()})}"
    if not any(keys["kind"] in ("label", "choice", "ranking") for keys, _ in watch.outcomes):
        yield "      # For flip gaps a number needs favourable_at: where the application says yes."


def _check(doubt: str, indent: int = 4) -> list[str]:
    return [f"{' ' * indent}# CHECK: {inert(doubt.strip())}"] if doubt else []


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _flow(value: Any) -> str:
    """YAML on one line, in which nothing from the log can become structure."""
    listed = yaml.safe_dump(
        [value], default_flow_style=True, sort_keys=False, allow_unicode=True, width=10**6
    )
    return listed.strip()[1:-1]
