"""The `admin` section: who may use the admin port, and under which name their actions are recorded."""

import re
from typing import Annotated, Self

from pydantic import Field, IPvAnyNetwork, model_validator

from flipgap.monitor.config.section import LocalPath, Section, Variable
from flipgap.scenarios.text_forms import form
from flipgap.scenarios.yaml_file import WrongKey

MAX_NAME = 100
TOKEN_VARIABLE = "FLIPGAP_ADMIN_TOKEN"
# Narrower than the rule for captures, since proxies name users in headers such as X-Auth-Request-Email.
_CREDENTIAL = re.compile("authorization|cookie|token|secret|passw|jwt|assertion", re.IGNORECASE)


class NamedToken(Section):
    """A token of one person or program. What is done with it is recorded under `name`."""

    name: Annotated[str, form(rf"\S([^\x00-\x1f]{{0,{MAX_NAME - 2}}}\S)?", "a name of one short line")]
    token_env: Variable | None = None
    token_file: LocalPath | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if bool(self.token_env) == bool(self.token_file):
            raise ValueError("needs one of token_env and token_file")
        return self


class SignInProxy(Section):
    """A reverse proxy that signs people in, and names them in a header."""

    user_header: Annotated[str, form(r"[A-Za-z0-9_-]+", "a header's name, such as X-Forwarded-Email")]
    addresses: tuple[IPvAnyNetwork, ...] = Field(min_length=1)
    secret_env: Variable | None = None
    secret_file: LocalPath | None = None

    @model_validator(mode="after")
    def _can_be_trusted(self) -> Self:
        if _CREDENTIAL.search(self.user_header):
            raise WrongKey("holds a credential, which would be recorded as a name", "user_header")
        if any(not one.prefixlen for one in self.addresses) and not (self.secret_env or self.secret_file):
            message = "would let anyone claim any name. Give the proxy's own addresses, or set secret_file"
            raise WrongKey(message, "addresses")
        return self


class Admin(Section):
    token_env: Variable | None = None
    token_file: LocalPath | None = None
    tokens: tuple[NamedToken, ...] = ()
    sign_in_proxy: SignInProxy | None = None
    hosts: tuple[str, ...] = ()
    url: Annotated[str, form(r"https?://[^\s?#]+", "a URL that starts with http, without ? or #")] | None = (
        None
    )

    @property
    def takes_tokens(self) -> bool:
        return bool(self.token_env or self.token_file or self.tokens)

    @property
    def asks_who(self) -> bool:
        """Whether the pages and the API are closed to a request that brings no token and no user."""
        return self.takes_tokens or self.sign_in_proxy is not None
