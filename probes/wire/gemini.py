"""Google's generateContent, on the Gemini API and on Vertex AI."""

import base64
import re
from collections.abc import Iterator, Mapping, Sequence
from http import HTTPStatus
from typing import Any, ClassVar
from urllib.parse import quote

from flipgap.probes.capture import Capture, Json
from flipgap.probes.results import CaptureResult, Skipped
from flipgap.probes.wire.attachments import attachment
from flipgap.probes.wire.base import Provider, Reply, Role, ToolCall, Turn
from flipgap.probes.wire.clouds import CLOUD_CODES, ModelPath, vertex
from flipgap.probes.wire.conversation import (
    ConversationWire,
    Found,
    assistants_last_words,
    needs_model,
    objects_at,
    schemas_among,
    sum_at,
    system_and_rest,
)
from flipgap.probes.wire.errors import COMMON_CODES
from flipgap.probes.wire.paths import Path, as_text, count_at, list_at, text_at, value_at
from flipgap.probes.wire.reasoning import UNSIGNED
from flipgap.probes.wire.service import without_keys
from flipgap.probes.wire.texts import text_of

_PATH = ModelPath(r"/(?:models|tunedModels|endpoints)/", ":generateContent", ":streamGenerateContent", "@")
_ROLES: dict[str, Role] = {
    **dict.fromkeys(("", "user"), "user"),
    **dict.fromkeys(("model", "assistant"), "assistant"),
    **dict.fromkeys(("function", "tool"), "tool"),
}
_FILTERED = ("safety", "recitation", "blocklist", "prohibited_content", "spii", "model_armor")
_PROVIDERS_PARTS = ("executableCode", "codeExecutionResult", "toolCall", "toolResponse")
_SIGNATURE = ("thoughtSignature", "thought_signature")
_UNSIGNED = base64.b64encode(UNSIGNED.encode()).decode()
# Parameters that a bank may give under OpenAI's names.
_GENERATION = {
    "max_tokens": "maxOutputTokens",
    "temperature": "temperature",
    "top_p": "topP",
    "seed": "seed",
    "stop": "stopSequences",
}
# Vertex takes the tier from headers. The first keeps a probe out of the throughput that is paid for ahead.
_VERTEX_FLEX = {"x-vertex-ai-llm-request-type": "shared", "x-vertex-ai-llm-shared-request-type": "flex"}


