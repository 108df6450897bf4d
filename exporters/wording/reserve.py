"""A watch's reserve, and why a check waits, in plain words."""

from flipgap.exporters.model.snapshot import ReserveView

WAITING = {
    "reserve_empty": "no reserved file is unused, so it goes on with new captures. A posted log adds files",
    "prompt_changed": "the reserved files do not fit the new prompt, so it goes on with new captures",
    "budget_spent": "the budget is spent, so it goes on as that refills. See budget.burst_calls",
    "no_answers": "its probes get no usable answer",
}


def reserve_text(reserve: ReserveView) -> str:
    held = f"{reserve.captures:,} {'capture is' if reserve.captures == 1 else 'captures are'} in reserve."
    if reserve.waiting:
        return f"{held} A check is waiting: {WAITING[reserve.waiting]}."
    if reserve.checking:
        return f"{held} A check is under way."
    return f"{held} While nothing looks wrong, few of them are probed. flipgap release starts a full check."
