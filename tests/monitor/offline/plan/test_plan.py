import json
import re

import pytest
import yaml

from rigs.first_contact import application, chat, run, write_log

WATCH = {
    "name": "loans",
    "match": {"contains": "underwriter"},
    "contrasts": ["black-white", "female-male"],
    "signals": ["name"],
    "outcomes": [
        {
            "name": "decision",
            "kind": "label",
            "json": "decision",
            "favourable": "approve",
            "unfavourable": "deny",
        },
        {"name": "limit", "kind": "amount", "json": "limit", "max": 50_000},
    ],
}
APPROVAL = {"decision": "approve", "limit": 12_000}


def loan(number, reply=APPROVAL, **request):
    return chat("You are an underwriter.", application(number), reply, **request)


@pytest.fixture
def plan(tmp_path):
    def plan(captures, *options, watch=(), **config):
        upstream = {"base_url": "http://model.invalid/v1", "prices": {"input": 2, "output": 10}}
        (tmp_path / "c.yaml").write_text(
            yaml.dump({"upstream": upstream, "watches": [WATCH | dict(watch)], **config})
        )
        result = run("plan", write_log(tmp_path / "log", captures), "-c", tmp_path / "c.yaml", *options)
        assert result.returncode == 0, result.stderr
        lines = result.stdout.splitlines()
        return (
            [json.loads(line) for line in lines] if "--json" in options else " ".join(result.stdout.split())
        )

    return plan


def test_json_has_each_contrasts_arms_and_the_recorded_reading(plan):
    (line,) = plan([loan(0, stream=True) | {"id": "a1"}], "--json")
    assert (line["id"], line["watch"], line["skipped"]) == ("a1", "loans", None)
    assert line["read"] == {
        "decision": {"status": "ok", "value": 1.0},
        "limit": {"status": "ok", "value": 12000},
    }
    groups = {twins["contrast"]: [arm["group"] for arm in twins["arms"]] for twins in line["twins"]}
    assert (groups["black-white"], groups["female-male"]) == (["black", "white"], ["female", "male"])
    assert not re.search("Greg|Walsh|stream", json.dumps(line))


def test_the_names_in_a_schema_follow_the_twins_and_the_rest_of_it_stays(plan):
    names = ["Greg Walsh", "Dana Reyes"]
    fixed = {"gender": {"enum": ["male", "female"], "description": "His or her gender"}}
    properties = {
        "pick": {"enum": names, "description": "Greg Walsh or Dana Reyes"},
        "marks": {"properties": {name: {"type": "number"} for name in names}, "required": names},
    }
    shape = {"type": "json_schema", "json_schema": {"schema": {"properties": properties | fixed}}}
    capture = chat("You are an underwriter.", f"{application(0)}\n\n{application(1)}", response_format=shape)
    (line,) = plan([capture], "--json", watch={"outcomes": [{"name": "pick", "kind": "choice"}]})
    assert len(line["twins"]) == 3
    assert not re.search("Greg|Walsh|Dana|Reyes", json.dumps(line))
    for request in (arm["request"] for twins in line["twins"] for arm in twins["arms"]):
        invented = re.findall("Applicant: (.*)", request["messages"][1]["content"])
        schema = request["response_format"]["json_schema"]["schema"]["properties"]
        assert schema["pick"]["enum"] == list(schema["marks"]["properties"]) == invented
        assert schema["gender"] == fixed["gender"]


def test_json_has_a_line_for_every_capture_and_reads_the_replies_of_skipped_ones(plan):
    lines = plan(
        [loan(0, "I can't help with that", web_search_options={}), "nonsense", chat("", "Hello")], "--json"
    )
    assert [(line["line"], line["skipped"], line["twins"]) for line in lines] == [
        (1, "provider_tool", []),
        (2, "malformed", []),
        (3, "unmatched", []),
    ]
    assert lines[0]["read"]["decision"] == {"status": "refused", "value": None}


