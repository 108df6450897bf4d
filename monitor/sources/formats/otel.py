"""A model's call in OpenTelemetry's GenAI attributes, rebuilt as Chat Completions."""

import re
from collections.abc import Iterator
from typing import Any

from flipgap.monitor.sources.formats.otlp import Telemetry
from flipgap.monitor.sources.strict_json import opened
from flipgap.probes.capture import Json
from flipgap.probes.results import CaptureResult, Skipped
from flipgap.probes.wire.paths import as_text, list_at, text_at, value_at

RECORD_MESSAGES = (
    "set OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=span_only "
    "and OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental"
)

_INFERENCE = (None, "chat", "generate_content")
_PARAMETERS = ("model", "temperature", "top_p", "frequency_penalty", "presence_penalty", "seed")
_FINISHES = {
    "max_tokens": "length",
    "refusal": "content_filter",
    "end_turn": "stop",
    "tool_use": "tool_calls",
}
# These refuse `max_tokens`, which is a span's one name for every cap. Many other servers know no other.
_OPENAI_REASONING = re.compile(r"(?:^|[/.:])(?:o\d|gpt-(?:[5-9]|[12]\d))(?![a-z\d])", re.IGNORECASE)
_EFFORTS = ("gen_ai.request.reasoning_effort", "llm.request.reasoning_effort")
_OUTPUT_TYPES = ("gen_ai.output.type", "gen_ai.openai.request.response_format")


def is_call(attributes: Json) -> bool:
    operation = attributes.get("gen_ai.operation.name") or attributes.get("llm.request.type")
    return "gen_ai.request.model" in attributes and operation in _INFERENCE


def has_conversation(attributes: Json) -> bool:
    return bool(attributes.get("gen_ai.input.messages") or attributes.get("gen_ai.prompt.0.role"))


def span_envelope(span: Telemetry) -> Json:
    attributes = span.attributes
    messages = [
        turn for message in _listed(attributes, "gen_ai.input.messages") for turn in _turns(message)
    ] or _numbered(attributes, "gen_ai.prompt")
    if not messages:
        raise Skipped(CaptureResult.NOT_LOGGED, f"the span or event has no conversation; {RECORD_MESSAGES}")
    if system := _listed(attributes, "gen_ai.system_instructions"):
        messages = [*_turns({"role": "system", "parts": system}), *messages]
    response = _response(attributes)
    # An Azure deployment may have any name, and then only the response names the model.
    models = (text_at(attributes, f"gen_ai.{side}.model") for side in ("request", "response"))
    cap = "max_completion_tokens" if any(map(_OPENAI_REASONING.search, models)) else "max_tokens"
    given = {key: attributes.get(f"gen_ai.request.{key}") for key in _PARAMETERS} | {
        cap: attributes.get("gen_ai.request.max_tokens"),
        "reasoning_effort": next(filter(None, (text_at(attributes, key) for key in _EFFORTS)), None),
        "stop": attributes.get("gen_ai.request.stop_sequences"),
        "tools": [_tool(tool) for tool in _tools(attributes)] or None,
        "response_format": _response_format(attributes, messages, response),
    }
    return {
        "id": attributes.get("gen_ai.response.id") or span.span_id or None,
        "path": "/v1/chat/completions",
        "request": {key: value for key, value in given.items() if value is not None} | {"messages": messages},
        "response": response,
        "time": span.time,
    }


def _response_format(attributes: Json, messages: list[Json], response: Json | None) -> Json | None:
    """The format of a call that asked for JSON. Only OpenLLMetry records the schema."""
    schema = opened(attributes.get("gen_ai.request.structured_output_schema"))
    if not isinstance(value_at(schema, "properties"), dict):
        asked = next(filter(None, (text_at(attributes, key) for key in _OUTPUT_TYPES)), "")
        if not asked.startswith("json"):
            return None
        # OpenAI refuses json_object unless a message has the word, so a call without it had a schema.
        if asked != "json_schema" and any("json" in text_at(turn, "content").lower() for turn in messages):
            return {"type": "json_object"}
        answer = opened(text_at(response, "choices", 0, "message", "content"))
        schema = _keys_of(answer) or {"type": "object"}
    return {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}


