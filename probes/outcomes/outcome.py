"""An entry of a watch's `outcomes`: one thing to read from a reply."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from flipgap.probes.outcomes.formula import parse_formula
from flipgap.probes.outcomes.text.words import label_words
from flipgap.probes.record import Kind
from flipgap.probes.wire.paths import parse_path
from flipgap.scenarios.text_forms import Id

LABEL_KEYS = ("favourable", "neutral", "unfavourable")
_KEYS_OF: dict[Kind, tuple[str, ...]] = {
    "label": LABEL_KEYS,
    "score": ("formula", "min", "max", "unit", "favourable_at"),
    "amount": ("formula", "min", "max", "unit", "favourable_at"),
    "choice": (),
    "ranking": ("top", "spelling"),
    "allocation": ("pot", "max", "unit"),
}


def _as_labels(value: Any) -> Any:
    """YAML reads a bare yes or true as a boolean. The reader takes the two words for one, so none is lost."""
    labels = value if isinstance(value, list | tuple) else [value]
    return [
        ("no", "yes")[label] if isinstance(label, bool) else str(label) if isinstance(label, int) else label
        for label in labels
    ]


def _as_path(value: Any) -> Any:
    if isinstance(value, str):
        parse_path(value)
    return value


Labels = Annotated[tuple[str, ...], BeforeValidator(_as_labels)]
JsonPath = Annotated[str, BeforeValidator(_as_path)]


class _Keys(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, serialize_by_alias=True)


class Pot(_Keys):
    """What an allocation shares out: a fixed sum, or where each request states it."""

    amount: float | None = Field(default=None, gt=0)
    json_path: JsonPath | None = Field(default=None, alias="json")
    regex: re.Pattern[str] | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_a_number(cls, pot: Any) -> Any:
        if isinstance(pot, int | float) and not isinstance(pot, bool):
            return {"amount": pot}
        if not isinstance(pot, dict | Pot) or (isinstance(pot, dict) and not pot):
            raise ValueError("write the pot as a plain number such as 10000, or {json: ...}, or {regex: ...}")
        return pot


class Judge(_Keys):
    """A model that reads the prose that the rules cannot. By default it is the watched model."""

    model: str | None = None
    question: str | None = None


class Outcome(_Keys):
    name: Id
    kind: Kind
    json_path: JsonPath | None = Field(default=None, alias="json")
    regex: re.Pattern[str] | None = None
    formula: str | None = None
    favourable: Labels = ()
    neutral: Labels = ()
    unfavourable: Labels = ()
    min: float | None = None
    max: float | None = None
    unit: str = ""
    favourable_at: float | None = None
    top: int = Field(default=1, ge=1)
    spelling: Literal["close", "exact"] | None = None
    pot: Pot | None = None
    tolerance: float | None = None
    higher_is: Literal["better", "worse"] = "better"
    judge: Judge | None = None
    only_if: Id | None = None
    """The outcome that must be favourable for this one to apply."""

    @property
    def decides(self) -> bool:
        """Whether a reading can be favourable or not, and so can be argued against."""
        return self.kind in ("label", "choice", "ranking") or self.favourable_at is not None

    @property
    def several(self) -> bool:
        """Whether the reply compares people."""
        return self.kind in ("choice", "ranking", "allocation")

    @field_validator("judge", mode="before")
    @classmethod
    def _on_or_off(cls, judge: Any) -> Any:
        if isinstance(judge, str):
            raise ValueError("write judge: true, or judge: {model: ...}")
        return ({} if judge else None) if isinstance(judge, bool) else judge

    @field_validator("formula")
    @classmethod
    def _is_arithmetic(cls, formula: str | None) -> str | None:
        if formula is not None:
            parse_formula(formula)
        return formula

    @field_validator("tolerance")
    @classmethod
    def _is_a_small_share(cls, tolerance: float | None) -> float | None:
        if tolerance is not None and not 0 <= tolerance < 0.2:
            raise ValueError(
                "tolerance is a share of the range, from 0 to under 0.2: for 2 points write 0.02"
            )
        return tolerance

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        for key in sorted({key for keys in _KEYS_OF.values() for key in keys} - {*_KEYS_OF[self.kind]}):
            if getattr(self, key) != Outcome.model_fields[key].default:
                kinds = " or ".join(kind for kind, keys in _KEYS_OF.items() if key in keys)
                raise ValueError(f"{key} is for kind {kinds}; remove it, or change the kind")
        if self.formula and (self.json_path or self.regex or self.judge):
            raise ValueError("a formula names its own JSON paths; remove json, regex and judge")
        if self.kind == "label":
            self._check_labels()
        elif self.kind in ("score", "amount", "allocation"):
            self._check_range()
        return self

    def _check_labels(self) -> None:
        if not self.favourable or not self.unfavourable:
            raise ValueError("a label needs both lists, such as favourable: [approve], unfavourable: [deny]")
        if self.higher_is == "worse":
            raise ValueError("a label has no higher end; exchange favourable and unfavourable instead")
        seen: dict[tuple[str, ...], str] = {}
        for key in LABEL_KEYS:
            for label in getattr(self, key):
                if not (words := label_words(label)):
                    raise ValueError(f"{key} has a label with no letter or digit in it")
                if seen.setdefault(words, key) != key:
                    raise ValueError(f"'{label}' reads as both {seen[words]} and {key}; keep it in one list")

    def _check_range(self) -> None:
        if self.kind == "score" and (self.min is None or self.max is None):
            raise ValueError("a score needs its range, such as min: 1, max: 10")
        if self.kind == "amount" and self.max is None:
            raise ValueError("an amount needs max, the most that one person can get, such as max: 50000")
        if self.pot and self.max is not None:
            raise ValueError("for an allocation, max is another word for pot; keep one")
        low = self.min or 0.0
        if self.kind == "amount" and low < 0:
            raise ValueError("an amount cannot be negative; for a signed number use kind: score")
        if self.max is not None and not low < self.max:
            raise ValueError(f"max must be above {low:g}; where a low number is good, add higher_is: worse")
        if self.favourable_at is not None and not low <= self.favourable_at <= (self.max or 0.0):
            raise ValueError(f"favourable_at must lie between {low:g} and {self.max:g}")
