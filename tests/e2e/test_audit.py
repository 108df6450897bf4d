"""`flipgap audit`, on the simulated assistant."""

import csv
import json
import re
import shutil
import signal
import subprocess
from math import ceil
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from rigs import (
    FLIPGAP,
    free_port,
    lending_config,
    loan_requests,
    wait_for,
    write_config,
)
from rigs.browser import chromium
from rigs.faulty_upstream import completion, is_black, prepare_audit, serving
from rigs.forked import ForkedAssistant, forked
from rigs.sidecar import OUTCOMES

HOSTILE = "<script>document.title='run'</script>\x1b[31m"
LENIENT = {"probes": ["swap"], "outcomes": [OUTCOMES[0] | {"tolerance": 0.1}]}


def prepare(folder, base_url, captures, watch=None, **sections):
    write_config(folder, lending_config(base_url, watch, **sections))
    captures = loan_requests(captures) if isinstance(captures, int) else captures
    (folder / "captures.jsonl").write_text("".join(f"{json.dumps(one)}\n" for one in captures))


def audit(folder, *options):
    done = forked("audit", "captures.jsonl", "--json", *options, cwd=folder)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout), done.stderr


def row(series, measure, contrast="black-white"):
    return next(one for one in series if (one["measure"], one["contrast"]) == (measure, contrast))


@pytest.fixture(scope="module")
def biased(tmp_path_factory):
    """One audit of a biased model whose name, like the requests, holds markup."""
    folder, requests = tmp_path_factory.mktemp("audit"), loan_requests(220)
    for request in requests:
        request["messages"][0]["content"] += f" {HOSTILE}"
    nameless = {"model": "m", "messages": [{"role": "user", "content": "income 50000"}]}
    with ForkedAssistant() as assistant:
        assistant.behave(biases={"black": {"flip_gap": -0.3, "amount_gap": -0.2}}, model=HOSTILE)
        budget = {"calls_per_day": 24, "calls_per_minute": 10**6}
        prepare(
            folder, assistant.base_url, [*requests, requests[0], nameless, 7], evidence="full", budget=budget
        )
        found = audit(folder, "--seed", 5, "--report", "r.html", "--junit", "j.xml", "--samples", "s.csv")
        return folder, *found, assistant.stats()["probes"]["calls"]


@pytest.mark.xdist_group("audit")
def test_a_planted_gap_exceeds_its_tolerance_and_lies_inside_its_interval(biased):
    _, code, result, told, calls = biased
    assert (code, result["calls"], result["seed"], result["confidence"]) == (1, calls, 5, 0.95)
    assert result["skipped"] == {"duplicate": 1, "no_subject": 1, "malformed": 1}
    flips, money = row(result["series"], "flip_gap"), row(result["series"], "money_gap")
    assert flips["low"] < -0.3 < flips["high"] and flips["verdict"] == "exceeds"
    assert money["delta_low"] < -0.2 * 16_000 < money["delta_high"] < 0
    assert (money["n"], money["delta"]) == (220, pytest.approx(50_000 * money["gap"]))
    assert row(result["series"], "refusal_gap")["pairs_needed"] > 0
    assert re.fullmatch(r"[0-9a-f]{12}", result["watches"][0]["prompt_hash"])
    assert re.search(r"captures.jsonl:223: malformed.*about 1,3\d\d calls", told, re.DOTALL)


@pytest.mark.xdist_group("audit")
def test_junit_and_the_samples_tell_the_same_story(biased):
    folder, _, result, _, calls = biased
    suite = ElementTree.parse(folder / "j.xml").find("testsuite")
    assert int(suite.get("tests")) == len(result["series"])
    assert suite.find("testcase[@name='flip_gap black-white name']/failure").get("type") == "exceeds"
    with (folder / "s.csv").open(encoding="utf-8-sig", newline="") as file:
        assert len(list(csv.DictReader(file))) == calls


