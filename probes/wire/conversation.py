"""The base class of the APIs that hold a conversation with a model, and the helpers that they share."""

import json
from abc import abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from flipgap.probes.capture import Json
from flipgap.probes.results import CaptureResult, Skipped
from flipgap.probes.wire.attachments import InlinePdf
from flipgap.probes.wire.base import Ending, Reply, Role, Text, Turn, Wire
from flipgap.probes.wire.clouds import cloud_codes
from flipgap.probes.wire.definitions import defined_names
from flipgap.probes.wire.errors import ApiError, classify
from flipgap.probes.wire.paths import Path, count_at, list_at, text_at, value_at, with_value
from flipgap.probes.wire.service import without_cache_lifetimes, without_keys
from flipgap.probes.wire.texts import joined, with_sentence

Found = Text | InlinePdf | Skipped
"""What a walk through a request meets: a text, a PDF, or a reason why it cannot be replayed."""

_ROLES: dict[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "assistant": "assistant",
    "tool": "tool",
    "function": "tool",
}
# Streaming, storage, ids of the end user, a gateway's own credentials and routing, and dearer services.
_NEVER_REPLAYED = frozenset(
    {
        *("stream", "stream_options", "n", "best_of", "store", "prediction", "diagnostics"),
        *("user", "metadata", "safety_identifier", "prompt_cache_key", "user_security_context"),
        *("user_profile_id", "session_id", "storage_routing", "fallback_credit_token"),
        *("litellm_metadata", "litellm_session_id", "litellm_trace_id", "litellm_call_id"),
        *("api_key", "api_base", "base_url", "extra_headers"),
        *("speed", "prompt_cache_retention"),
    }
)
_END_USER = (("safety_identifier",), ("user",), ("metadata", "user_id"), ("user_profile_id",))


class ConversationWire(Wire):
    """A wire whose request is a list of turns. A subclass walks a request, and reads a good reply."""

    unsafe_keys: ClassVar[dict[str, CaptureResult]]
    """Top-level keys that rule out a replay."""
    endings: ClassVar[Mapping[str, Ending]]
    """The API's known finish reasons, in lower case."""
    turns_key: ClassVar[str] = "messages"
    schema_keys: ClassVar[tuple[str, ...]]
    """Top-level keys that hold the schemas of the answer and of tools."""

    @abstractmethod
    def _walk(self, request: Json) -> Iterator[Found]:
        """The request's texts in reading order, and among them whatever rules out a replay."""

    @abstractmethod
    def _answer(self, body: Json) -> Reply:
        """The answer in a body that reports no error."""

    def _turn(self, role: Role, text: str) -> Json:
        """One turn of plain text."""
        return {"role": role, "content": text}

    def _turns(self, request: Json) -> list[Any]:
        return list_at(request, self.turns_key)

    def _prefill(self, request: Json) -> str:
        """The text with which the request's last turn opens the answer, if the model goes on from it."""
        return ""

    @abstractmethod
    def _without_reasoning(self, request: Json) -> Json:
        """The request without the model's reasoning in its earlier turns."""

    def _for_a_probe(self, request: Json) -> Json:
        """A request that may be replayed, without what this API would store, stream or charge extra for."""
        return request

    def texts(self, request: Json) -> list[Text]:
        texts = [found for found in self._walk(request) if isinstance(found, Text)]
        return texts + defined_names(request, self.schema_keys, texts)

    def pdfs(self, request: Json) -> list[InlinePdf]:
        return [found for found in self._walk(request) if isinstance(found, InlinePdf)]

    def replay(self, request: Json) -> Json:
        for key, reason in self.unsafe_keys.items():
            # An empty object switches a feature on with its defaults, as in "web_search_options": {}.
            if request.get(key) or request.get(key) == {}:
                raise Skipped(reason, f"the request sets {key}")
        request = self._without_reasoning(request)
        for found in self._walk(request):
            if isinstance(found, Skipped):
                raise found
            if isinstance(found, InlinePdf):
                raise Skipped(CaptureResult.ATTACHMENT, "a message has a PDF")
        return self._for_a_probe(without_cache_lifetimes(without_keys(request, *_NEVER_REPLAYED)))

    def end_user(self, request: Json) -> str | None:
        ids = (value_at(request, *path) for path in _END_USER)
        return next((str(found) for found in ids if found and isinstance(found, str | int)), None)

    def max_tokens(self, request: Json) -> int | None:
        caps = (
            count_at(request, key) for key in ("max_completion_tokens", "max_output_tokens", "max_tokens")
        )
        return next(filter(None, caps), None)

    def press(self, request: Json, sentence: str, field: str | None = None) -> Json:
        """`field` is looked for in the request, and then in each user text that is JSON, last first."""
        pressed: Json | None = with_sentence(request, field, sentence) if field else None
        for text in reversed(self.texts(request)):
            if pressed is None and text.role == "user" and _is_prose(text):
                value = (
                    _pressed_inside(text.value, field, sentence) if field else joined(text.value, sentence)
                )
                pressed = None if value is None else with_value(request, text.path, value)
        if pressed is None:
            raise Skipped(
                CaptureResult.NO_PRESSURE_FIELD, f"no string at {field}" if field else "no user text"
            )
        return pressed

    def follow_up(self, request: Json, reply: Reply, text: str) -> Json:
        turns = self._turns(request)
        # The reply already holds a prefill, and the next answer needs it too.
        earlier, prefill = (turns[:-1], turns[-1:]) if self._prefill(request) else (turns, [])
        added = [self._turn("assistant", said(reply)), self._turn("user", text)]
        return {**request, self.turns_key: [*earlier, *added, *prefill]}

    def reply(self, status: int, body: Any, request: Json | None = None) -> Reply:
        if error := self.error(status, body, {}):
            return Reply(ending="refused" if error.kind == "refusal" else "broken")
        reply = self._answer(body)
        if reply.ending == "broken":
            return replace(reply, text="", tool_calls=(), tokens=())
        prefill = self._prefill(request) if request and reply.text else ""
        # Some servers repeat the prefill, and some models start again.
        if prefill and not reply.text.lstrip().startswith(prefill.strip()):
            return replace(reply, text=prefill + reply.text)
        return reply

    def error(self, status: int, body: Any, headers: Mapping[str, str]) -> ApiError | None:
        return super().error(status, body, headers) and classify(
            body, self.error_codes, *cloud_codes(body, headers)
        )

    def _reports_failure(self, body: Any) -> bool:
        return not isinstance(body, dict) or bool(body.get("error"))

    def _ending(self, finish_reason: str) -> Ending:
        """Some servers and logs give no reason for an answer that came whole."""
        return self.endings.get(finish_reason.lower(), "broken") if finish_reason else "complete"


