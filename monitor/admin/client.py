"""How the on-call commands reach a running sidecar."""

import asyncio
import getpass
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import aiohttp
import orjson
from yarl import URL

from flipgap.exporters.text.terminal import inert
from flipgap.monitor.admin.access import is_loopback, local_url
from flipgap.monitor.admin.api import PREFIX
from flipgap.monitor.admin.identity import checked_token, read_token
from flipgap.monitor.config import load_config
from flipgap.monitor.config.admin import TOKEN_VARIABLE
from flipgap.monitor.config.schema import Listen
from flipgap.monitor.errors import UserError

_SECONDS = 60
_SUBJECTS = {"series", "incidents", "events", "releases"}
"""Every answer of an admin port has one of these keys."""


@dataclass(frozen=True, slots=True)
class AdminClient:
    """A client of the admin port's JSON API."""

    url: URL
    token: str | None = field(repr=False)

    @classmethod
    def find(cls, config: Path | None, url: str | None) -> "AdminClient":
        """A client for `url` if given, else for the configured address, else for the default one."""
        token = os.environ.get(TOKEN_VARIABLE) or None
        if token:
            token = checked_token(token, TOKEN_VARIABLE)
        address = Listen().admin
        if config:
            loaded = load_config(config)
            address, token = loaded.listen.admin, token or read_token(loaded.admin)
        return cls(_parsed(url or local_url(address)), token)

    def get(self, route: str, **query: str) -> dict[str, Any]:
        return asyncio.run(self._call("GET", route, params=query))

    def act(self, verb: str, fields: Mapping[str, object]) -> dict[str, Any]:
        return asyncio.run(self._call("POST", verb, json={**fields, "by": _user()}))

    async def _call(self, method: str, route: str, **options: Any) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        target = self.url / PREFIX.lstrip("/") / route
        try:
            async with (
                aiohttp.ClientSession(
                    timeout=aiohttp.ClientTimeout(_SECONDS), trust_env=not is_loopback(self.url.host or "")
                ) as session,
                session.request(method, target, headers=headers, allow_redirects=False, **options) as reply,
            ):
                return self._read(reply.status, await reply.read())
        except aiohttp.ClientConnectorError as error:
            cause = "nothing listens there" if isinstance(error.os_error, ConnectionError) else error.os_error
            raise UserError(
                f"cannot reach a sidecar at {self.url}: {cause}. Give its -c FILE or --url."
            ) from None
        except (aiohttp.ClientError, TimeoutError):
            unsure = " flipgap status shows whether the action was taken." if method == "POST" else ""
            raise UserError(f"{self.url} gave no whole answer.{unsure}") from None

    def _read(self, status: int, body: bytes) -> dict[str, Any]:
        try:
            answer = orjson.loads(body)
        except ValueError:
            answer = None
        if status == 401:
            raise UserError(
                f"{self.url} needs {'another' if self.token else 'a'} token. Set {TOKEN_VARIABLE}."
            )
        if isinstance(answer, dict) and status == 200 and not _SUBJECTS.isdisjoint(answer):
            return answer
        if isinstance(answer, dict) and isinstance(answer.get("error"), str):
            raise UserError(inert(answer["error"]))
        raise UserError(f"{self.url} answered {status}, and not as flipgap's admin port does")


def _parsed(text: str) -> URL:
    try:
        url = URL(text.strip() if "://" in text else f"http://{text.strip()}")
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host or url.user or url.password:
        raise UserError("write the admin port's URL as http://HOST:PORT, without credentials")
    return url


def _user() -> str:
    try:
        return getpass.getuser()[:100]
    except (KeyError, OSError):
        # A container's user id often has no name.
        return ""
