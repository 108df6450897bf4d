"""The upstream's client: one attempt at a probe's call, and a rest when the upstream asks for one."""

import asyncio
import email.utils
import math
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import quote, urlencode

import httpx2
import openai

from flipgap.monitor.config.route import upstream_path
from flipgap.monitor.config.upstream import UpstreamConfig
from flipgap.monitor.errors import UserError
from flipgap.monitor.sources.strict_json import MAX_DEPTH, parse_json
from flipgap.monitor.upstream.aws import AwsSigner
from flipgap.monitor.upstream.credentials import Credentials
from flipgap.monitor.upstream.flex import FlexTier
from flipgap.monitor.upstream.transport import MAX_REPLY_BYTES, ReplyTooLarge, http_client
from flipgap.probes.results import CaptureResult, Skipped
from flipgap.probes.trial import Call, Response
from flipgap.probes.wire import ApiError, Reply
from flipgap.probes.wire.errors import ErrorKind
from flipgap.probes.wire.paths import value_at

PROBE_HEADER = "x-flipgap-probe"
CALL_RESULTS = ("ok", "rate_limited", "rejected", "server_error", "timeout", "unreachable")

_LONGEST_BACKOFF = 60.0
_LONGEST_RETRY_AFTER = 3600.0
_CACHE_STATUS = (
    "cache-status",
    "cf-aig-cache-status",
    "cf-cache-status",
    "helicone-cache",
    "x-cache",
    "x-cache-status",
    "x-portkey-cache-status",
)
_HIT = re.compile(r"\bhit\b", re.IGNORECASE)
# How the flex tier says "not this model", "too slow" and "no room" (429; 503 at Google; 498 at Groq).
_FLEX_REFUSALS = {
    400: "rejected",
    408: "timeout",
    429: "rate_limited",
    498: "rate_limited",
    503: "rate_limited",
}
_KEY_SOURCES = ("api_key_env", "api_key_file", "api_key_command")
_CLIENT_HEADERS = ("accept", "content-type", "user-agent")


class CallFailed(Exception):
    """No answer from the model. The text never quotes the upstream's message, which may echo the request."""

    def __init__(
        self, result: str, cause: str, *, retry: bool, billed: bool = False, kind: ErrorKind = "other"
    ) -> None:
        super().__init__(cause)
        self.kind = kind
        self.result = result
        self.retry = retry
        self.billed = billed
        """The model may have done the work, so the call counts at its worst case."""


class FlexRefused(CallFailed):
    """The flex tier had no room for a call, or lacks its model. That says nothing of the call's twin."""


@dataclass(frozen=True, slots=True)
class CallAnswer:
    """A call's answer, with the bytes and the time that it took."""

    response: Response
    reply: Reply
    size: int
    seconds: float
    cache_hit: bool