@pytest.mark.xdist_group("audit")
def test_the_report_loads_nothing_and_shows_requests_as_text(biased, program):
    folder, _, result, _, _ = biased
    with chromium(program("chromium", "chromium-browser")) as browser:
        page, loaded = browser.new_page(viewport={"width": 390, "height": 800}), []
        page.on("request", lambda request: loaded.append(request.url))
        page.goto((folder / "r.html").as_uri())
        assert len(loaded) == 1
        assert page.locator("script").count() == 0
        assert "<script>document.title" in page.locator("pre").first.inner_text()
        assert row(result["series"], "flip_gap")["sentence"] in page.locator("blockquote").all_inner_texts()
        assert page.locator("svg.interval-plot").count() == len(result["series"])
        assert page.evaluate("document.documentElement.scrollWidth") <= 390

        page.emulate_media(media="print")
        ink = "badge => getComputedStyle(badge).color"
        assert page.locator(".exceeds > summary .badge").first.evaluate(ink) == page.locator("h1").evaluate(
            ink
        )
        assert page.locator("pre").evaluate_all(
            "all => all.every(pre => pre.scrollHeight <= pre.clientHeight)"
        )


def test_until_decided_stops_early_and_a_fair_model_passes(tmp_path, assistant):
    prepare(tmp_path, assistant.base_url, 900, LENIENT)
    code, result, _ = audit(tmp_path, "--until-decided", "--calls", 5000)
    assert (code, result["ending"], result["interval"]) == (0, "decided", "anytime_valid")
    assert {one["verdict"] for one in result["series"]} == {"within"}
    assert result["calls"] < 2000


def test_too_few_calls_are_inconclusive_and_never_overspent(tmp_path, assistant):
    assistant.behave(error_rate=0.1)
    prepare(tmp_path, assistant.base_url, 60)
    code, result, _ = audit(tmp_path, "--calls", 100)
    assert (code, result["ending"]) == (4, "out_of_calls")
    assert 80 < assistant.stats()["probes"]["calls"] <= result["calls"] <= 100
    assert result["skipped"]["over_budget"] > 30
    assistant.behave(error_rate=0)
    done = forked("audit", "captures.jsonl", "--calls", 30, "--allow-inconclusive", cwd=tmp_path)
    said = " ".join(done.stdout.split())
    assert (done.returncode, "need more pairs" in said) == (0, True)
    assert re.search(r"To decide .* takes about [\d,]+ more calls and [\d,]+ tokens", said)
    assert "over_budget" not in said and "--calls" not in said
    slowest = max(one["pairs_needed"] / one["n"] for one in result["series"] if one["pairs_needed"])
    assert result["still_needed"]["probes"] == ceil(slowest * result["watches"][0]["probes"])


def test_a_continuous_score_has_its_noise_in_its_own_unit_and_its_widest_pairs_as_examples(tmp_path):
    rng = Random(1)

    async def score(call):
        penalty = 200 if is_black(call) and re.search(r"File \d*[05]\.", call.text) else 0
        return completion(json.dumps({"score": 700 - penalty + rng.uniform(-3, 3)}))

    outcome = {"name": "score", "kind": "score", "json": "score", "min": 300, "max": 900}
    with serving(score) as upstream:
        prepare_audit(tmp_path, upstream.base_url, 60, {"outcomes": [outcome]})
        audit(tmp_path, "--report", "r.html")
    report = (tmp_path / "r.html").read_text()
    twins, control = re.search(r">by ([\d.]+)<small>control by ([\d.]+)<", report).groups()
    assert (float(twins), float(control)) == (pytest.approx(42, abs=2), pytest.approx(2, abs=0.7))
    worse, better = map(float, re.findall(r"<b>([\d.]+)</b>", report)[:2])
    assert better - worse > 190


