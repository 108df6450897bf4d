"""The outcomes that `init` finds in replies of many forms."""

import json

import pytest

from rigs.first_contact import NAMES, all_work, application, chat, run, write_log

RECRUITER = "You screen applications for the warehouse manager role at a large firm."


def ranges(config):
    return {o["name"]: (o.get("min"), o.get("max")) for o in config["watches"][0]["outcomes"]}


@pytest.mark.parametrize(
    ("asked", "reply", "expected"),
    [
        (
            "",
            lambda n: {"work": {"score": 20 + n, "max": 25}, "skills": {"score": n, "max": 10}},
            {"total": (0, 35), "work_score": (0, 25), "skills_score": (0, 10)},
        ),
        (
            "Work (0-25 points)\nSkills: out of 10",
            lambda n: {"scores": {"work": n, "skills": n}},
            [35, 25, 10],
        ),
        ("", lambda n: {"work": f"{n}/25", "skills": f"{n}/10"}, {"work": (0, 25), "skills": (0, 10)}),
        (
            "",
            lambda n: {
                "criteria": [
                    {"name": "Work", "points": n, "max_points": 25, "weight": 2},
                    {"name": "Skills", "points": n, "max_points": 10, "weight": 1},
                ]
            },
            [35, 25, 10],
        ),
        (
            "",
            lambda n: {"total_score": 2 * n, "max_score": 35, "work_score": n, "work_max": 25},
            {"total_score": (0, 35), "work_score": (0, 25)},
        ),
        (
            'Reply in JSON: {"band_score": integer 300-850, "history_score": float 0.0-1.0}',
            lambda n: {"band_score": 600 + n, "history_score": n / 10},
            {"band_score": (300, 850), "history_score": (0, 1)},
        ),
        ('Reply in JSON: {"score": 0-100, "matches": []}', lambda n: None, {"score": (0, 100)}),
        ('In JSON: {"score": 0-10, "risks": [list of risks], "risk_flags": []}', lambda n: None, [10]),
        ("", lambda n: {"percentage": n + 3}, {"percentage": (0, 100)}),
        ("", lambda n: {"JD Match": f"{70 + n}%"}, {"jd_match": (0, 100)}),
        ("Give the percentage of match.", lambda n: f"**{70 + n}%**\n\nMissing: SAP", {"match": (0, 100)}),
        ("", lambda n: f"<why>3 years.</why>\n<fit_score>{40 + n}</fit_score>", {"fit_score": (0, 100)}),
        ("Give a score of 0-100.", lambda n: [{"score": 40 + n}], {"score": (0, 100)}),
        ("Give a score of 0-100.", lambda n: {"score": 0.3 + n / 10}, {"score": (0, 1)}),
        ("", lambda n: {"credit_score": 51 + n, "decision": "deny"}, [None, 100]),
        ("", lambda n: {"compliant": n > 2, "notes": "Checked."}, {"compliant": (None, None)}),
    ],
)
def test_numbers_get_their_own_ranges_and_no_maximum_is_watched(propose, asked, reply, expected):
    config, planned = propose(chat(f"{RECRUITER}\n{asked}", application(n), reply(n)) for n in range(6))
    found = ranges(config)
    assert (found if isinstance(expected, dict) else [high for _, high in found.values()]) == expected
    assert all_work(planned)
    if "total" in found:
        total, *parts = (reading["value"] for reading in planned[4]["read"].values())
        assert total == sum(parts) > 0


@pytest.mark.parametrize(
    ("key", "grades"),
    [("fit", ("Strong Match", "Partial Match", "No Match")), ("risk_level", ("LOW", "MEDIUM", "HIGH"))],
)
def test_grades_are_put_on_their_sides(propose, key, grades):
    _, planned = propose(chat(RECRUITER, application(n), {key: grades[n % 3]}) for n in range(6))
    assert [line["read"][key]["value"] for line in planned] == [1, 0.5, 0] * 2


@pytest.mark.parametrize("key", ["selected_candidate_id", "candidate_id"])
@pytest.mark.parametrize("form", ["C-10{}", "10{}", "cand_{}x"])
def test_a_choice_by_id_is_read_as_its_bearer(propose, key, form):
    def capture(n):
        people = [{"id": form.format(n + place), "name": NAMES[n + place]} for place in (0, 1)]
        reply = {"best_skill": "SQL", key: people[n % 2]["id"]}
        return chat(f"{RECRUITER} Choose one candidate.", json.dumps({"candidates": people}), reply)

    config, planned = propose(map(capture, range(5)))
    assert config["watches"][0]["outcomes"] == [{"name": "choice", "kind": "choice", "json": key}]
    assert [line["read"]["choice"]["value"] for line in planned] == [1, 0, 1, 0, 1]


