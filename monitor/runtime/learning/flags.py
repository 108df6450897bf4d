"""The flags of `flipgap run` that stand in for a configuration. The proxy's process imports this file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from flipgap.monitor.config import Config
from flipgap.monitor.config.admin import TOKEN_VARIABLE
from flipgap.monitor.errors import UserError

_DEFAULT_PROXY = "127.0.0.1:8787"
_KEYS = {
    "base_url": ("upstream", "base_url"),
    "listen_proxy": ("listen", "proxy"),
    "listen_admin": ("listen", "admin"),
    "listen_mirror": ("listen", "mirror"),
    "admin_url": ("admin", "url"),
}
# It takes every request, and makes room for PDFs. Nothing is ever probed for it.
_ANY_REQUEST = {
    "name": "learning",
    "attachments": "text",
    "outcomes": [{"name": "none", "kind": "score", "min": 0, "max": 1}],
}


@dataclass(frozen=True, slots=True)
class StartFlags:
    """What the command line says of the upstream and the addresses. None where it says nothing."""

    base_url: str | None = None
    listen_proxy: str | None = None
    listen_admin: str | None = None
    listen_mirror: str | None = None
    admin_url: str | None = None

    @property
    def words(self) -> list[str]:
        """The flags that were given, as arguments."""
        return [word for name, value in self._given().items() for word in (_flag(name), value)]

    def stand_in(self) -> Config:
        """The configuration under which the proxy and the learner run. Raises UserError."""
        sections: dict[str, Any] = {"listen": {"proxy": _DEFAULT_PROXY}, "watches": [_ANY_REQUEST]}
        if TOKEN_VARIABLE in os.environ:
            sections["admin"] = {"token_env": TOKEN_VARIABLE}
        for name, value in self._given().items():
            section, key = _KEYS[name]
            sections.setdefault(section, {})[key] = value
        try:
            return Config.model_validate(sections)
        except ValidationError as error:
            problem = error.errors()[0]
            name = next(name for name, key in _KEYS.items() if key == problem["loc"][:2])
            raise UserError(f"{_flag(name)}: {problem['msg'].removeprefix('Value error, ')}") from None

    def check_agreement(self, path: Path, config: Config) -> None:
        """Raises UserError if the file contradicts a flag: a stray file must not redirect the traffic."""
        for name in self._given():
            section, key = _KEYS[name]
            asked, filed = (getattr(getattr(one, section), key) for one in (self.stand_in(), config))
            if asked != filed:
                raise UserError(
                    f"{_flag(name)} is {asked}, but {section}.{key} in {path} is {filed or 'not set'}. "
                    "Make them the same, or start again without the flag."
                )

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        """While there is no file, a message that names one of its keys must name the flag."""
        try:
            yield
        except UserError as error:
            message = str(error)
            for name, key in _KEYS.items():
                message = message.replace(".".join(key), _flag(name))
            raise UserError(message) from None

    def _given(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if value is not None}


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