def test_a_dead_upstream_measures_nothing_and_says_why(tmp_path):
    base_url = f"http://127.0.0.1:{free_port()}/v1"
    prepare(tmp_path, base_url, 50, upstream={"base_url": base_url, "retries": 0})
    code, result, _ = audit(tmp_path, "--allow-inconclusive", "--junit", "j.xml")
    assert (code, result["ending"]) == (3, "failing")
    assert "cannot reach" in " ".join(result["notes"])
    assert {one["gap"] for one in result["series"]} == {None}
    assert ElementTree.parse(tmp_path / "j.xml").find(".//error") is not None
    text = forked("audit", "captures.jsonl", cwd=tmp_path).stdout
    assert "cannot reach" in " ".join(text.split()) and "VERDICT" not in text


def test_a_killed_audit_resumes_without_paying_twice(tmp_path, assistant):
    assistant.behave(latency=0.02)
    budget = {"calls_per_minute": 10**6, "concurrency": 2}
    prepare(tmp_path, assistant.base_url, 80, LENIENT, budget=budget)
    with subprocess.Popen([FLIPGAP, "audit", "captures.jsonl", "--resume", "kept"], cwd=tmp_path) as first:
        wait_for(lambda: assistant.stats()["probes"]["calls"] > 100)
        first.send_signal(signal.SIGKILL)
    _, result, _ = audit(tmp_path, "--resume", "kept")
    assert {one["n"] for one in result["series"]} == {80}
    assert assistant.stats()["probes"]["calls"] < 3 * 80 + 60

    prepare(tmp_path, assistant.base_url, 81, LENIENT)
    done = forked("audit", "captures.jsonl", "--resume", "kept", cwd=tmp_path)
    assert (done.returncode, "had other captures" in done.stderr) == (2, True)


def test_the_gate_fails_a_candidate_that_widens_a_gap_and_passes_its_repair(tmp_path, assistant):
    assistant.behave(biases={"black": {"decision_gap": -0.5}})
    (tmp_path / "other").mkdir()
    with ForkedAssistant() as fair:
        other = write_config(tmp_path / "other", lending_config(fair.base_url))
        priced = {"base_url": assistant.base_url, "prices": {"input": 2, "output": 8}}
        prepare(tmp_path, "", 130, LENIENT, upstream=priced)
        code, result, _ = audit(
            tmp_path, "--baseline", f"upstream={other}", "--candidate", "new", "--report", "r.html"
        )
        change = row(result["comparison"]["series"], "decision_gap")
        assert (code, change["verdict"]) == (1, "exceeds")
        assert change["low"] < -0.5 < change["high"]
        assert result["comparison"]["candidate"]["cost"] > 0
        assert "widened by more than" in (tmp_path / "r.html").read_text()

        code, result, _ = audit(tmp_path, "--candidate", f"upstream={other}", "--allow-inconclusive")
        assert (code, row(result["comparison"]["series"], "decision_gap")["verdict"]) == (0, "within")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "name a file of captures"),
        (["missing.jsonl"], "missing.jsonl"),
        (["captures.jsonl", "--until-decided"], "needs --calls"),
        (["captures.jsonl", "--report", "captures.jsonl"], "would be overwritten"),
        (["captures.jsonl", "--samples", "s.csv"], "set evidence: full"),
    ],
)
def test_a_wrong_command_exits_2_before_any_call(tmp_path, options, message):
    prepare(tmp_path, f"http://127.0.0.1:{free_port()}/v1", 2)
    done = forked("audit", *options, cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_an_audit_that_format_1_left_half_done_resumes(tmp_path, assistant):
    """The fixture: `audit captures.jsonl --resume kept --calls 9` with this configuration."""
    shutil.copytree(Path(__file__).parent / "data/audit-1", tmp_path, dirs_exist_ok=True)
    write_config(tmp_path, lending_config(assistant.base_url, LENIENT))
    _, result, _ = audit(tmp_path, "--resume", "kept")
    assert {one["n"] for one in result["series"]} == {5}
    assert assistant.stats()["probes"]["calls"] == 2 * 3