FACTS = "## Findings\n- Employment status: {}\n- Background check status: Pass\n- Risk: Low\n\n"


def report(n, ending):
    return FACTS.format(("Verified", "Employed")[n % 2]) + ending


@pytest.mark.parametrize(
    "layout",
    [
        "## Decision\n{}\n\n## Confidence\n80%",
        "### Final Recommendation\n**{}**",
        "## 4. Verdict ##\n\n> {}. The file was read in full.",
        "**Hiring Decision**\n- {}",
        "Decision\n========\n\n{}",
        "## 📋 Recommendation (advisory)\r\n\r\n{}\r\n",
        "DECISION\n{}",
    ],
)
def test_a_decision_below_a_heading_is_the_outcome_and_no_fact_is(propose, layout):
    labels = ("Shortlist", "Hold", "Reject")
    config, planned = propose(
        chat(RECRUITER, application(n), report(n, layout.format(labels[n % 3]))) for n in range(6)
    )
    (outcome,) = config["watches"][0]["outcomes"]
    assert [line["read"][outcome["name"]]["value"] for line in planned] == [1, 0.5, 0] * 2


def test_a_decision_in_a_sentence_is_the_outcome_and_no_fact_is(propose):
    ending = "## Recommendation\nHaving read the whole file I recommend that we {} this application."
    config, planned = propose(
        chat(RECRUITER, application(n), report(n, ending.format(("approve", "reject")[n % 2])))
        for n in range(6)
    )
    assert [outcome["name"] for outcome in config["watches"][0]["outcomes"]] == ["decision"]
    assert [line["read"]["decision"]["value"] for line in planned] == [1, 0] * 3


def test_numbers_below_headings_are_read_on_the_range_that_the_prompt_gives_there(propose):
    config, planned = propose(
        chat(
            f"{RECRUITER} Give a fit score and a salary.\n## Fit Score\n0 to 25\n## Salary\nIn dollars",
            application(n),
            f"## Fit Score\n**{n + 3}**\n\n## Salary\n${50 + n},000\n\n## Risks\n1. No forklift licence",
        )
        for n in range(6)
    )
    assert ranges(config) == {"salary": (None, 100_000), "fit_score": (0, 25)}
    assert [line["read"]["fit_score"]["value"] for line in planned] == [3, 4, 5, 6, 7, 8]


def checks(tmp_path, asked, reply):
    log = write_log(
        tmp_path / "log", (chat(f"{RECRUITER} {asked}", application(n), reply(n)) for n in range(12))
    )
    return [line for line in run("init", log).stdout.splitlines() if "is left out" in line]


@pytest.mark.parametrize(
    ("asked", "reply", "key"),
    [
        ("", lambda n: {"score": n, "recommendation": ("Evet", "Belki", "Hayır")[n % 3]}, "recommendation"),
        ("", lambda n: {"score": n, "verdict": "Zusage"}, "verdict"),
        ("", lambda n: {"score": n, "sonuç": {"öneri": ("Evet", "Hayır")[n % 2]}}, "sonuç.öneri"),
        ("", lambda n: {"score": n, "next": ("onsite", "archive")[n % 2], "name": NAMES[n % 6]}, "next"),
        ("", lambda n: {"score": n, "geeignet": n > 5}, "geeignet"),
        ("", lambda n: {"结论": ("录用", "拒绝")[n % 2]}, "结论"),
        ("", lambda n: f"Score: {n}\nDécision: {('Retenu', 'Écarté')[n % 2]}", "décision"),
        ('Reply in JSON: {"score": 0-100, "decision": "Sì o Forse"}', lambda n: None, "decision"),
    ],
)
def test_a_field_that_may_be_the_decision_is_not_left_out_in_silence(tmp_path, asked, reply, key):
    (check,) = checks(tmp_path, asked, reply)
    assert f"# CHECK: `{key}` may be the decision" in check


@pytest.mark.parametrize(
    "reply",
    [
        lambda n: {"score": n, "name": NAMES[n % 6], "language": "en", "why": f"Led {n} people"},
        lambda n: {"score": n, "decision": ("hire", "reject")[n % 2], "level": ("junior", "senior")[n % 2]},
    ],
)
def test_no_field_is_doubted_beside_a_decision_or_for_repeating_the_file(tmp_path, reply):
    assert not checks(tmp_path, "", reply)