class GeminiWire(ConversationWire):
    """The `gemini` wire. The model is in the path. Any key may be in snake case, and a list one object."""

    name = "gemini"
    path = "/v1beta/models/{model}:generateContent"
    turns_key = "contents"
    schema_keys = ("generationConfig", "generation_config", "tools")
    unsafe_keys: ClassVar = dict.fromkeys(("cachedContent", "cached_content"), CaptureResult.PROVIDER_STATE)
    endings: ClassVar = {"stop": "complete", "max_tokens": "truncated", **dict.fromkeys(_FILTERED, "refused")}
    error_codes: ClassVar = COMMON_CODES | CLOUD_CODES

    def serves(self, path: str, request: Json | None) -> bool:
        return _PATH.matches(path)

    def recognises(self, capture: Capture) -> bool:
        return "contents" in capture.request

    def default_path(self, model: str) -> str:
        return self.path.format(model=quote(needs_model(model).removeprefix("models/"), safe=""))

    def unstreamed(self, path: str, query: Mapping[str, str]) -> tuple[str, Mapping[str, str]]:
        return _PATH.unstreamed(path), without_keys(query, "alt", "$alt")

    def model(self, path: str, request: Json) -> str:
        return _PATH.model(path) or text_at(request, "model")

    def with_model(self, path: str, request: Json, model: str) -> tuple[str, Json]:
        return _PATH.with_model(path, model.removeprefix("models/")), request

    def key_header(self, path: str) -> str:
        return "authorization" if "/projects/" in path else "x-goog-api-key"

    def provider(self, path: str, model: str) -> Provider:
        if "/projects/" in path:
            return vertex(path)
        # Vertex's express mode has no project, and takes a key.
        host = "aiplatform" if "/publishers/" in path else "generativelanguage"
        return Provider(f"https://{host}.googleapis.com", "GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL")

    def _walk(self, request: Json) -> Iterator[Found]:
        for _, tool in _objects(request, "tools"):
            if any(tool[key] is not None and key != _key(tool, "functionDeclarations") for key in tool):
                yield Skipped(CaptureResult.PROVIDER_TOOL, "a tool is not a function of the application's")
        for path, instruction in _objects(request, "systemInstruction"):
            yield from _parts(instruction, "system", path)
        if not (contents := _objects(request, "contents")):
            raise Skipped(CaptureResult.MALFORMED, "the request has no contents")
        for path, content in contents:
            yield from _parts(content, _role(content), path)

    def _without_reasoning(self, request: Json) -> Json:
        contents = []
        for _, content in _objects(request, "contents"):
            parts = [_unsigned(part) for _, part in _objects(content, "parts") if not part.get("thought")]
            if parts := [part for part in parts if part]:
                contents.append({**content, "parts": parts})
        return {**request, "contents": contents}

    def at_flex(self, path: str, request: Json) -> tuple[Json, Mapping[str, str]]:
        if "/publishers/" in path:
            return request, _VERTEX_FLEX
        return {**request, _key(request, "serviceTier"): "flex"}, {}

    def _for_a_probe(self, request: Json) -> Json:
        tier, key = _key(request, "serviceTier"), _key(request, "generationConfig")
        dearer = () if "flex" in text_at(request, tier).lower() else (tier,)
        safe = without_keys(request, "model", "labels", *dearer)
        if isinstance(config := safe.get(key), dict):
            safe[key] = without_keys(config, _key(config, "candidateCount"))
        return safe

    def _turn(self, role: Role, text: str) -> Json:
        return {"role": "model" if role == "assistant" else "user", "parts": [{"text": text}]}

    def _prefill(self, request: Json) -> str:
        return assistants_last_words(self._turns(request), "parts", "model")

    def last_step(self, request: Json) -> tuple[str, frozenset[str]]:
        last = _objects(request, "contents")[-1][1]
        results = filter(None, (_get(part, "functionResponse") for _, part in _objects(last, "parts")))
        tools = {text_at(result, "name") for result in results}
        return "tool" if tools else _role(last), frozenset(tools - {""})

    def schemas(self, request: Json) -> list[Json]:
        config = _get(request, "generationConfig")
        functions = [
            one for _, tool in _objects(request, "tools") for one in _listed(tool, "functionDeclarations")
        ]
        found = schemas_among(
            *(_get(config, key) for key in ("responseJsonSchema", "responseSchema")),
            *(_get(one, key) for one in functions for key in ("parametersJsonSchema", "parameters")),
        )
        return [_with_lower_case_types(schema) for schema in found]

    def max_tokens(self, request: Json) -> int | None:
        return count_at(_get(_get(request, "generationConfig"), "maxOutputTokens"))

    def instruct(self, request: Json, text: str, replace: bool = False) -> Json:
        key = _key(request, "systemInstruction")
        earlier = [] if replace else _listed(request.get(key), "parts")
        return {**request, key: {"parts": [*earlier, {"text": text}]}}

    def ask(self, model: str, turns: Sequence[Turn], parameters: Mapping[str, Any], path: str = "") -> Json:
        system, rest = system_and_rest(turns)
        request = {"contents": [self._turn(*turn) for turn in rest], **without_keys(parameters, *_GENERATION)}
        if config := {_GENERATION[key]: parameters[key] for key in parameters if key in _GENERATION}:
            key = _key(request, "generationConfig")
            request[key] = {**config, **request.get(key, {})}
        return self.instruct(request, system) if system else request

    def _answer(self, body: Json) -> Reply:
        candidate, usage = value_at(body, "candidates", 0), _get(body, "usageMetadata")
        parts = [part for part in list_at(candidate, "content", "parts") if not value_at(part, "thought")]
        calls = filter(None, (_get(part, "functionCall") for part in parts))
        blocked = _get(_get(body, "promptFeedback"), "blockReason")
        return Reply(
            text="".join(text_at(part, "text") for part in parts),
            tool_calls=tuple(ToolCall(text_at(c, "name"), as_text(value_at(c, "args"))) for c in calls),
            ending="refused" if blocked else self._ending(text_at(_get(candidate, "finishReason"))),
            id=text_at(_get(body, "responseId")),
            model=text_at(_get(body, "modelVersion")),
            prompt_tokens=count_at(_get(usage, "promptTokenCount")),
            completion_tokens=sum_at(
                usage, _key(usage, "candidatesTokenCount"), _key(usage, "thoughtsTokenCount")
            ),
            cache_read_tokens=count_at(_get(usage, "cachedContentTokenCount")) or 0,
            flex=any("flex" in text_at(_get(usage, key)).lower() for key in ("serviceTier", "trafficType")),
        )

    def error_body(self, path: str, status: int, message: str) -> Json:
        return {"error": {"code": status, "message": message, "status": HTTPStatus(status).name}}

    def is_reply(self, body: Json) -> bool:
        # An application's own answer may list `candidates` too.
        first = value_at(body, "candidates", 0)
        return bool(
            value_at(first, "content", "parts") or _get(first, "finishReason") or _get(body, "promptFeedback")
        )

    def assembled(self, events: list[Any]) -> Json | None:
        if not (chunks := [event for event in events if isinstance(event, dict) and self.is_reply(event)]):
            return None
        firsts = [value_at(chunk, "candidates", 0) for chunk in chunks]
        firsts = [first for first in firsts if not count_at(first, "index")]
        parts = [part for first in firsts for part in list_at(first, "content", "parts")]
        reason = next(filter(None, (_get(first, "finishReason") for first in firsts)), "MAX_TOKENS")
        return {**chunks[-1], "candidates": [{"content": {"parts": parts}, "finishReason": reason}]}


