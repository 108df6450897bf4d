"""An upstream that misbehaves costs one probe, and a probe sends nothing that was not configured."""

import asyncio
import gzip
import json
import tracemalloc
from contextlib import asynccontextmanager, closing, suppress

import pytest

from flipgap.monitor.config.upstream import UpstreamConfig
from flipgap.monitor.upstream.client import CallFailed, Upstream
from flipgap.monitor.upstream.transport import MAX_REPLY_BYTES
from flipgap.probes.trial import Call
from flipgap.probes.wire import WIRES
from rigs.probing import completion

CALL = Call(WIRES["chat"], "/v1/chat/completions", {})
ANSWER = json.dumps(completion("fine")).encode()


def reply(body, status=200, *headers):
    head = [f"HTTP/1.1 {status} X", "connection: close", f"content-length: {len(body)}", *headers]
    return "\r\n".join([*head, "", ""]).encode() + body


@asynccontextmanager
async def serving(first, forever=b"", pause=0):
    """Gives its port, and the heads of the requests that it gets."""
    heads, writers = [], []

    async def serve(reader, writer):
        writers.append(asyncio.current_task())
        with closing(writer), suppress(OSError, asyncio.CancelledError):
            heads.append((await reader.readuntil(b"\r\n\r\n")).decode().lower())
            await reader.readexactly(2)
            writer.write(first)
            while forever:
                writer.write(forever)
                await writer.drain()
                await asyncio.sleep(pause)

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1], heads
        for task in writers:
            task.cancel()


async def ask(port, times=1, host="127.0.0.1", **settings):
    upstream = Upstream(UpstreamConfig(base_url=f"http://{host}:{port}/v1", **settings))
    try:
        return [await upstream.send(CALL, b"{}") for _ in range(times)][-1]
    finally:
        await upstream.close()


def bomb():
    return reply(gzip.compress(bytes(20 * MAX_REPLY_BYTES), 1), 200, "content-encoding: gzip"), b""


TOO_LARGE = {
    "huge": lambda: (b"HTTP/1.1 200 X\r\ncontent-length: 999999999999\r\n\r\n", bytes(2**16)),
    "endless": lambda: (b"HTTP/1.1 200 X\r\n\r\n", b"data: {}\n\n" * 9999),
    "an endless error": lambda: (b"HTTP/1.1 429 X\r\nretry-after: 1\r\n\r\n", bytes(2**16)),
    "a bomb": bomb,
}


@pytest.mark.parametrize("kind", TOO_LARGE)
async def test_a_reply_past_the_cap_is_cut_off_in_bounded_memory_and_counts_as_billed(kind):
    async with serving(*TOO_LARGE[kind]()) as (port, _):
        tracemalloc.start()
        try:
            with pytest.raises(CallFailed, match="more than 8 MiB") as failed:
                await ask(port)
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert peak < 4 * MAX_REPLY_BYTES
    assert (failed.value.retry, failed.value.billed) == (False, True)


async def test_a_reply_that_drips_for_ever_ends_at_the_timeout():
    async with serving(b"HTTP/1.1 200 X\r\n\r\n", b" ", pause=0.02) as (port, _):
        with pytest.raises(CallFailed, match="timeout_seconds"):
            await ask(port, timeout_seconds=0.5)


BROKEN = {
    "nested": (reply(b"[" * 10**6), "nested more than 64 deep"),
    "a nested error": (reply(b"[" * 10**6, 400), "nested more than 64 deep"),
    "not HTTP": (b"walsh\r\n\r\n", "cannot reach"),
    "cut off": (reply(ANSWER)[:-9], "cannot reach"),
    "not gzip": (reply(b"walsh", 200, "content-encoding: gzip"), "cannot reach"),
    "a huge head": (reply(b"", 200, "x: " + "walsh" * 10**5), "cannot reach"),
    "no date": (reply(b"", 429, f"retry-after: Mon, 01 Jan {'9' * 30} 00:00:00 GMT"), "answered 429$"),
    "an echo": (reply(b'{"error": {"code": "walsh", "type": ["walsh"]}}', 400), "answered 400$"),
    "a known code": (reply(b'{"error": {"code": "model_not_found"}}', 404), r"404 \(model_not_found\)"),
}


@pytest.mark.parametrize("kind", BROKEN)
async def test_a_broken_reply_is_a_failed_call_that_quotes_nothing(kind):
    sent, cause = BROKEN[kind]
    async with serving(sent) as (port, _):
        with pytest.raises(CallFailed, match=cause) as failed:
            await ask(port)
    assert "walsh" not in str(failed.value)


@pytest.mark.parametrize(
    ("login", "advice"),
    [
        ({}, "names no key for the probes"),
        ({"api_key_env": "PROBE_KEY"}, r"key \(upstream.api_key_env\)"),
        ({"api_key_command": "echo k"}, r"key \(upstream.api_key_command\)"),
    ],
)
async def test_a_401_names_the_setting_that_gave_the_key_or_says_that_none_did(login, advice, monkeypatch):
    monkeypatch.setenv("PROBE_KEY", "k")
    async with serving(reply(b"", 401)) as (port, _):
        with pytest.raises(CallFailed, match=advice):
            await ask(port, **login)


async def test_a_compressed_reply_is_read():
    async with serving(reply(gzip.compress(ANSWER), 200, "content-encoding: gzip")) as (port, _):
        assert (await ask(port)).reply.text == "fine"


async def test_no_cookie_comes_back_and_the_applications_openai_variables_stay_home(monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway-Key: private")
    async with serving(reply(ANSWER, 200, "set-cookie: session=private")) as (port, heads):
        await ask(port, times=2, host="localhost", headers={"OpenAI-Project": "probes"})
    assert len(heads) == 2 and "private" not in "".join(heads)
    assert "openai-project: probes" in heads[1]


async def test_the_companys_proxy_is_used_unless_no_proxy_exempts_the_upstream(monkeypatch):
    async with serving(reply(ANSWER)) as (port, direct), serving(reply(ANSWER)) as (proxy, proxied):
        monkeypatch.setenv("http_proxy", f"login:word@127.0.0.1:{proxy}")
        for exempt in ("", "127.0.0.1"):
            monkeypatch.setenv("no_proxy", exempt)
            await ask(port)
    assert (len(proxied), len(direct)) == (1, 1)
    assert "proxy-authorization: basic" in proxied[0]