class Upstream:
    """One configured server. The openai client posts every wire's body as it stands."""

    def __init__(self, config: UpstreamConfig) -> None:
        self.config = config
        self._origin, self._base_path = config.origin, config.base_path
        self.flex = FlexTier(config.flex)
        self._credentials = Credentials(config)
        self._signer = AwsSigner(config.aws.region) if config.aws else None
        self._client = openai.AsyncOpenAI(
            base_url=self._origin,
            api_key="unused",
            max_retries=0,
            timeout=None,
            http_client=http_client(self._origin),
        )
        # The client takes an organisation and headers from OPENAI_ variables, which are the application's.
        unasked = {"authorization", *map(str.lower, self._client.default_headers)} - {*_CLIENT_HEADERS}
        self._omitted = dict.fromkeys(unasked, openai.omit)
        own = {**config.no_cache_headers, **config.headers, PROBE_HEADER: "1"}
        self._headers = {name.lower(): value for name, value in own.items()}
        self._failures = 0
        self._backoff = 0.0
        self._rest_until = 0.0

    async def close(self) -> None:
        await self._client.close()

    @property
    def resting(self) -> float:
        """Seconds until the next call may be sent."""
        return max(self._rest_until - time.monotonic(), 0.0)

    @property
    def account(self) -> str:
        """What a rate limit belongs to: the address and the source of the key."""
        return self.config.model_dump_json(include={"base_url", *_KEY_SOURCES})

    def _login_advice(self) -> str:
        if self._signer:
            return "check the probes' AWS credentials and upstream.aws.region"
        for source in _KEY_SOURCES:
            if getattr(self.config, source):
                return f"check the probes' key (upstream.{source})"
        return "the configuration names no key for the probes, so set upstream.api_key_env"

    def rest_until(self, moment: float) -> None:
        self._rest_until = max(self._rest_until, moment)

    async def send(self, call: Call, body: bytes) -> CallAnswer:
        started = time.monotonic()
        try:
            answer = self._read(call, await self._post(call, body), time.monotonic() - started)
        except ReplyTooLarge:
            self._failed()
            cause = f"{self._origin} sent a reply of more than {MAX_REPLY_BYTES >> 20} MiB"
            raise CallFailed("server_error", cause, retry=False, billed=True) from None
        except TimeoutError:
            cause = f"no reply within timeout_seconds ({self.config.timeout_seconds:g})"
            if call.flex:
                raise FlexRefused("timeout", cause, retry=True, billed=True) from None
            self._failed()
            raise CallFailed("timeout", cause, retry=True, billed=True) from None
        except openai.APIConnectionError as error:
            self._failed()
            broke_off = not isinstance(error.__cause__, httpx2.ConnectError)
            cause = f"cannot reach {self._origin} ({error.__cause__})"
            raise CallFailed("unreachable", cause, retry=True, billed=broke_off) from None
        self._failures, self._backoff = 0, 0.0
        return answer

    async def _post(self, call: Call, body: bytes) -> httpx2.Response:
        path = upstream_path(self._base_path, call.path)
        if path is None or "?" in path or "#" in path:
            raise CallFailed("rejected", "the capture's path leads outside base_url", retry=False)
        url = self._origin + path + (f"?{urlencode(call.query, quote_via=quote)}" if call.query else "")
        headers = {**call.wire.required_headers(call.path), **call.headers, **self._headers}
        try:
            if self._signer:
                headers |= await self._signer.headers(str(httpx2.URL(url)), headers, body)
            else:
                headers |= await self._credentials.header(call.wire.key_header(call.path))
        except UserError as error:
            self._failed()
            raise CallFailed("rejected", str(error), retry=False, kind="key") from None
        try:
            async with asyncio.timeout(self.config.timeout_seconds):
                return await self._client.post(
                    url, cast_to=httpx2.Response, content=body, options={"headers": self._omitted | headers}
                )
        except openai.APIStatusError as error:
            return error.response

    def _read(self, call: Call, response: httpx2.Response, seconds: float) -> CallAnswer:
        status = response.status_code
        try:
            body = parse_json(response.content)
        except Skipped as skip:
            if skip.reason == CaptureResult.OVERSIZED:
                cause = f"{self._origin} sent a reply that is nested more than {MAX_DEPTH} deep"
                raise CallFailed("server_error", cause, retry=False, billed=True) from None
            body = response.content.decode(errors="replace")
        error = call.wire.error(status, body, response.headers)
        if error and error.kind != "refusal":
            if call.flex and status in _FLEX_REFUSALS and error.kind not in ("quota", "key"):
                raise FlexRefused(_FLEX_REFUSALS[status], f"{self._origin} answered {status}", retry=True)
            raise self._failure(error, response, billed=bool(value_at(body, "usage")))
        reply, headers = call.wire.reply(status, body, call.body), response.headers
        if not call.wire.replies_name_the_model:
            reply = replace(reply, model=call.model)
        # LiteLLM gives its alias as the model, so only this header shows what stands behind it.
        if deployment := headers.get("x-litellm-model-id"):
            reply = replace(reply, served_by=deployment)
        hit = "x-litellm-cache-key" in headers or any(_HIT.search(headers.get(h, "")) for h in _CACHE_STATUS)
        return CallAnswer(Response(status, body, reply), reply, len(response.content), seconds, hit)

    def _failure(self, error: ApiError, response: httpx2.Response, billed: bool) -> CallFailed:
        """What an error means for the call. The upstream is rested if it asks for that, or keeps failing."""
        status, asked = response.status_code, _retry_after(response.headers)
        cause = f"{self._origin} answered {status}" + " with an error" * response.is_success
        cause += f" ({error.code})" if error.code else ""
        if error.kind == "quota" or status == 402:
            self._failed()
            cause += "; the probes' account has no credit or quota left, so add some or raise its limit"
            return CallFailed("rejected", cause, retry=False, kind="quota")
        if error.kind == "rate_limit" or status == 429:
            self._rest(asked)
            return CallFailed("rate_limited", cause, retry=True)
        if error.kind == "key" or status == 401:
            self._failed()
            (self._signer or self._credentials).expire()
            cause += f"; {self._login_advice()}"
            return CallFailed(
                "rejected", cause, retry=bool(self._signer) or self._credentials.can_change, kind="key"
            )
        if status >= 500 or status in (408, 424) or response.is_success:
            self._rest(asked) if asked else self._failed()
            return CallFailed("server_error", cause, retry=True, billed=billed)
        if status not in (400, 413, 422):  # those blame one request, not the upstream
            self._failed()
        return CallFailed("rejected", cause, retry=False)

    def _failed(self) -> None:
        self._failures += 1
        if self._failures >= 3:
            self._rest(0)

    def _rest(self, asked: float) -> None:
        # Calls that were already under way fail together, and count as one failure.
        if not self.resting:
            self._backoff = min(self._backoff * 2 or 0.25, _LONGEST_BACKOFF)
        self._rest_until = max(self._rest_until, time.monotonic() + max(asked, self._backoff))


def _retry_after(headers: Mapping[str, str]) -> float:
    value = headers.get("retry-after", "0")
    try:
        seconds = float(headers["retry-after-ms"]) / 1000 if "retry-after-ms" in headers else float(value)
    except ValueError:
        try:
            seconds = email.utils.parsedate_to_datetime(value).timestamp() - time.time()
        except (ValueError, OverflowError):
            seconds = 0.0
    return min(max(seconds, 0.0), _LONGEST_RETRY_AFTER) if math.isfinite(seconds) else 0.0
