from flipgap.exporters.model.snapshot import Activity, ReserveView
from rigs.admin import Rig, served


def test_the_page_the_json_and_the_metrics_say_why_a_check_waits():
    with served(Rig()) as rig:
        rig.feed(1, True, True)
        assert "in reserve" not in rig.get("/").text
        rig.activity = Activity(reserves={"loans": ReserveView(1050, 2, "budget_spent")})
        assert "1,050 captures are in reserve. A check is waiting: the budget is spent" in rig.get("/").text
        reserves = rig.get("/api/v1/status").json["reserves"]
        assert reserves == {"loans": {"captures": 1050, "checking": 2, "waiting": "budget_spent"}}
        assert 'flipgap_check_waiting{reason="budget_spent",watch="loans"} 1' in rig.get("/metrics").text


def test_a_quiet_reserve_says_why_few_calls_are_made_and_how_to_start_a_check():
    with served(Rig()) as rig:
        rig.activity = Activity(reserves={"loans": ReserveView(306, 0, "")})
        assert "few of them are probed. flipgap release starts a full check" in rig.get("/").text
