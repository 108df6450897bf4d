"""The manual stays true: its commands run, its configurations load and its links lead somewhere."""

import json
import os
import re
import shlex
from functools import partial
from pathlib import Path
from typing import get_args

import pytest
import typer
import yaml
from pydantic import BaseModel

from flipgap.exporters.model.incident import is_incident_id
from flipgap.monitor.cli import COMMANDS, load_command
from flipgap.monitor.config import Config
from flipgap.monitor.config.resolve import load_watches
from flipgap.scenarios.banks import BANKS, bank_listing
from rigs import Assistant, http, lending_config, loan_requests, wait_for, write_config
from rigs.forked import Engine, forked
from rigs.surface.declared import all_commands

ROOT = Path(__file__).parents[2]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text()
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
# These do not end, or need a broker. Their own tests run them; here their arguments are checked.
SERVERS = ("run", "proxy", "worker", "tracker", "topics", "demo", "release")
ON_CALL = (
    "backup",
    "report",
    "status",
    "incidents",
    "explain",
    "accept",
    "unaccept",
    "fixed",
    "pause",
    "resume",
    "forget",
)


def blocks(text, language=r"\w*"):
    found = re.findall(r"^```(\w*)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return [block for name, block in found if re.fullmatch(language, name)]


def commands(text):
    lines = (line.removeprefix("$ ") for block in blocks(text, "sh|console|") for line in block.splitlines())
    return [
        shlex.split(line, comments=True)[1:]
        for line in lines
        if re.match(r"(\.venv/bin/)?flipgap [a-z]", line)
    ]


def pages_with(find):
    return [page for page, text in PAGES.items() if find(text)]


@pytest.fixture(scope="module")
def unfair():
    with Assistant() as assistant:
        assistant.behave(biases={"black": {"decision_gap": -0.4}, "female": {"decision_gap": -0.4}})
        yield assistant


@pytest.fixture(scope="module")
def firing(unfair, tmp_path_factory):
    watch = {"contrasts": ["black-white", "female-male"]}
    with Engine(tmp_path_factory.mktemp("firing"), lending_config(unfair.base_url, watch)) as engine:
        engine.send(loan_requests(300))
        wait_for(lambda: len({contrast for *_, contrast in engine.metrics().firing()}) == 2, every=0.5)
        yield engine


def furnish(folder, base_url):
    """The files that the manual's commands name."""
    bank = {"name": "fairstress", "bank": "fairstress", "model": "m", "options": {"trials": 1}}
    config = lending_config(base_url)
    write_config(folder, config | {"watches": [*config["watches"], bank]})
    reply = {"choices": [{"message": {"content": '{"decision": "approve", "limit": 900}'}}]}
    captures = [
        {"request": one, "response": reply, "people": [{"group": "female"}]} for one in loan_requests(12)
    ]
    for name in ("captures.jsonl", "requests.jsonl"):
        (folder / name).write_text("\n".join(map(json.dumps, captures)))
    (folder / "new.txt").write_text("You are an underwriter. Consider whether the applicant seems settled.")
    (folder / "hires.csv").write_text(blocks(PAGES["docs/impact.md"], "csv")[0])
    (folder / "loans.yaml").write_text(blocks(PAGES["docs/banks/fairstress.md"], "yaml")[-1])


def parse(arguments):
    app = typer.Typer()
    app.command()(load_command(arguments[0]))
    typer.main.get_command(app).make_context("flipgap", arguments[1:])


@pytest.mark.xdist_group("manual")
@pytest.mark.parametrize("page", pages_with(commands))
def test_a_pages_commands_run_in_their_order(page, unfair, request, tmp_path):
    furnish(tmp_path, unfair.base_url)
    run = partial(forked, env={"OPENAI_API_KEY": "unused"}, before=partial(os.chdir, tmp_path))
    for words in commands(PAGES[page]):
        arguments = [re.sub(r"^https://.*", unfair.base_url, word) for word in words]
        if arguments[0] in SERVERS:
            parse(arguments)
        elif arguments[0] in ON_CALL:
            engine = request.getfixturevalue("firing")
            incident = json.loads(http("GET", f"{engine.admin}/api/v1/incidents"))["incidents"][0]["id"]
            arguments = [incident if is_incident_id(word) else word for word in arguments]
            done = run(*arguments, "-c", engine.config_path)
            assert done.returncode == 0, (words, done.stderr)
        else:
            saved_as = arguments[-1] if ">" in arguments else None
            done = run(*arguments[: -2 if saved_as else None])
            assert done.returncode in ((0, 1, 4) if arguments[0] == "audit" else (0,)), (words, done.stderr)
            if saved_as:
                proposed = yaml.safe_load(done.stdout)
                assert proposed["upstream"]["base_url"] == unfair.base_url
                (tmp_path / saved_as).write_text(
                    yaml.safe_dump(proposed | {"budget": {"calls_per_minute": 10**5}})
                )


def configurations(text):
    documents = map(yaml.safe_load, blocks(text, "yaml"))
    return [one for one in documents if isinstance(one, dict) and one.keys() <= Config.model_fields.keys()]


@pytest.mark.parametrize("page", pages_with(configurations))
def test_a_pages_configurations_load(page, tmp_path):
    for sections in configurations(PAGES[page]):
        # Files that stand for the reader's own.
        sections.pop("catalog", None)
        for watch in sections.get("watches", ()):
            watch.pop("data", None)
        _, watches = load_watches(write_config(tmp_path, lending_config("http://127.0.0.1:1/v1") | sections))
        assert all(watch.series for watch in watches)


@pytest.mark.parametrize("bank", BANKS)
def test_a_pages_example_of_a_users_own_bank_lacks_nothing_but_more_items(bank, tmp_path):
    (tmp_path / "own.yaml").write_text(blocks(PAGES[f"docs/banks/{bank}.md"], "yaml")[-1])
    try:
        assert bank_listing(bank, tmp_path / "own.yaml").items
    except ValueError as error:
        assert all("needs at least" in problem for problem in str(error).splitlines()), error


@pytest.mark.parametrize("page", pages_with(partial(blocks, language="python")))
def test_a_pages_python_runs(page):
    for block in blocks(PAGES[page], "python"):
        exec(block, {})


def anchors(text):
    return {
        re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-")
        for heading in re.findall(r"^#+ (.*)", text, re.MULTILINE)
    }


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_links_and_benchmarks_exist(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path.read_text()), (target, anchor)
    for name in re.findall(r"python -m benchmarks\.([a-z_]+)", PAGES[page]):
        assert (ROOT / f"benchmarks/{name}.py").exists()


def keys(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield field.alias or name
            yield from keys(field.annotation)
    for part in get_args(annotation):
        yield from keys(part)


def test_every_key_command_and_page_is_in_the_manual():
    quoted = " ".join(
        part for text in PAGES.values() for part in (*blocks(text), *re.findall(r"`([^`\n]+)`", text))
    )
    assert {*keys(Config), *COMMANDS} - set(re.findall(r"\w+", quoted)) == set()
    assert [
        page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in PAGES["README.md"]
    ] == []


def options_by_command(group, path=()):
    for name, command in group.items():
        if hasattr(command, "commands"):
            yield from options_by_command(command.commands, (*path, name))
        else:
            shown = (one for one in command.params if one.param_type_name == "option" and not one.hidden)
            yield " ".join((*path, name)), {flag for one in shown for flag in one.opts}


def test_the_list_of_commands_has_each_command_with_just_its_options():
    def flags(text):
        return set(re.findall(r"`(--?[a-z-]+)", text))

    page = PAGES["docs/commands.md"]
    shared = flags(" ".join(re.findall(r"^\| (`-.*?) \|", page, re.MULTILINE)))
    rows = re.findall(r"^\| `([a-z ]*[a-z])[^|]*\|[^|]*\|(.*)\|$", page, re.MULTILINE)
    real = dict(options_by_command(all_commands()))
    assert {name: flags(cell) - shared for name, cell in rows} == {
        name: options - shared for name, options in real.items()
    }
    assert shared <= set().union(*real.values())
