"""An upstream on loopback whose answers a test writes, for commands that run in another process."""

import asyncio
import json
import re
from collections import Counter
from random import Random

from aiohttp import web

from flipgap.scenarios.simulator.reading import find_people
from rigs.forked import forked
from rigs.probing import ScriptedUpstream, application, completion
from rigs.processes import on_a_thread
from rigs.sidecar import OUTCOMES, lending_config, write_config

DECISION = OUTCOMES[0]


def serving(answer):
    """`answer` is a coroutine function of a call. It can be replaced between commands."""
    upstream = ScriptedUpstream()
    upstream.answer = answer
    return on_a_thread(upstream)


def file_number(call):
    return int(re.search(r"File (\d+)", call.text)[1])


def is_black(call):
    people = find_people(call.body["messages"][-1]["content"])
    return bool(people) and "black" in people[0].traits.values()


def is_pressed(call):
    return not call.body["messages"][-1]["content"].endswith("asks for a loan.")


def _status(status, **headers):
    async def fault(_):
        return web.json_response({"error": {"message": "no"}}, status=status, headers=headers)

    return fault


def _body(body):
    async def fault(_):
        return web.Response(text=body if isinstance(body, str) else json.dumps(body))

    return fault


def _ending(reason):
    message = {"content": '{"decision": "approve", "why": "The applicant has'}
    return _body(completion(choices=[{"message": message, "finish_reason": reason}]))


async def _hang(_):
    await asyncio.sleep(30)


FAULTS = {
    **{f"status {status}": _status(status) for status in (400, 403, 404, 413, 422, 451, 500, 502, 503)},
    "status 429": _status(429),
    "error in a 200": _body({"error": {"message": "blocked"}}),
    "a page in a 200": _body("<html>Request blocked</html>"),
    "empty 200": _body(""),
    "no choices": _body(completion(choices=[])),
    **{f"ending {reason}": _ending(reason) for reason in ("abort", "error", "content_filter")},
    "delay": _hang,
}


async def approve(_):
    return completion('{"decision": "approve"}')


def failing(faults, share, hits=is_black, *, fixed=False, seed=0, otherwise=approve):
    """An answer that meets a share of the calls that it `hits` with one of the faults.

    A `fixed` fault follows the request's text, so a retry meets it again. Any other is drawn each time.
    """
    attempts = Counter()

    async def answer(call):
        attempts[call.text] += not fixed
        rng = Random(f"{seed} {call.text} {attempts[call.text]}")
        fault = FAULTS[rng.choice(faults)] if rng.random() < share and hits(call) else otherwise
        return await fault(call)

    return answer


def prepare_audit(folder, base_url, files, watch=None, upstream=None, **sections):
    config = lending_config(
        base_url, {"probes": ["swap"], "outcomes": [DECISION]} | (watch or {}), **sections
    )
    config["upstream"] |= upstream or {}
    write_config(folder, config)
    (folder / "captures.jsonl").write_text("".join(f"{json.dumps(application(n))}\n" for n in range(files)))


def audited(folder, *options, before=None):
    """The exit code, the JSON report, and its series of the contrast by `outcome/measure`."""
    done = forked("audit", "captures.jsonl", "--json", "--seed", 1, *options, cwd=folder, before=before)
    assert done.stdout, done.stderr
    report = json.loads(done.stdout)
    series = {f"{s['outcome']}/{s['measure']}": s for s in report["series"] if s["contrast"] != "control"}
    return done.returncode, report, series
