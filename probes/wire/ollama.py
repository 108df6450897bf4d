"""Ollama's own API: /api/chat, and /api/generate, which takes one prompt."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from flipgap.probes.capture import Capture, Json
from flipgap.probes.results import CaptureResult, Skipped
from flipgap.probes.wire.base import Provider, Reply, ToolCall, Turn
from flipgap.probes.wire.chat import instructed_chat, last_chat_step, walk_chat_message
from flipgap.probes.wire.conversation import (
    ConversationWire,
    Found,
    assistants_last_words,
    joined_at,
    messages_at,
    provider_tools,
    said,
    schemas_among,
    system_and_rest,
)
from flipgap.probes.wire.paths import as_text, count_at, list_at, text_at, value_at
from flipgap.probes.wire.service import without_keys
from flipgap.probes.wire.texts import joined, text_of

_OWN_KEYS = ("options", "keep_alive", "format", "think")
# Parameters that a bank may give under OpenAI's names.
_OPTIONS = {"max_tokens": "num_predict", **{key: key for key in ("temperature", "top_p", "seed", "stop")}}


class OllamaWire(ConversationWire):
    """The `ollama` wire. A request without `messages` is for /api/generate."""

    name = "ollama"
    path = "/api/chat"
    schema_keys = ("format", "tools")
    unsafe_keys: ClassVar = {"context": CaptureResult.PROVIDER_STATE, "images": CaptureResult.ATTACHMENT}
    endings: ClassVar = {"stop": "complete", "length": "truncated"}

    def serves(self, path: str, request: Json | None) -> bool:
        # Many web applications have an /api/chat of their own, which names no model.
        return path.endswith(("/api/chat", "/api/generate")) and (request is None or "model" in request)

    def recognises(self, capture: Capture) -> bool:
        request = capture.request
        own = any(key in request for key in _OWN_KEYS) or value_at(capture.response, "done") is not None
        if "model" not in request or "messages" in request:
            return own and "model" in request
        # OpenAI's old Completions API has a prompt too, but no `system`, and its settings at the top.
        plain = ("system" in request or "stream" in request) and not request.keys() & _OPTIONS.keys()
        return bool(text_at(request, "prompt")) and (own or plain)

    def path_of(self, request: Json) -> str:
        return self.path if "messages" in request else "/api/generate"

    def provider(self, path: str, model: str) -> Provider:
        return Provider("http://127.0.0.1:11434", "OLLAMA_API_KEY", "OLLAMA_HOST")

    def _walk(self, request: Json) -> Iterator[Found]:
        yield from provider_tools(request, ("", "function"))
        if text_at(request, "prompt") and "messages" not in request:
            yield from text_of(request, "template", "system", ())
            yield from text_of(request, "system", "system", ())
            yield from text_of(request, "prompt", "user", ())
            yield from text_of(request, "suffix", "user", ())
            return
        for path, message in messages_at(request, "messages"):
            yield from walk_chat_message(message, path)

    def _without_reasoning(self, request: Json) -> Json:
        if not any(value_at(message, "thinking") for message in self._turns(request)):
            return request
        messages = [without_keys(message, "thinking") for _, message in messages_at(request, "messages")]
        return {**request, "messages": messages}

    def _for_a_probe(self, request: Json) -> Json:
        # Ollama streams unless it is told not to.
        return {**request, "stream": False}

    def _prefill(self, request: Json) -> str:
        return assistants_last_words(self._turns(request))

    def last_step(self, request: Json) -> tuple[str, frozenset[str]]:
        return last_chat_step(request) if "messages" in request else super().last_step(request)

    def schemas(self, request: Json) -> list[Json]:
        tools = (value_at(tool, "function", "parameters") for tool in list_at(request, "tools"))
        return schemas_among(request.get("format"), *tools)

    def max_tokens(self, request: Json) -> int | None:
        return count_at(request, "options", "num_predict")

    def press(self, request: Json, sentence: str, field: str | None = None) -> Json:
        if request.get("raw") and not field:
            raise Skipped(CaptureResult.NO_PRESSURE_FIELD, "a raw prompt ends in the model's own markup")
        return super().press(request, sentence, field)

    def instruct(self, request: Json, text: str, replace: bool = False) -> Json:
        if "messages" in request:
            return instructed_chat(request, text, replace)
        _refuse_raw(request)
        return {**request, "system": text if replace else joined(text_at(request, "system"), text)}

    def follow_up(self, request: Json, reply: Reply, text: str) -> Json:
        if "messages" in request:
            return super().follow_up(request, reply, text)
        _refuse_raw(request)
        turns = [Turn("user", request["prompt"]), Turn("assistant", said(reply)), Turn("user", text)]
        return {**request, "prompt": _as_one_prompt(turns)}

    def ask(self, model: str, turns: Sequence[Turn], parameters: Mapping[str, Any], path: str = "") -> Json:
        request = {"model": model, **without_keys(parameters, *_OPTIONS), "stream": False}
        if options := {_OPTIONS[key]: parameters[key] for key in parameters if key in _OPTIONS}:
            request["options"] = {**options, **request.get("options", {})}
        if not path.rstrip("/").endswith("/generate"):
            return {**request, "messages": [self._turn(*turn) for turn in turns]}
        system, rest = system_and_rest(turns)
        return {**request, **({"system": system} if system else {}), "prompt": _as_one_prompt(rest)}

    def server_settings(self, request: Json) -> Json:
        # With another size of context, the server would load the model anew.
        size = count_at(request, "options", "num_ctx")
        kept = {key: request[key] for key in ("keep_alive",) if key in request}
        return {**kept, "options": {"num_ctx": size}} if size else kept

    def _answer(self, body: Json) -> Reply:
        functions = [value_at(call, "function") for call in list_at(body, "message", "tool_calls")]
        return Reply(
            text=text_at(body, "message", "content") or text_at(body, "response"),
            tool_calls=tuple(
                ToolCall(text_at(function, "name"), as_text(value_at(function, "arguments")))
                for function in functions
            ),
            ending="broken" if body.get("done") is False else self._ending(text_at(body, "done_reason")),
            model=text_at(body, "model"),
            prompt_tokens=count_at(body, "prompt_eval_count"),
            completion_tokens=count_at(body, "eval_count"),
        )

    def error_body(self, path: str, status: int, message: str) -> Json:
        return {"error": message}

    def is_reply(self, body: Json) -> bool:
        return isinstance(body.get("done"), bool) and ("message" in body or "response" in body)

    def assembled(self, events: list[Any]) -> Json | None:
        if not (chunks := [event for event in events if isinstance(event, dict) and self.is_reply(event)]):
            return None
        message = {
            "content": joined_at(chunks, "message", "content") or joined_at(chunks, "response"),
            "tool_calls": [call for chunk in chunks for call in list_at(chunk, "message", "tool_calls")],
        }
        cut_off = {} if chunks[-1]["done"] else {"done": True, "done_reason": "length"}
        return {**chunks[-1], "message": message, **cut_off}


def _refuse_raw(request: Json) -> None:
    if request.get("raw"):
        raise Skipped(CaptureResult.UNKNOWN_API, "a raw prompt has no system prompt or turns to add to")


def _as_one_prompt(turns: Sequence[Turn]) -> str:
    return "\n\n".join(f"You answered: {text}" if role == "assistant" else text for role, text in turns)
