"""Anthropic's Messages API, on its own servers, on Bedrock (InvokeModel) and on Vertex AI."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from flipgap.probes.capture import Capture, Json
from flipgap.probes.results import CaptureResult, Skipped
from flipgap.probes.wire.attachments import attachment
from flipgap.probes.wire.base import LOCAL_SERVER, Provider, Reply, Role, ToolCall, Turn
from flipgap.probes.wire.clouds import BEDROCK, CLOUD_CODES, ModelPath, vertex
from flipgap.probes.wire.conversation import (
    ConversationWire,
    Found,
    assistants_last_words,
    joined_at,
    messages_at,
    needs_model,
    objects_at,
    provider_tools,
    role_of,
    schemas_among,
    sum_at,
    system_and_rest,
)
from flipgap.probes.wire.errors import COMMON_CODES
from flipgap.probes.wire.paths import Path, as_text, count_at, list_at, text_at, value_at
from flipgap.probes.wire.reasoning import without_parts, without_unresumable_thinking
from flipgap.probes.wire.texts import joined, text_of

_BEDROCK = ModelPath("/model/", "/invoke", "/invoke-with-response-stream")
_VERTEX = ModelPath("/publishers/anthropic/models/", ":rawPredict", ":streamRawPredict", "@")
_VERSIONS = {_BEDROCK: "bedrock-2023-05-31", _VERTEX: "vertex-2023-10-16"}
_REASONING = ("thinking", "redacted_thinking")
_OWN_KEYS = ("system", "anthropic_version", "stop_sequences", "output_config", "mcp_servers")
_OWN_BLOCKS = ("tool_use", "tool_result", "document", "image", "search_result", "redacted_thinking")
_PROMPT_TOKENS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_REQUIRED_CAP = 1024


class MessagesWire(ConversationWire):
    """The `messages` wire. On Bedrock and Vertex the path holds the model, and the body the API's version."""

    name = "messages"
    caches_by_marker = True
    path = "/v1/messages"
    kept_headers = (
        "anthropic-version",
        "anthropic-beta",
        "x-amzn-bedrock-guardrailidentifier",
        "x-amzn-bedrock-guardrailversion",
    )
    schema_keys = ("output_config", "output_format", "tools")
    kept_query = ("beta",)
    endings: ClassVar = {
        **dict.fromkeys(("end_turn", "tool_use", "stop_sequence"), "complete"),
        "max_tokens": "truncated",
        "model_context_window_exceeded": "truncated",
        "refusal": "refused",
    }
    error_codes: ClassVar = {
        **COMMON_CODES,
        **CLOUD_CODES,
        "billing_error": "quota",
        "authentication_error": "key",
        "rate_limit_error": "rate_limit",
        "request_too_large": "request",
        **dict.fromkeys(("api_error", "not_found_error", "overloaded_error", "permission_error"), "other"),
    }
    unsafe_keys: ClassVar = {
        "mcp_servers": CaptureResult.PROVIDER_TOOL,
        **dict.fromkeys(("container", "thread", "resumption"), CaptureResult.PROVIDER_STATE),
    }

    def serves(self, path: str, request: Json | None) -> bool:
        if _BEDROCK.matches(path):  # InvokeModel carries each vendor's own body
            return request is None or "anthropic_version" in request
        if _VERTEX.matches(path):
            return _VERTEX.model(path) != "count-tokens"
        # Posting to an OpenAI Assistants thread's /messages would add to the thread.
        return path.endswith("/messages") and "/threads/" not in path

    def recognises(self, capture: Capture) -> bool:
        request = capture.request
        blocks = (block for message in list_at(request, "messages") for block in list_at(message, "content"))
        return "messages" in request and (
            text_at(capture.response, "type") == "message"
            or "anthropic-version" in capture.headers
            or any(key in request for key in _OWN_KEYS)
            or any(value_at(tool, "input_schema") for tool in list_at(request, "tools"))
            or any(text_at(block, "type") in _OWN_BLOCKS for block in blocks)
        )

    def path_of(self, request: Json) -> str:
        if "anthropic_version" in request:
            needs_model(text_at(request, "model"))
        return self.path

    def unstreamed(self, path: str, query: Mapping[str, str]) -> tuple[str, Mapping[str, str]]:
        cloud = _cloud(path)
        return cloud.unstreamed(path) if cloud else path, query

    def model(self, path: str, request: Json) -> str:
        cloud = _cloud(path)
        return cloud.model(path) if cloud else super().model(path, request)

    def with_model(self, path: str, request: Json, model: str) -> tuple[str, Json]:
        cloud = _cloud(path)
        return (cloud.with_model(path, model), request) if cloud else super().with_model(path, request, model)

    def key_header(self, path: str) -> str:
        return "authorization" if _cloud(path) else "x-api-key"

    def required_headers(self, path: str) -> Mapping[str, str]:
        return {} if _cloud(path) else {"anthropic-version": "2023-06-01"}

    def provider(self, path: str, model: str) -> Provider:
        if cloud := _cloud(path):
            return BEDROCK if cloud is _BEDROCK else vertex(path)
        url = "https://api.anthropic.com" if model.startswith("claude-") else LOCAL_SERVER
        return Provider(url, "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL")

    def _walk(self, request: Json) -> Iterator[Found]:
        yield from provider_tools(request, ("", "custom"))
        yield from _content(request, "system", "system", ())
        for path, message in messages_at(request, "messages"):
            yield from _content(message, "content", role_of(message), path)

    def last_step(self, request: Json) -> tuple[str, frozenset[str]]:
        messages = [message for _, message in messages_at(request, "messages")]
        called = {
            text_at(block, "id"): text_at(block, "name")
            for message in messages
            for block in _blocks(message, "tool_use")
        }
        tools = {
            called.get(text_at(block, "tool_use_id"), "") for block in _blocks(messages[-1], "tool_result")
        }
        return "tool" if tools else role_of(messages[-1]), frozenset(tools - {""})

    def schemas(self, request: Json) -> list[Json]:
        return schemas_among(
            value_at(request, "output_config", "format", "schema"),
            value_at(request, "output_format", "schema"),
            *(value_at(tool, "input_schema") for tool in list_at(request, "tools")),
        )

    def instruct(self, request: Json, text: str, replace: bool = False) -> Json:
        system = "" if replace else request.get("system") or ""
        longer = (
            [*system, {"type": "text", "text": text}] if isinstance(system, list) else joined(system, text)
        )
        return {**request, "system": longer}

    def _prefill(self, request: Json) -> str:
        return assistants_last_words(self._turns(request))

    def _without_reasoning(self, request: Json) -> Json:
        bare = without_parts(request, lambda block: text_at(block, "type") in _REASONING)
        in_a_tool_loop = bare is not request and self.last_step(bare)[0] == "tool"
        return without_unresumable_thinking(bare) if in_a_tool_loop else bare

    def _for_a_probe(self, request: Json) -> Json:
        return {**request, "service_tier": "standard_only"} if request.get("service_tier") else request

    def ask(self, model: str, turns: Sequence[Turn], parameters: Mapping[str, Any], path: str = "") -> Json:
        (system, rest), cloud = system_and_rest(turns), _cloud(path)
        return {
            **({"anthropic_version": _VERSIONS[cloud]} if cloud else {"model": model}),
            "max_tokens": _REQUIRED_CAP,
            **({"system": system} if system else {}),
            "messages": [self._turn(*turn) for turn in rest],
            **parameters,
        }

    def _answer(self, body: Json) -> Reply:
        usage, blocked = body.get("usage"), body.get("amazon-bedrock-guardrailAction") == "INTERVENED"
        return Reply(
            text="".join(text_at(block, "text") for block in _blocks(body, "text")),
            tool_calls=tuple(
                ToolCall(text_at(block, "name"), as_text(block.get("input")))
                for block in _blocks(body, "tool_use")
            ),
            ending="refused" if blocked else self._ending(text_at(body, "stop_reason")),
            id=text_at(body, "id"),
            model=text_at(body, "model"),
            served_by=text_at(body, "provider"),
            prompt_tokens=sum_at(usage, *_PROMPT_TOKENS),
            completion_tokens=count_at(usage, "output_tokens"),
            cache_read_tokens=count_at(usage, "cache_read_input_tokens") or 0,
            cache_write_tokens=count_at(usage, "cache_creation_input_tokens") or 0,
        )

    def error_body(self, path: str, status: int, message: str) -> Json:
        if _BEDROCK.matches(path):
            return {"message": message}
        kind = "api_error" if status >= 500 else "invalid_request_error"
        return {"type": "error", "error": {"type": kind, "message": message}}

    def is_reply(self, body: Json) -> bool:
        return body.get("type") == "message" or ("stop_reason" in body and "content" in body)

    def assembled(self, events: list[Any]) -> Json | None:
        if not any(text_at(event, "type") == "message_start" for event in events):
            return None
        blocks: dict[int | None, list[Any]] = {}
        for event in events:
            blocks.setdefault(count_at(event, "index"), []).append(event)
        content = [
            {
                "type": joined_at(pieces, "content_block", "type"),
                "name": joined_at(pieces, "content_block", "name"),
                "text": joined_at(pieces, "delta", "text"),
                "input": joined_at(pieces, "delta", "partial_json"),
            }
            for pieces in blocks.values()
        ]
        return {"content": content, "stop_reason": joined_at(events, "delta", "stop_reason") or "max_tokens"}