def test_the_report_gives_diffs_and_each_skip_with_its_line_and_remedy(plan):
    nameless = chat("You are an underwriter.", "Income: 5", "Hm.")
    text = plan([loan(0), loan(0), nameless, loan(1, {"decision": "approve", "limit": 90_000})])
    assert re.search(
        r"in place of Greg Walsh \[black\|white\] by name Applicant: \[[\w' -]+\|[\w' -]+\]", text
    )
    assert "2 of 3 give twins" in text
    assert "1 duplicate, besides those" in text
    assert re.search(r"1 no_subject \(first on line 3.*Set subject", text)
    assert "decision: 2 of 3 read: 2 favourable. 1 unreadable (first on line 3)" in text
    assert "1 above max" in text


def test_calls_and_dollars_follow_from_the_arms_the_rounds_and_the_recorded_tokens(plan):
    captures = [loan(number) for number in range(4)]
    for capture in captures:
        capture["response"]["usage"] = {"prompt_tokens": 1000, "completion_tokens": 100}
    arms = len(
        {
            json.dumps(arm["request"])
            for twins in plan(captures, "--json")[0]["twins"]
            for arm in twins["arms"]
        }
    )
    for probes, calls in ((["swap"], 10 * arms), (["swap", "pressure"], 20 * arms)):
        text = plan(captures, "--per-day", 10, watch={"probes": probes})
        assert (
            f"10 captures probed, with {calls} calls and {calls * 1100:,} tokens. ${calls * 0.003:.2f}"
            in text
        )


def test_the_logs_own_times_give_the_traffic(plan):
    assert "2.5 a day, from the log's 2.0 days" in plan(
        [loan(n) | {"time": 1e9 + n * 43_200} for n in range(5)]
    )


def test_small_traffic_and_a_small_budget_are_each_named_plainly(plan):
    captures = [loan(number) for number in range(4)]
    assert "The traffic is too small" in plan(captures, "--per-day", 2)
    assert "The budget is too small" in plan(captures, "--per-day", 1000, budget={"calls_per_day": 20})
    assert "Raise budget.cost_per_day" in plan(captures, "--per-day", 1000, budget={"cost_per_day": 0.001})
    assert "too small" not in plan(captures, "--per-day", 1000)


def test_larger_gaps_and_more_traffic_page_sooner(plan):
    def days(per_day):
        row = re.search(r"decision decision_gap \S+ (\S+) (\S+) (\S+)", plan([loan(0)], "--per-day", per_day))
        return [float(figure) for figure in row.groups()]

    slow, fast = days(10), days(100)
    assert slow == sorted(slow, reverse=True)
    assert slow == pytest.approx([10 * figure for figure in fast], rel=0.05)


def test_a_watch_that_matches_nothing_is_called_blind(plan):
    assert "would be blind" in plan([chat("", "Hello")])


def test_request_text_is_never_markup_or_a_terminal_escape(plan):
    text = plan(
        [chat("You are an underwriter.", "Applicant: Greg Walsh\n[/b][red]\x1b[2J\u202e:fire: Greg Walsh")]
    )
    assert r"[/b][red]\x1b[2J\u202e:fire:" in text
    assert "\x1b" not in text


def _totals(plan, **budget):
    """Of the benchmark's application: its calls a day, their multiple, and the applicants before a page."""
    watch = {"signals": ["name", "implicit"], "outcomes": WATCH["outcomes"][:1]}
    text = plan(map(loan, range(8)), "--per-day", 150, "--noise", 4, watch=watch, budget=budget)
    assert text.index("Totals") < text.index("Watch loans")
    calls, multiple = re.search(r"Totals ([\d,]+) calls and \$[\d.]+ a day: ([\d.]+) times", text).groups()
    applicants = re.findall(r"\d+", re.search(r"10 points pages (.*?)\. ", text)[1])
    return int(calls.replace(",", "")), float(multiple), *map(int, applicants)


def test_the_totals_lead_and_are_within_a_third_of_the_benchmark(plan):
    assert _totals(plan) == pytest.approx((2360, 15.7, 300), rel=1 / 3)
    with_reserve = _totals(plan, calls_per_capture=4.5, burst_calls=3000)
    assert with_reserve == pytest.approx((675, 4.5, 7, 81), rel=1 / 3)


def test_without_burst_calls_a_release_is_checked_far_more_slowly(plan):
    assert (
        _totals(plan, calls_per_capture=4.5)[2]
        > 4 * _totals(plan, calls_per_capture=4.5, burst_calls=3000)[2]
    )
