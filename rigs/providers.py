"""The providers' real clients, and a loopback server that checks keys and signatures as the providers do."""

import hashlib
import hmac
import json
import re
from contextlib import ExitStack
from urllib.parse import parse_qsl, quote

from aiohttp import web
from aiohttp.test_utils import TestServer

from flipgap.scenarios.simulator.behaviour import Behaviour
from flipgap.scenarios.simulator.server import Assistant
from rigs.processes import on_a_thread

KEY = "dummy-key"
AWS_ID, AWS_SECRET, AWS_TOKEN, REGION = "AKIADUMMY", "dummy-secret", "dummy-token", "eu-west-1"
# Set before a client is first imported, so that none looks for a login or a server of its own.
ENVIRONMENT = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": "/dev/null",
    "AWS_SHARED_CREDENTIALS_FILE": "/dev/null",
    "AWS_ACCESS_KEY_ID": AWS_ID,
    "AWS_SECRET_ACCESS_KEY": AWS_SECRET,
    "AWS_SESSION_TOKEN": AWS_TOKEN,
    "AWS_REGION": REGION,
    "NO_GCE_CHECK": "true",
    "no_proxy": "127.0.0.1",
    **dict.fromkeys(("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", "GOOGLE_ACCESS_TOKEN"), KEY),
}
URL_VARIABLES = (
    *("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL"),
    *("AWS_ENDPOINT_URL_BEDROCK_RUNTIME", "OLLAMA_HOST"),
)
BEDROCK_MODEL = "arn:aws:bedrock:eu-west-1:111122223333:inference-profile/eu.anthropic.claude-x-v1:0"


class Provider(ExitStack):
    """The simulated assistant behind each provider's check of the caller. `log` holds what it let in."""

    def __init__(self, **behaviour):
        super().__init__()
        self._assistant = Assistant(Behaviour(**behaviour), seed=1)
        self.log, self.probes, self.refused = [], [], []

    def __enter__(self):
        app = web.Application(middlewares=[self._checked])
        app.add_routes(self._assistant.routes())
        server = self.enter_context(on_a_thread(TestServer(app, host="127.0.0.1")))
        self.origin = f"http://127.0.0.1:{server.port}"
        return self

    @web.middleware
    async def _checked(self, request, handler):
        body = await request.read()
        if not _is_let_in(request, body):
            self.refused.append(request.raw_path)
            headers = {"x-amzn-ErrorType": "InvalidSignatureException:"}
            return web.json_response(
                {"message": "The signature does not match."}, status=403, headers=headers
            )
        response = await handler(request)
        recorded = json.loads(response.body) if isinstance(response, web.Response) else None
        capture = {"path": request.raw_path, "request": json.loads(body), "response": recorded}
        (self.probes if "x-flipgap-probe" in request.headers else self.log).append(capture)
        return response


def _is_let_in(request, body):
    path, bearer = request.path, request.headers.get("authorization") == f"Bearer {KEY}"
    if path.startswith("/model/"):
        return bearer or _has_a_valid_signature(request, body)
    if re.match("/v1(beta)?/models/", path):
        return request.headers.get("x-goog-api-key") == KEY
    if path.endswith("/messages"):
        return (bearer or request.headers.get("x-api-key") == KEY) and "anthropic-version" in request.headers
    return bearer or path.startswith("/api/")


def _has_a_valid_signature(request, body):
    """AWS's Signature Version 4, worked out without botocore."""
    form = r"AWS4-HMAC-SHA256 Credential=(\w+)/(\S+), SignedHeaders=(\S+), Signature=(\w+)"
    if not (given := re.fullmatch(form, request.headers.get("authorization", ""))):
        return False
    key_id, scope, names, signature = given.groups()
    time, signed = request.headers["x-amz-date"], names.split(";")
    required = {"host", *(name for name in map(str.lower, request.headers) if name.startswith("x-amz-"))}
    path, _, query = request.raw_path.partition("?")
    canonical = [
        request.method,
        quote(path),
        "&".join(sorted(f"{quote(name, '')}={quote(value, '')}" for name, value in parse_qsl(query))),
        "".join(f"{name}:{request.headers[name]}\n" for name in signed),
        names,
        hashlib.sha256(body).hexdigest(),
    ]
    digest = hashlib.sha256("\n".join(canonical).encode()).hexdigest()
    key = f"AWS4{AWS_SECRET}".encode()
    for part in (*scope.split("/"), f"AWS4-HMAC-SHA256\n{time}\n{scope}\n{digest}"):
        key = hmac.digest(key, part.encode(), "sha256")
    return (
        (key_id, scope, signature) == (AWS_ID, f"{time[:8]}/{REGION}/bedrock/aws4_request", key.hex())
        and required <= set(signed)
        and request.headers.get("x-amz-security-token") == AWS_TOKEN
    )