def _cloud(path: str) -> ModelPath | None:
    return next((cloud for cloud in _VERSIONS if cloud.matches(path)), None)


def _blocks(message: Json, kind: str) -> list[Json]:
    return [block for block in list_at(message, "content") if text_at(block, "type") == kind]


def _content(holder: Json, key: str, role: Role, path: Path) -> Iterator[Found]:
    if isinstance(holder.get(key), str):
        yield from text_of(holder, key, role, path)
        return
    for block_path, block in objects_at(holder, key, path):
        yield from _block(block, role, block_path)


def _block(block: Json, role: Role, path: Path) -> Iterator[Found]:
    match text_at(block, "type"):
        case "text":
            yield from text_of(block, "text", role, path)
            yield from text_of(block, "citations", role, path)
        case "tool_use":
            yield from text_of(block, "input", role, path)
        case "tool_result":
            yield from _content(block, "content", "tool", path)
        case "search_result":
            yield from text_of(block, "title", "tool", path)
            yield from text_of(block, "source", "tool", path)
            yield from _content(block, "content", "tool", path)
        case "document" if text_at(block, "source", "type") in ("text", "content"):
            yield from text_of(block["source"], "data", role, (*path, "source"))
            yield from _content(block["source"], "content", role, (*path, "source"))
            yield from text_of(block, "title", role, path)
            yield from text_of(block, "context", role, path)
        case kind if kind in _REASONING:
            pass
        case "compaction":
            yield Skipped(CaptureResult.PROVIDER_STATE, "an earlier turn holds the provider's summary")
        case kind if "tool" in kind:
            yield Skipped(CaptureResult.PROVIDER_TOOL, "an earlier turn used a tool of the provider's")
        case _:
            data, media_type = (text_at(block, "source", key) for key in ("data", "media_type"))
            yield attachment(path, data, media_type, text_at(block, "title"), type="text")