def _keys_of(answer: Any) -> Json:
    """A schema with an answer's keys. Not their types: a reason that is null would give the decision away."""
    if not isinstance(answer, dict):
        return {}
    properties = {key: _keys_of(value) for key, value in answer.items()}
    return {"type": "object", "properties": properties, "required": list(answer)}


def _listed(attributes: Json, key: str) -> list[Any]:
    value = opened(attributes.get(key)) or []
    if isinstance(value, str) and not value.startswith("[") and key == "gen_ai.system_instructions":
        return [{"type": "text", "content": value}]
    if not isinstance(value, list):
        raise Skipped(
            CaptureResult.MALFORMED, f"{key} is not a list; an attribute length limit may have cut it"
        )
    return value


def _numbered(attributes: Json, prefix: str) -> list[Json]:
    """Messages in OpenLLMetry's older form: gen_ai.prompt.0.role and gen_ai.prompt.0.content."""
    messages: list[Json] = []
    while f"{(key := f'{prefix}.{len(messages)}')}.role" in attributes:
        message = {field: attributes.get(f"{key}.{field}") for field in ("role", "content", "tool_call_id")}
        calls: list[Json] = []
        while f"{(call := f'{key}.tool_calls.{len(calls)}')}.name" in attributes:
            calls.append(
                _call({field: attributes.get(f"{call}.{field}") for field in ("id", "name", "arguments")})
            )
        messages.append({field: value for field, value in (message | {"tool_calls": calls}).items() if value})
    return messages


def _turns(message: Any) -> Iterator[Json]:
    """The chat turns of one message, which may hold several tool results, each a turn of its own."""
    if value_at(message, "content") and not list_at(message, "parts"):
        yield message
        return
    content, calls = [], []
    for part in list_at(message, "parts"):
        match text_at(part, "type"):
            case "text":
                content.append(text_at(part, "content"))
            case "tool_call":
                calls.append(_call(part))
            case "tool_call_response":
                result = as_text(part.get("response", part.get("result")))
                yield {"role": "tool", "tool_call_id": part.get("id"), "content": result}
            case "reasoning":
                pass
            case "compaction":
                raise Skipped(CaptureResult.PROVIDER_STATE, "a message holds compacted state")
            case kind:
                reason = CaptureResult.PROVIDER_TOOL if "tool" in kind else CaptureResult.ATTACHMENT
                raise Skipped(reason, "a message has a part that is not text")
    if content or calls:
        turn = {"role": text_at(message, "role"), "content": "\n".join(content) if content else None}
        yield turn | {"tool_calls": calls} if calls else turn


def _call(part: Json) -> Json:
    function = {"name": part.get("name"), "arguments": as_text(part.get("arguments") or {})}
    return {"id": part.get("id"), "type": "function", "function": function}


def _tools(attributes: Json) -> list[Any]:
    """The tools' definitions, which OpenLLMetry's older form numbers like its messages."""
    tools: list[Json] = []
    while f"{(key := f'llm.request.functions.{len(tools)}')}.name" in attributes:
        named = {field: attributes.get(f"{key}.{field}") for field in ("name", "description")}
        schema = attributes.get(f"{key}.parameters") or attributes.get(f"{key}.input_schema")
        tools.append({"type": "function", **named, "parameters": opened(schema)})
    return _listed(attributes, "gen_ai.tool.definitions") or tools


def _tool(tool: Any) -> Any:
    if text_at(tool, "type") != "function" or "function" in tool:
        return tool
    function = {key: tool[key] for key in ("name", "description", "parameters") if tool.get(key)}
    return {"type": "function", "function": function}


def _response(attributes: Json) -> Json | None:
    try:
        output = _listed(attributes, "gen_ai.output.messages")
        turns = list(_turns(output[0])) if output else _numbered(attributes, "gen_ai.completion")
    except Skipped:
        return None
    if not output and not turns:
        return None
    finish = text_at(output, 0, "finish_reason") or text_at(attributes, "gen_ai.response.finish_reasons", 0)
    finish = finish or text_at(attributes, "gen_ai.completion.0.finish_reason")
    return {
        "model": attributes.get("gen_ai.response.model"),
        "choices": [{"message": turns[0] if turns else {}, "finish_reason": _FINISHES.get(finish, finish)}],
        "usage": {
            "prompt_tokens": attributes.get("gen_ai.usage.input_tokens"),
            "completion_tokens": attributes.get("gen_ai.usage.output_tokens"),
        },
    }
