"""What the terminal shows while flipgap learns."""

from collections.abc import Iterable, Iterator

from flipgap.exporters.model.learning import LearningView, SampleFindings
from flipgap.exporters.text.layout import heading, paragraph, render
from flipgap.exporters.text.terminal import counted, inert
from flipgap.exporters.wording import learning as say

_INDENT = 10


def welcome_text(view: LearningView) -> str:
    places = {
        "The application's base URL": view.proxy_url,
        "A gateway's copies, or logs": view.mirror_url,
        "Requests are forwarded to": view.upstream,
        "What flipgap learns is at": view.url,
    }
    lines = (f"  {what + ':':29}{inert(url)}" for what, url in places.items() if url)
    title = "There is no configuration yet, so flipgap forwards and learns. It makes no call of its own."
    return "\n".join([title, "", *lines, "", "Waiting for the first request."])


def arrivals_text(view: LearningView) -> str:
    title = f"{counted(view.arrived, 'request')} so far, with {view.sampled:,} in the sample"
    return "\n".join([render([heading(title, 0)]), *_remarks(say.arrivals(view))])


def findings_text(findings: SampleFindings) -> str:
    return "\n".join(_findings(findings))


def proposal_text(view: LearningView, findings: SampleFindings) -> str:
    """The configuration, and how to start the probes with it."""
    lines = (f"  {inert(line)}".rstrip() for line in findings.configuration.splitlines())
    return "\n".join([render([heading("Proposed configuration", 0)]), *lines, *_steps(view, findings)])


def refusal_text(view: LearningView) -> str:
    causes = (f"  {inert(line)}" for line in view.refusal.splitlines())
    title = render([heading("The probes have not started, and flipgap goes on learning", 0)])
    return "\n".join([title, *causes, f"Mend that, and reload again: kill -HUP {view.process}"])


def probing_text(view: LearningView) -> str:
    sample = counted(view.sampled, "request")
    return (
        f"\nThe probes are starting, with the sample of {sample}. Results are at {view.url}\n"
        "Few calls are made while nothing looks wrong. For a full check now, run: flipgap release --wait"
    )


def _findings(findings: SampleFindings) -> Iterator[str]:
    if aside := say.left_aside(findings):
        yield render([heading(f"Of the {findings.requests:,} that were studied", 0)])
        yield from _remarks(aside)
    if findings.few_applicants:
        yield "\n" + render([paragraph(say.FEW_APPLICANTS, 0)])
    for watch in findings.watches:
        yield render([heading(f"Watch {watch.plan.name}: {counted(watch.plan.captures, 'request')}", 0)])
        for title, remarks in say.sections(watch, findings).items():
            yield f"  {title}"
            yield from _remarks(remarks)
    yield "\n" + say.budget(findings)


def _steps(view: LearningView, findings: SampleFindings) -> Iterator[str]:
    yield render([heading("To start the probes", 0)])
    for number, step in enumerate(say.steps(view, findings), 1):
        yield f"  {number}. " + render([paragraph(step.text, 5)]).lstrip()
        if step.command:  # never wrapped, so that it can be pasted
            yield f"       {inert(step.command)}"


def _remarks(remarks: Iterable[say.Remark]) -> Iterator[str]:
    for remark in remarks:
        text = render([paragraph(inert(remark.text), _INDENT, "red" if remark.worrying else "")])
        yield f"{remark.figure:>{_INDENT - 1}} " + text[_INDENT:]
        if remark.advice:
            yield render([paragraph(remark.advice, _INDENT, "dim")])
