"""OpenAI's Chat Completions, and the many servers that speak it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from flipgap.probes.capture import Capture, Json
from flipgap.probes.results import CaptureResult, Skipped
from flipgap.probes.wire.attachments import attachment
from flipgap.probes.wire.base import Reply, Role, Text, ToolCall, Turn
from flipgap.probes.wire.conversation import (
    Found,
    assistants_last_words,
    joined_at,
    messages_at,
    objects_at,
    provider_tools,
    role_of,
    schemas_among,
)
from flipgap.probes.wire.logprobs import MAX_ALTERNATIVES, logprob_temperature, tokens_of
from flipgap.probes.wire.openai_family import OpenAiWire, with_usage
from flipgap.probes.wire.paths import Path, as_text, count_at, list_at, text_at, value_at, with_value
from flipgap.probes.wire.reasoning import without_chat_reasoning, without_parts, without_unresumable_thinking
from flipgap.probes.wire.texts import joined, text_of

# One of only 999, so two replies that share it need not come from a cache.
_OLLAMAS_ID = re.compile(r"chatcmpl-[0-9]{1,3}")
_SEARCHES_UNASKED = re.compile(r":online$|-search-(?:preview|api)|(?:^|/)sonar(?:-|$)|^groq/compound")


class ChatWire(OpenAiWire):
    """The `chat` wire."""

    name = "chat"
    path = "/v1/chat/completions"
    schema_keys = ("response_format", "tools", "functions")
    endings: ClassVar = {
        **dict.fromkeys(("stop", "tool_calls", "tool_call", "function_call"), "complete"),
        # Other servers' words for the same, and Anthropic's and Cohere's as gateways pass them on.
        **dict.fromkeys(
            ("eos", "eos_token", "stop_sequence", "end_turn", "tool_use", "complete"), "complete"
        ),
        **dict.fromkeys(("length", "model_length", "max_tokens"), "truncated"),
        **dict.fromkeys(("content_filter", "refusal", "safety", "guardrail_intervened"), "refused"),
    }
    unsafe_keys: ClassVar = {
        "web_search_options": CaptureResult.PROVIDER_TOOL,
        "data_sources": CaptureResult.PROVIDER_TOOL,  # Azure
        "plugins": CaptureResult.PROVIDER_TOOL,  # OpenRouter
        "search_parameters": CaptureResult.PROVIDER_TOOL,  # xAI
        "enable_search": CaptureResult.PROVIDER_TOOL,  # Qwen
        "mcp_servers": CaptureResult.PROVIDER_TOOL,
        "cached_content": CaptureResult.PROVIDER_STATE,
        "previous_response_id": CaptureResult.PROVIDER_STATE,
        "conversation": CaptureResult.PROVIDER_STATE,
        "background": CaptureResult.PROVIDER_STATE,
    }

    def serves(self, path: str, request: Json | None) -> bool:
        return path.endswith("/chat/completions")

    def recognises(self, capture: Capture) -> bool:
        return "messages" in capture.request

    def _walk(self, request: Json) -> Iterator[Found]:
        yield from provider_tools(request, ("function", "custom"))
        if _SEARCHES_UNASKED.search(text_at(request, "model")):
            yield Skipped(CaptureResult.PROVIDER_TOOL, "the model searches the web by itself")
        yield from text_of(request, "documents", "user", ())
        for path, message in messages_at(request, "messages"):
            yield from walk_chat_message(message, path)

    def _without_reasoning(self, request: Json) -> Json:
        bare = without_parts(request, lambda part: "thinking" in text_at(part, "type"))
        if not (messages := [without_chat_reasoning(message) for message in self._turns(bare)]):
            return bare
        bare = {**bare, "messages": messages}
        in_a_tool_loop = messages != request["messages"] and text_at(messages, -1, "role") == "tool"
        return (
            without_unresumable_thinking(bare)
            if in_a_tool_loop and "claude" in self.model("", bare)
            else bare
        )

    def last_step(self, request: Json) -> tuple[str, frozenset[str]]:
        return last_chat_step(request)

    def schemas(self, request: Json) -> list[Json]:
        return schemas_among(
            value_at(request, "response_format", "json_schema", "schema"),
            value_at(request, "response_format", "schema"),  # llama.cpp
            *(value_at(tool, "function", "parameters") for tool in list_at(request, "tools")),
            *(value_at(function, "parameters") for function in list_at(request, "functions")),
        )

    def instruct(self, request: Json, text: str, replace: bool = False) -> Json:
        return instructed_chat(request, text, replace)

    def _prefill(self, request: Json) -> str:
        # OpenAI's models answer a last turn of their own with a new one. Others go on with it, if told to.
        last = value_at(request, "messages", -1)
        told = request.get("continue_final_message") or value_at(last, "prefix") or value_at(last, "partial")
        goes_on = told or "claude" in text_at(request, "model")
        return assistants_last_words(self._turns(request)) if goes_on else ""

    def ask(self, model: str, turns: Sequence[Turn], parameters: Mapping[str, Any], path: str = "") -> Json:
        messages = [{"role": role, "content": text} for role, text in turns]
        return {"model": model, "messages": messages, **parameters}

    def with_logprobs(self, request: Json) -> Json:
        if logprob_temperature(request) is None:
            return request
        return {**request, "logprobs": True, "top_logprobs": MAX_ALTERNATIVES}

    def _answer(self, body: Json) -> Reply:
        choice = value_at(body, "choices", 0)
        message = value_at(choice, "message")
        parts = list_at(message, "content")
        calls = list_at(message, "tool_calls") or [{"function": value_at(message, "function_call")}]
        refused = text_at(message, "refusal") or any(text_at(part, "refusal") for part in parts)
        reply = Reply(
            text=text_at(message, "content")
            or "".join(text_at(part, "text") for part in parts)
            or text_at(message, "audio", "transcript"),
            tool_calls=tuple(call for call in map(_tool_call, calls) if call.name),
            ending="refused" if refused else self._ending(text_at(choice, "finish_reason")),
            id="" if _OLLAMAS_ID.fullmatch(reply_id := text_at(body, "id")) else reply_id,
            model=text_at(body, "model"),
            served_by=text_at(body, "provider"),
            fingerprint=text_at(body, "system_fingerprint"),
            tokens=tokens_of(list_at(choice, "logprobs", "content")),
        )
        return with_usage(reply, body, "prompt_tokens", "completion_tokens")

    def is_reply(self, body: Json) -> bool:
        return "choices" in body or (isinstance(body.get("error"), dict) and "output" not in body)

    def assembled(self, events: list[Any]) -> Json | None:
        if not any(list_at(event, "choices") for event in events):
            return None
        choices = (value_at(event, "choices", 0) for event in events)
        first = [choice for choice in choices if not count_at(choice, "index")]
        calls: dict[int | None, list[Any]] = {}
        for choice in first:
            for call in list_at(choice, "delta", "tool_calls"):
                calls.setdefault(count_at(call, "index"), []).append(value_at(call, "function"))
        message = {
            "content": joined_at(first, "delta", "content"),
            "refusal": joined_at(first, "delta", "refusal"),
            "tool_calls": [
                {"function": {key: joined_at(pieces, key) for key in ("name", "arguments")}}
                for pieces in calls.values()
            ],
        }
        reasons = filter(None, (text_at(choice, "finish_reason") for choice in first))
        return {"choices": [{"message": message, "finish_reason": next(reasons, "length")}]}


def last_chat_step(request: Json) -> tuple[str, frozenset[str]]:
    """`Wire.last_step` for a list of messages in this API's form, which Ollama shares."""
    messages = [message for _, message in messages_at(request, "messages")]
    called = {
        text_at(call, "id"): _tool_call(call).name
        for message in messages
        for call in list_at(message, "tool_calls")
        if text_at(call, "id")
    }
    tools = set()
    for message in reversed(messages):
        if role_of(message) != "tool":
            break
        tools.add(
            called.get(text_at(message, "tool_call_id"))
            or text_at(message, "name")
            or text_at(message, "tool_name")
        )
    return role_of(messages[-1]), frozenset(tools - {""})