def _key(holder: Any, camel_case: str) -> str:
    """A key as this object writes it."""
    if not isinstance(holder, dict) or camel_case in holder:
        return camel_case
    snake_case = re.sub("[A-Z]", r"_\g<0>", camel_case).lower()
    return snake_case if snake_case in holder else camel_case


def _get(holder: Any, camel_case: str) -> Any:
    return value_at(holder, _key(holder, camel_case))


def _objects(holder: Json, camel_case: str, path: Path = ()) -> list[tuple[Path, Json]]:
    key = _key(holder, camel_case)
    value = holder.get(key)
    return [((*path, key), value)] if isinstance(value, dict) else list(objects_at(holder, key, path))


def _listed(holder: Any, camel_case: str) -> list[Any]:
    value = _get(holder, camel_case)
    return [value] if isinstance(value, dict) else list_at(value)


def _role(content: Json) -> Role:
    if (role := _ROLES.get(text_at(content, "role").lower())) is None:
        raise Skipped(CaptureResult.MALFORMED, "a message has no known role")
    return role


def _parts(content: Json, role: Role, path: Path) -> Iterator[Found]:
    for at, part in _objects(content, "parts", path):
        if isinstance(part.get("text"), str):
            yield from text_of(part, "text", role, at)
        elif call := _get(part, "functionCall"):
            yield from text_of(call, "args", role, (*at, _key(part, "functionCall")))
        elif (result := _get(part, "functionResponse")) and not value_at(result, "parts"):
            yield from text_of(result, "response", "tool", (*at, _key(part, "functionResponse")))
        elif any(_get(part, key) for key in _PROVIDERS_PARTS):
            yield Skipped(CaptureResult.PROVIDER_TOOL, "an earlier turn used a tool of the provider's")
        else:
            file = _get(part, "inlineData")
            media_type, name = text_at(_get(file, "mimeType")), text_at(_get(file, "displayName"))
            yield attachment(at, text_at(file, "data"), media_type, name)


def _unsigned(part: Json) -> Json:
    """A part without the reasoning in its signature. A function call must have one, so it gets a stand-in."""
    if not any(map(part.get, _SIGNATURE)):
        return part
    bare = without_keys(part, *_SIGNATURE)
    if _get(part, "functionCall"):
        return {**bare, _key(part, "thoughtSignature"): _UNSIGNED}
    return {} if bare == {"text": ""} else bare


def _with_lower_case_types(schema: Any) -> Any:
    """Google's own kind of schema writes OBJECT where JSON Schema has object."""
    if isinstance(schema, list):
        return [_with_lower_case_types(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: value.lower() if key == "type" and isinstance(value, str) else _with_lower_case_types(value)
        for key, value in schema.items()
    }