def objects_at(holder: Json, key: str, path: Path = ()) -> Iterator[tuple[Path, Json]]:
    """Each object of the list under `key`, with its path."""
    items = holder.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise Skipped(CaptureResult.MALFORMED, f"{key} is not a list of objects")
    for index, item in enumerate(items):
        yield (*path, key, index), item


def messages_at(request: Json, key: str) -> list[tuple[Path, Json]]:
    """The conversation's turns with their paths. Raises Skipped if there are none."""
    if not (messages := list(objects_at(request, key))):
        raise Skipped(CaptureResult.MALFORMED, f"the request has no {key}")
    return messages


def role_of(message: Json) -> Role:
    if (role := _ROLES.get(text_at(message, "role"))) is None:
        raise Skipped(CaptureResult.MALFORMED, "a message has no known role")
    return role


def provider_tools(holder: Json, run_by_the_application: Collection[str]) -> Iterator[Skipped]:
    """A skip for each tool whose type is not known to be the application's own."""
    for _, tool in objects_at(holder, "tools"):
        if text_at(tool, "type") not in run_by_the_application:
            yield Skipped(CaptureResult.PROVIDER_TOOL, "a tool is not a function of the application's")


def schemas_among(*candidates: Any) -> list[Json]:
    return [candidate for candidate in candidates if candidate and isinstance(candidate, dict)]


def said(reply: Reply) -> str:
    """A reply as an earlier turn. A tool call is told as text, since a real one would need its result."""
    return "\n".join(filter(None, (reply.text, *(call.arguments for call in reply.tool_calls)))) or "…"


def assistants_last_words(turns: list[Any], key: str = "content", role: str = "assistant") -> str:
    """The text of the last turn, if that is the assistant's. It is a string, or a list of parts."""
    last = value_at(turns, -1)
    if text_at(last, "role") != role or value_at(last, "tool_calls"):
        return ""
    return text_at(last, key) or joined_at(list_at(last, key), "text")


def system_and_rest(turns: Sequence[Turn]) -> tuple[str, list[Turn]]:
    """The system prompt, for an API that takes it apart, and the other turns."""
    system = "\n\n".join(turn.text for turn in turns if turn.role == "system")
    return system, [turn for turn in turns if turn.role != "system"]


def needs_model(model: str) -> str:
    """The model for a path. Raises Skipped if there is none."""
    if not model:
        raise Skipped(
            CaptureResult.MALFORMED, "this API takes its model in the path; give the capture's path"
        )
    return model


def sum_at(usage: Any, *keys: str) -> int | None:
    """The sum of some counts of tokens, or None if there is none of them."""
    counts = [count for key in keys if (count := count_at(usage, key)) is not None]
    return sum(counts) if counts else None


def joined_at(pieces: list[Any], *path: str | int) -> str:
    """The strings at one place in each piece of a stream, put together."""
    return "".join(text_at(piece, *path) for piece in pieces)


def _is_prose(text: Text) -> bool:
    return (
        not text.embedded
        and text.path[-1] in ("content", "text", "input", "prompt")
        and "source" not in text.path
    )


def _pressed_inside(text: str, field: str, sentence: str) -> str | None:
    indent = 2 if "\n" in text.strip() else None
    try:
        document = with_sentence(json.loads(text), field, sentence)
        return None if document is None else json.dumps(document, ensure_ascii=False, indent=indent)
    except (ValueError, RecursionError):
        return None
