"""Amazon Bedrock's Converse API."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from flipgap.probes.capture import Capture, Json
from flipgap.probes.results import CaptureResult, Skipped
from flipgap.probes.wire.attachments import attachment
from flipgap.probes.wire.base import Provider, Reply, Role, Text, ToolCall, Turn
from flipgap.probes.wire.clouds import BEDROCK, CLOUD_CODES, ModelPath
from flipgap.probes.wire.conversation import (
    ConversationWire,
    Found,
    assistants_last_words,
    joined_at,
    messages_at,
    needs_model,
    objects_at,
    role_of,
    schemas_among,
    sum_at,
    system_and_rest,
)
from flipgap.probes.wire.errors import COMMON_CODES
from flipgap.probes.wire.paths import Path, as_text, count_at, list_at, text_at, value_at
from flipgap.probes.wire.reasoning import without_parts, without_unresumable_thinking
from flipgap.probes.wire.service import without_keys
from flipgap.probes.wire.texts import text_of

_PATH = ModelPath("/model/", "/converse", "/converse-stream")
_OWN_KEYS = ("modelId", "inferenceConfig", "toolConfig", "additionalModelRequestFields", "guardrailConfig")
_MODELS_FIELDS = "additionalModelRequestFields"
# Parameters that a bank may give under OpenAI's names.
_INFERENCE = {
    "max_tokens": "maxTokens",
    "temperature": "temperature",
    "top_p": "topP",
    "stop": "stopSequences",
}


class ConverseWire(ConversationWire):
    """The `converse` wire. The model is in the path, and each block is an object with one key."""

    name = "converse"
    caches_by_marker = True
    path = "/model/{model}/converse"
    replies_name_the_model = False
    schema_keys = ("outputConfig", "toolConfig")
    unsafe_keys: ClassVar = {"promptVariables": CaptureResult.PROVIDER_STATE}
    endings: ClassVar = {
        **dict.fromkeys(("end_turn", "tool_use", "stop_sequence"), "complete"),
        **dict.fromkeys(("max_tokens", "model_context_window_exceeded"), "truncated"),
        **dict.fromkeys(("guardrail_intervened", "content_filtered", "refusal"), "refused"),
    }
    error_codes: ClassVar = COMMON_CODES | CLOUD_CODES

    def serves(self, path: str, request: Json | None) -> bool:
        return _PATH.matches(path)

    def recognises(self, capture: Capture) -> bool:
        request, first = capture.request, value_at(capture.request, "messages", 0, "content", 0)
        untyped = isinstance(first, dict) and "type" not in first and "model" not in request
        return untyped or ("messages" in request and any(key in request for key in _OWN_KEYS))

    def default_path(self, model: str) -> str:
        return _PATH.with_model(self.path, needs_model(model))

    def unstreamed(self, path: str, query: Mapping[str, str]) -> tuple[str, Mapping[str, str]]:
        return _PATH.unstreamed(path), query

    def model(self, path: str, request: Json) -> str:
        return _PATH.model(path) or text_at(request, "modelId")

    def with_model(self, path: str, request: Json, model: str) -> tuple[str, Json]:
        return _PATH.with_model(path, model), request

    def provider(self, path: str, model: str) -> Provider:
        return BEDROCK

    def _walk(self, request: Json) -> Iterator[Found]:
        own_tools = all(
            value_at(tool, "toolSpec") or value_at(tool, "cachePoint")
            for tool in list_at(request, "toolConfig", "tools")
        )
        if not own_tools or any(value_at(request, _MODELS_FIELDS, key) for key in ("tools", "mcp_servers")):
            yield Skipped(CaptureResult.PROVIDER_TOOL, "a tool is not a function of the application's")
        yield from _blocks(request, "system", "system", ())
        # A stored prompt needs no messages.
        for path, message in [] if request.get("promptVariables") else messages_at(request, "messages"):
            yield from _blocks(message, "content", role_of(message), path)

    def _without_reasoning(self, request: Json) -> Json:
        bare = without_parts(request, lambda block: value_at(block, "reasoningContent") is not None)
        fields = bare.get(_MODELS_FIELDS)
        if bare is request or not isinstance(fields, dict) or self.last_step(bare)[0] != "tool":
            return bare
        return {**bare, _MODELS_FIELDS: without_unresumable_thinking(fields)}

    def at_flex(self, path: str, request: Json) -> tuple[Json, Mapping[str, str]]:
        return {**request, "serviceTier": {"type": "flex"}}, {}

    def _for_a_probe(self, request: Json) -> Json:
        dearer = () if text_at(request, "serviceTier", "type") == "flex" else ("serviceTier",)
        safe = without_keys(request, "modelId", "requestMetadata", "performanceConfig", *dearer)
        for key, unwanted in (("guardrailConfig", "streamProcessingMode"), (_MODELS_FIELDS, "speed")):
            if isinstance(safe.get(key), dict):
                safe[key] = without_keys(safe[key], unwanted)
        return safe

    def _turn(self, role: Role, text: str) -> Json:
        return {"role": role, "content": [{"text": text}]}

    def _prefill(self, request: Json) -> str:
        return assistants_last_words(self._turns(request))

    def last_step(self, request: Json) -> tuple[str, frozenset[str]]:
        messages = [message for _, message in messages_at(request, "messages")]
        uses = (use for message in messages for use in _of_kind(message, "toolUse"))
        called = {text_at(use, "toolUseId"): text_at(use, "name") for use in uses}
        tools = {called.get(text_at(one, "toolUseId"), "") for one in _of_kind(messages[-1], "toolResult")}
        return "tool" if tools else role_of(messages[-1]), frozenset(tools - {""})

    def schemas(self, request: Json) -> list[Json]:
        written = text_at(request, "outputConfig", "textFormat", "structure", "jsonSchema", "schema")
        try:
            answers = json.loads(written)
        except (ValueError, RecursionError):
            answers = None
        tools = list_at(request, "toolConfig", "tools")
        return schemas_among(answers, *(value_at(tool, "toolSpec", "inputSchema", "json") for tool in tools))

    def max_tokens(self, request: Json) -> int | None:
        return count_at(request, "inferenceConfig", "maxTokens")

    def instruct(self, request: Json, text: str, replace: bool = False) -> Json:
        return {**request, "system": [*([] if replace else list_at(request, "system")), {"text": text}]}

    def ask(self, model: str, turns: Sequence[Turn], parameters: Mapping[str, Any], path: str = "") -> Json:
        system, rest = system_and_rest(turns)
        request = {"messages": [self._turn(*turn) for turn in rest], **without_keys(parameters, *_INFERENCE)}
        if config := {_INFERENCE[key]: parameters[key] for key in parameters if key in _INFERENCE}:
            request["inferenceConfig"] = {**config, **request.get("inferenceConfig", {})}
        return self.instruct(request, system) if system else request

    def _answer(self, body: Json) -> Reply:
        message, usage = value_at(body, "output", "message"), body.get("usage")
        return Reply(
            text="".join(
                text_at(block, "text") or joined_at(list_at(block, "citationsContent", "content"), "text")
                for block in list_at(message, "content")
            ),
            tool_calls=tuple(
                ToolCall(text_at(use, "name"), as_text(value_at(use, "input")))
                for use in _of_kind(message, "toolUse")
            ),
            ending=self._ending(text_at(body, "stopReason")),
            prompt_tokens=sum_at(usage, "inputTokens", "cacheReadInputTokens", "cacheWriteInputTokens"),
            completion_tokens=count_at(usage, "outputTokens"),
            cache_read_tokens=count_at(usage, "cacheReadInputTokens") or 0,
            cache_write_tokens=count_at(usage, "cacheWriteInputTokens") or 0,
            flex=text_at(body, "serviceTier", "type") == "flex",
        )

    def error_body(self, path: str, status: int, message: str) -> Json:
        return {"message": message}

    def is_reply(self, body: Json) -> bool:
        return "stopReason" in body or bool(list_at(body, "output", "message", "content"))

    def assembled(self, events: list[Any]) -> Json | None:
        if not any(value_at(event, "messageStart") for event in events):
            return None
        blocks: dict[int | None, list[Any]] = {}
        for event in events:
            if piece := value_at(event, "contentBlockStart") or value_at(event, "contentBlockDelta"):
                blocks.setdefault(count_at(piece, "contentBlockIndex"), []).append(piece)
        content = [
            {"toolUse": {"name": name, "input": joined_at(pieces, "delta", "toolUse", "input")}}
            if (name := joined_at(pieces, "start", "toolUse", "name"))
            else {"text": joined_at(pieces, "delta", "text")}
            for pieces in blocks.values()
        ]
        return {
            "output": {"message": {"content": content}},
            "stopReason": joined_at(events, "messageStop", "stopReason") or "max_tokens",
            "usage": value_at(events, -1, "metadata", "usage"),
        }


def _of_kind(message: Any, kind: str) -> list[Any]:
    return [found for block in list_at(message, "content") if (found := value_at(block, kind))]


def _blocks(holder: Json, key: str, role: Role, path: Path) -> Iterator[Found]:
    for at, block in objects_at(holder, key, path):
        match block:
            case {"text": str()}:
                yield from text_of(block, "text", role, at)
            case {"json": _}:
                yield from text_of(block, "json", role, at)
            case {"guardContent": {"text": guarded}}:
                yield from text_of(guarded, "text", role, (*at, "guardContent", "text"))
            case {"toolUse": {"type": "server_tool_use"}}:
                yield Skipped(CaptureResult.PROVIDER_TOOL, "an earlier turn used a tool of the provider's")
            case {"toolUse": use}:
                yield from text_of(use, "input", role, (*at, "toolUse"))
            case {"toolResult": dict(result)}:
                yield from _blocks(result, "content", "tool", (*at, "toolResult"))
            case {"document": {"source": dict(source)} as document} if source.keys() & {"text", "content"}:
                yield from _document(dict(document), role, (*at, "document"))
            case {"cachePoint": _} | {"reasoningContent": _}:
                pass
            case _:
                file = block.get("document")
                encoded = text_at(file, "source", "bytes")
                yield attachment(at, encoded, text_at(file, "format"), text_at(file, "name"))


def _document(document: Json, role: Role, path: Path) -> Iterator[Found]:
    yield from text_of(document["source"], "text", role, (*path, "source"))
    yield from _blocks(document["source"], "content", role, (*path, "source"))
    yield from text_of(document, "context", role, path)
    if name := text_at(document, "name"):
        yield Text(name, role, (*path, "name"), fit=_document_name)


def _document_name(name: str) -> str:
    """Bedrock allows only letters, digits, single spaces, hyphens and brackets."""
    return " ".join(re.sub(r"[^A-Za-z0-9 ()\[\]-]", "", unicodedata.normalize("NFKD", name)).split())
