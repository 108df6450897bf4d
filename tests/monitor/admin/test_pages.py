"""The pages around an incident: a fresh sidecar, the list of series, signing in, and the runbooks."""

import re
from dataclasses import replace
from html import unescape
from urllib.parse import urlencode, urljoin

import pytest

from flipgap.exporters.model.listing import listing
from flipgap.exporters.model.snapshot import Activity
from rigs.admin import FLIPS, Rig, served
from rigs.views import FIRING, MONEY


def fields_of(page):
    return {name: unescape(value) for name, value in re.findall(r'name="(\w+)" value="(.*?)"', page.text)}


def test_a_fresh_sidecar_says_where_to_send_traffic_and_what_has_arrived():
    with served(Rig()) as rig:
        page = rig.get("/").text.partition("<main>")[2]
        assert f">http://{rig.config.listen.proxy}<" in page and "No request yet" in page
        assert page.count("Nothing has been measured") == 1
        assert "Nothing has been measured" not in rig.get("/?series=").text.partition("</h1>")[2]

        rig.activity = Activity(captures={("", "unmatched"): 7, ("loans", "no_subject"): 2})
        page = rig.get("/").text
        assert "9 requests since the start" in page and "Traffic that reached no watch" in page
        rig.feed(1, True, True)
        assert "Where to send traffic" not in rig.get("/").text


@pytest.mark.parametrize(
    ("words", "outcomes"),
    [
        ("black", ["rate"]),
        ("limit", ["limit"]),
        ("LOANS", ["decision", "limit", "rate"]),
        (" Women  money ", ["limit"]),
        ("Loans/Limit/", ["limit"]),
        ("*/*/*/female-male", ["decision", "limit"]),
        ("[", []),
    ],
)
def test_the_filter_takes_any_word_in_any_case(words, outcomes):
    rate = replace(FIRING, outcome="rate", contrast="black-white", groups=("Black people", "White people"))
    assert sorted(one.outcome for one in listing([FIRING, MONEY, rate], words).shown) == outcomes


def test_series_can_be_listed_by_segment():
    series = [FIRING, replace(FIRING, segment="car"), replace(MONEY, segment="home")]
    assert listing(series, "").segments == ("car", "home")
    assert [listing(series, "", segment).shown for segment in ("", "car")] == [series[:1], series[1:2]]


def test_a_filter_that_matches_nothing_keeps_its_box(firing):
    assert FLIPS in firing.get("/?series=BLACK&page=99").text
    page = firing.get("/?series=nobody&page=x")
    assert (page.status, fields_of(page)["series"]) == (200, "nobody") and "No series matches" in page.text


def test_a_page_shows_the_true_state_and_not_the_last_action():
    rig = Rig()
    rig.feed(5, True, True)
    with served(rig):
        form = {"verb": "pause", "back": f"series?id={FLIPS}", "watches": "loans", "reason": "r"}
        back = rig.submit("/act", urlencode(form)).headers["Location"]
        assert "is paused" in rig.get(f"/{back}").text
        assert "Paused</span>" in rig.get("/").text and "Blind" not in rig.get("/").text
        rig.post("resume", reason="someone else")
        assert "is paused" not in rig.get(f"/{back}").text


def test_an_action_outlasts_a_rotated_token_and_a_browser_can_sign_out(tmp_path):
    (tmp_path / "token").write_text("new-secret")
    form = {"verb": "pause", "back": "./", "watches": "loans", "reason": 'a "long" <reason>'}
    with served(Rig(admin={"token_file": tmp_path / "token"})) as rig:
        asked = rig.submit("/act", urlencode(form), Cookie="flipgap_session=old")
        assert (asked.status, fields_of(asked)) == (401, form) and "Nothing has been done yet" in asked.text
        wrong = rig.submit("/sign-in", urlencode(form | {"token": "old-secret"}))
        assert fields_of(wrong) == form and "old-secret" not in wrong.text and not rig.actions

        again = urlencode(form | {"token": "new-secret"})
        signed = rig.submit("/sign-in", again)
        assert (signed.status, signed.headers["Location"]) == (307, "act")
        cookie = signed.headers["Set-Cookie"].partition(";")[0]
        assert rig.submit("/act", again, Cookie=cookie).status == 303
        assert [action.reason for action in rig.actions] == [form["reason"]]

        assert "Sign out" in rig.get("/", Cookie=cookie).text
        assert "Max-Age=0" in rig.submit("/sign-out", "", Cookie=cookie).headers["Set-Cookie"]


def test_a_refused_action_keeps_its_form_unless_another_site_sent_it(firing):
    form = {"verb": "pause", "watches": "no-such-watch", "reason": "typed with care"}
    assert fields_of(firing.submit("/act", urlencode(form))) == form
    assert not fields_of(firing.submit("/act", urlencode(form), Origin="https://other.example"))


@pytest.mark.parametrize("path", ["/nothing", "/series/loans/decision", "/a/b/"])
def test_a_wrong_address_gets_a_page_with_its_style(firing, path):
    assert urljoin(path, re.search(r'stylesheet" href="(.*?)"', firing.get(path).text)[1]) == "/style.css"


def test_a_slash_too_many_is_forgiven(firing):
    assert firing.get(f"/series/?id={FLIPS}").headers["Location"] == f"../series?id={FLIPS}"


def test_the_runbooks_need_no_token_and_every_link_in_them_leads_somewhere(tmp_path):
    (tmp_path / "token").write_text("secret")
    with served(Rig(admin={"token_file": tmp_path / "token"})) as rig:
        text = rig.get("/runbooks").text.partition("<main>")[2]
    anchors = {f"#{anchor}" for anchor in re.findall(r' id="(.*?)"', text)}
    assert {"#flipgapincident"} <= set(re.findall(r'href="(.*?)"', text)) <= anchors
    assert "<table>" in text