def instructed_chat(request: Json, text: str, replace: bool) -> Json:
    """`Wire.instruct` for such a list of messages."""
    messages = request["messages"]
    opening = next((i for i, message in enumerate(messages) if role_of(message) != "system"), len(messages))
    if replace or not opening:
        role = messages[0]["role"] if opening else "system"
        return {**request, "messages": [{"role": role, "content": text}, *messages[opening:]]}
    content = messages[opening - 1].get("content") or ""
    longer = (
        [*content, {"type": "text", "text": text}] if isinstance(content, list) else joined(content, text)
    )
    instructed: Json = with_value(request, ("messages", opening - 1, "content"), longer)
    return instructed


def walk_chat_message(message: Json, path: Path) -> Iterator[Found]:
    """The texts of one such message, and whatever in it rules out a replay."""
    role, calls = role_of(message), list(objects_at(message, "tool_calls", path))
    if message.get("audio"):
        yield Skipped(CaptureResult.PROVIDER_STATE, "an earlier turn is audio that the provider keeps")
    if message.get("images"):
        yield Skipped(CaptureResult.ATTACHMENT, "a message has images")
    yield from _content(message, role, path)
    yield from text_of(message, "refusal", role, path)
    yield from text_of(message.get("function_call"), "arguments", role, (*path, "function_call"))
    for call_path, call in calls:
        yield from text_of(call.get("function"), "arguments", role, (*call_path, "function"))
        yield from text_of(call.get("custom"), "input", role, (*call_path, "custom"))
    # On a tool's result, `name` is the tool's.
    if role != "tool" and (name := text_at(message, "name")):
        yield Text(name, role, (*path, "name"), handle=True)


def _content(message: Json, role: Role, path: Path) -> Iterator[Found]:
    if isinstance(message.get("content"), str):
        yield from text_of(message, "content", role, path)
        return
    for part_path, part in objects_at(message, "content", path):
        kind = text_at(part, "type")
        if kind in ("text", "refusal"):
            yield from text_of(part, kind, role, part_path)
        elif "thinking" not in kind:
            data, name = (text_at(part, "file", key) for key in ("file_data", "filename"))
            # LiteLLM and Gemini take a PDF as an image's URL.
            yield attachment(part_path, data or text_at(part, "image_url", "url"), "", name, type="text")


def _tool_call(call: Any) -> ToolCall:
    if custom := value_at(call, "custom"):
        return ToolCall(text_at(custom, "name"), text_at(custom, "input"))
    return ToolCall(text_at(call, "function", "name"), as_text(value_at(call, "function", "arguments")))