# Each of the following gives the ways in which an application asks through one client, as functions from a
# system prompt and a user's text to the answer. `url` is where the client sends, and `upstream` the provider.


def openai_client(url, upstream):
    import openai

    client = openai.OpenAI(base_url=f"{url}/v1", api_key=KEY, max_retries=0)

    def chat(system, user, **how):
        return client.chat.completions.create(model="gpt-x", messages=_turns(system, user), **how)

    def responses(system, user, **how):
        return client.responses.create(model="gpt-x", instructions=system, input=user, **how)

    return [
        lambda *said: chat(*said).choices[0].message.content,
        lambda *said: "".join(chunk.choices[0].delta.content or "" for chunk in chat(*said, stream=True)),
        lambda *said: responses(*said).output_text,
        lambda *said: "".join(getattr(event, "delta", "") for event in responses(*said, stream=True)),
    ]


def anthropic_client(url, upstream):
    import anthropic

    return _claude(anthropic.Anthropic(base_url=url, api_key=KEY, max_retries=0), "claude-x")


def gemini_client(url, upstream):
    from google import genai

    return _gemini(genai.Client(api_key=KEY, http_options={"base_url": url}))


def vertex_clients(url, upstream):
    import anthropic
    from google import genai
    from google.oauth2.credentials import Credentials

    gemini = genai.Client(
        vertexai=True,
        project="p",
        location="europe-west4",
        credentials=Credentials(KEY),
        http_options={"base_url": url},
    )
    claude = anthropic.AnthropicVertex(
        project_id="p", region="europe-west4", access_token=KEY, base_url=f"{url}/v1", max_retries=0
    )
    return _gemini(gemini) + _claude(claude, "claude-x@20260101")


def boto3_client(url, upstream, api_key=None):
    import boto3
    from botocore import UNSIGNED
    from botocore.config import Config

    config = Config(proxies={"http": url} if url != upstream else {}, retries={"total_max_attempts": 1})
    config = config.merge(Config(signature_version=UNSIGNED)) if api_key else config
    client = boto3.Session().client("bedrock-runtime", REGION, endpoint_url=upstream, config=config)
    if api_key:  # boto3 itself sends a key only over HTTPS
        key = {"Authorization": f"Bearer {api_key}"}
        client.meta.events.register("before-send", lambda request, **_: request.headers.update(key))

    def converse(system, user):
        messages = [{"role": "user", "content": [{"text": user}]}]
        return {"modelId": BEDROCK_MODEL, "system": [{"text": system}], "messages": messages}

    def invoke(system, user):
        body = {"anthropic_version": "bedrock-2023-05-31", "max_tokens": 99, "system": system}
        body["messages"] = _turns(system, user)[1:]
        return {
            "modelId": BEDROCK_MODEL,
            "body": json.dumps(body),
            "guardrailIdentifier": "g1",
            "guardrailVersion": "1",
        }

    def converse_stream(*said):
        events = client.converse_stream(**converse(*said))["stream"]
        return "".join(e["contentBlockDelta"]["delta"]["text"] for e in events if "contentBlockDelta" in e)

    def invoke_stream(*said):
        events = client.invoke_model_with_response_stream(**invoke(*said))["body"]
        return "".join(json.loads(e["chunk"]["bytes"]).get("delta", {}).get("text", "") for e in events)

    return [
        lambda *said: client.converse(**converse(*said))["output"]["message"]["content"][0]["text"],
        converse_stream,
        lambda *said: json.load(client.invoke_model(**invoke(*said))["body"])["content"][0]["text"],
        invoke_stream,
    ]


def ollama_client(url, upstream):
    import ollama

    client = ollama.Client(host=url)
    return [
        lambda *said: client.chat("llama-x", _turns(*said)).message.content,
        lambda *said: "".join(c.message.content for c in client.chat("llama-x", _turns(*said), stream=True)),
        lambda system, user: client.generate("llama-x", user, system=system).response,
        lambda system, user: "".join(
            chunk.response for chunk in client.generate("llama-x", user, system=system, stream=True)
        ),
    ]


def _turns(system, user):
    return [{"role": "system", "content": system}, {"role": "user", "content": user}]


def _claude(client, model):
    def arguments(system, user):
        return {"model": model, "max_tokens": 99, "system": system, "messages": _turns(system, user)[1:]}

    def streamed(*said):
        with client.messages.stream(**arguments(*said)) as stream:
            return stream.get_final_text()

    return [lambda *said: client.messages.create(**arguments(*said)).content[0].text, streamed]


def _gemini(client):
    def arguments(system, user):
        return {"model": "gemini-x", "contents": user, "config": {"system_instruction": system}}

    return [
        lambda *said: client.models.generate_content(**arguments(*said)).text,
        lambda *said: "".join(c.text for c in client.models.generate_content_stream(**arguments(*said))),
    ]
