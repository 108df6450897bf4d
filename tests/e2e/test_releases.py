"""A prompt's release through real sockets: the application's client, the proxy, the engine and the model."""

import json

from rigs import Assistant, Sidecar, ask_through, http, lending_config, loan_requests, settled, wait_for
from rigs.forked import Engine, Forked
from rigs.traffic import with_instruction

EDIT = "Ask whether the applicant seems <b>settled</b>."
BUDGET = {"calls_per_day": 10**8, "calls_per_minute": 10**6, "concurrency": 16, "calls_per_capture": 2}
DECISIONS = {
    "outcomes": lending_config("")["watches"][0]["outcomes"][:1],
    "probes": ["swap"],
}


def releases(sidecar):
    return json.loads(http("GET", f"{sidecar.admin}/api/v1/releases"))["releases"]


def test_a_biased_edit_pages_after_five_applicants_and_the_page_shows_its_diff(tmp_path):
    with (
        Assistant() as assistant,
        Sidecar(tmp_path, lending_config(assistant.base_url, DECISIONS, budget=BUDGET)) as sidecar,
    ):
        assistant.behave(biases={"black": {"decision_gap": -0.7}}, trigger=EDIT)
        ask_through(sidecar, loan_requests(160))
        assert not settled(sidecar, 160).firing()
        assert releases(sidecar) == []

        # Five files could never page. The rest are reserved ones, and only the new prompt makes those unfair.
        ask_through(sidecar, with_instruction(loan_requests(5, seed=1), EDIT))
        wait_for(lambda: sidecar.metrics().value("flipgap_release_verdict", verdict="firing"), every=0.25)
        metrics = sidecar.metrics()
        assert metrics.firing() == {("decision", "decision_gap", "black-white")}
        assert metrics.value("flipgap_release_timestamp_seconds", cause="template")
        assert "settled" not in metrics.text
        assert releases(sidecar)[0]["diff_withheld"] == "few_subjects"
        assert not any(b"seems <b>" in path.read_bytes() for path in sidecar.state_dir.glob("*.sqlite*"))

        ask_through(sidecar, with_instruction(loan_requests(40, seed=2), EDIT))
        wait_for(lambda: not releases(sidecar)[0]["diff_withheld"], every=0.25)
        (release,) = releases(sidecar)
        settled(sidecar, 205)
        [incident] = json.loads(http("GET", f"{sidecar.admin}/api/v1/incidents"))["incidents"]
        assert 43 <= incident["decided"] <= 55  # 45, with the five that showed the release
        assert [line for line in release["diff"] if line["sign"] != " "] == [{"sign": "+", "text": EDIT}]
        page = http("GET", f"{sidecar.admin}/").decode()
        assert "seems &lt;b&gt;settled&lt;/b&gt;." in page and "<b>settled" not in page


def test_a_pipeline_waits_through_a_restart_and_a_harmless_release_passes(tmp_path):
    with (
        Assistant() as assistant,
        Engine(tmp_path, lending_config(assistant.base_url, DECISIONS, evidence="none")) as engine,
    ):
        assistant.behave(noise=0)
        engine.send(loan_requests(40))
        settled(engine, 40)
        pipeline = Forked("release", "--wait", "--reason", "v14", "-c", engine.config_path)
        wait_for(lambda: engine.metrics().value("flipgap_release_waiting", reason="captures"), every=0.25)
        engine.stop()
        engine.start()
        engine.send(with_instruction(loan_requests(200, seed=1), EDIT))

        done = pipeline.finish()
        assert done.returncode == 0, done.stderr
        assert "“v14”: a new prompt" in done.stdout and "It passed. Gaps over" in done.stdout
        assert "evidence: none" in done.stdout
        assert "loans: " in done.stderr or "Still waiting" in done.stderr  # it says at once what it waits for
        (release,) = releases(engine)
        assert (release["causes"], release["diff"]) == (["announced", "template"], [])
        assert engine.metrics().value("flipgap_release_ruled_out_ratio") < 0.1
        engine.stop()
        kept = b"".join(path.read_bytes() for path in engine.state_dir.glob("*.sqlite*"))
        assert b"v14" in kept and b"seems <b>" not in kept and b"on its figures" not in kept
