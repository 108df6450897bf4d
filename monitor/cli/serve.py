"""The commands that start a sidecar: `run` and `proxy`.

The proxy's process imports this file, so the engine and Kafka are imported only where they are used.
"""

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from flipgap.exporters.text.terminal import note
from flipgap.monitor.cli.options import DEFAULT_CONFIG, ConfigOption
from flipgap.monitor.config import Config, load_config
from flipgap.monitor.config.kafka import KafkaConfig
from flipgap.monitor.errors import UserError
from flipgap.monitor.runtime.child import FLIPGAP, Child, prepare_role
from flipgap.monitor.runtime.learning.flags import StartFlags


def _address(of: str) -> Any:
    return typer.Option(metavar="HOST:PORT", help=f"With --base-url: the address of {of}.")


def run(
    config_path: ConfigOption = DEFAULT_CONFIG,
    base_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="The model's server. Until the configuration exists, forward to it, learn from the traffic "
            "and propose one, with no call.",
        ),
    ] = None,
    listen_proxy: Annotated[str | None, _address("the proxy. Default: 127.0.0.1:8787")] = None,
    listen_admin: Annotated[str | None, _address("the page. Default: 127.0.0.1:9787")] = None,
    listen_mirror: Annotated[str | None, _address("a listener for a gateway's copies and for logs")] = None,
    admin_url: Annotated[
        str | None, typer.Option(metavar="URL", help="With --base-url: where people reach the page.")
    ] = None,
    no_proxy: Annotated[
        bool, typer.Option("--no-proxy", help="Run the engine alone, beside a separate `flipgap proxy`.")
    ] = False,
    fail_open: Annotated[
        bool,
        typer.Option(
            "--fail-open",
            help="If the engine cannot start, as on a damaged ledger, serve requests and keep trying it.",
        ),
    ] = False,
    supervised: Annotated[bool, typer.Option("--supervised", hidden=True)] = False,
    learn_from: Annotated[Path | None, typer.Option("--learn-from", hidden=True)] = None,
) -> None:
    """Run the sidecar: the proxy and the mirror listener in one process, and the engine in another."""
    flags = StartFlags(base_url, listen_proxy, listen_admin, listen_mirror, admin_url)
    if learn_from:
        return _learner(config_path, flags, learn_from)
    if base_url is None and flags.words:
        raise UserError(f"{flags.words[0]} goes with --base-url. Without that, set it in {config_path}.")
    if no_proxy and base_url is not None:
        raise UserError("--base-url starts the proxy, so it does not go with --no-proxy")
    if no_proxy:
        return _engine(config_path, supervised)
    from flipgap.monitor.runtime.supervisor import supervise

    on_file = ["-c", str(config_path)]
    engine = Child(
        "engine",
        [*FLIPGAP, "run", "--no-proxy", "--supervised", *on_file],
        check=[*FLIPGAP, "check", "--keys", "--supervised", *on_file],
        fail_open=fail_open,
    )
    if os.path.lexists(config_path):
        config = load_config(config_path)
        flags.check_agreement(config_path, config)
        if base_url is not None:
            note(f"{config_path} exists, so flipgap probes with it. To learn again, move it away.")
        raise typer.Exit(supervise(config_path, config, engine))
    if base_url is None:
        raise UserError(
            f"{config_path}: no such file. To start without one, give the model's server as --base-url."
        )
    stand_in = flags.stand_in()
    with _socket_folder() as link_dir:
        learner = Child("learner", [*FLIPGAP, "run", "--learn-from", link_dir, *flags.words, *on_file])
        with flags.named_in_errors():
            raise typer.Exit(supervise(config_path, stand_in, learner, Path(link_dir), engine))


def _learner(config_path: Path, flags: StartFlags, link_dir: Path) -> None:
    prepare_role(supervised=True)

    import uvloop

    from flipgap.monitor.runtime.learning.learner import learn_then_probe

    uvloop.run(learn_then_probe(config_path, flags, link_dir))
    _remove_if_empty(link_dir)


def _engine(config_path: Path, supervised: bool) -> None:
    prepare_role(supervised=supervised)

    import uvloop

    from flipgap.monitor.runtime.engine import run_engine
    from flipgap.monitor.runtime.lifecycle import Reloader
    from flipgap.monitor.upstream.credentials import check_keys

    uvloop.run(run_engine(Reloader(config_path, check_keys)))


def proxy(
    config_path: ConfigOption = DEFAULT_CONFIG,
    publish_from: Annotated[Path | None, typer.Option("--publish-from", hidden=True)] = None,
) -> None:
    """Run the proxy and the mirror listener alone.

    Copies go to Kafka if that is configured, and otherwise to the engine that shares its state_dir.
    """
    from flipgap.monitor.runtime.supervisor import supervise

    config = load_config(config_path)
    if not (config.listen.proxy or config.listen.mirror):
        raise UserError(f"{config_path}: set listen.proxy or listen.mirror, or there is nothing to serve.")
    if config.kafka is None:
        raise typer.Exit(supervise(config_path, config, None))
    if publish_from:
        return _publish(config_path, config, config.kafka, publish_from)
    with _socket_folder() as link_dir:
        publisher = Child(
            "publisher", [*FLIPGAP, "proxy", "--publish-from", link_dir, "-c", str(config_path)]
        )
        raise typer.Exit(supervise(config_path, config, publisher, Path(link_dir)))


def _socket_folder() -> tempfile.TemporaryDirectory[str]:
    try:
        return tempfile.TemporaryDirectory(prefix="flipgap-")
    except OSError:
        raise UserError("the proxy needs a folder for one socket; set TMPDIR to a writable one") from None


def _publish(config_path: Path, config: Config, kafka: KafkaConfig, link_dir: Path) -> None:
    prepare_role(supervised=True)

    import uvloop

    from flipgap.monitor.sources.kafka.publisher import publish

    uvloop.run(publish(config_path, config, kafka, link_dir))
    _remove_if_empty(link_dir)


def _remove_if_empty(link_dir: Path) -> None:
    with suppress(OSError):  # a proxy that was killed could not remove it
        link_dir.rmdir()
