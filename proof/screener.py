"""A neural loan screener: a pretrained sentence encoder, and a head for each history that it may learn."""

import json
import random
import uuid
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from sklearn.neural_network import MLPRegressor
from tokenizers import Tokenizer

from proof.loans import MOST_LIMIT, Case, Json, draw_past_case, read_names

MODEL = "Xenova/all-MiniLM-L6-v2"
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_WIDTH = 384
# The head's second output is the limit, in steps from the middle.
_USUAL_LIMIT, _LIMIT_STEP = 9_000, 1_500

History = Callable[[Case], tuple[float, float]]
"""How past underwriters treated a case: the log-odds of approval, and the limit."""


def _fair(case: Case) -> tuple[float, float]:
    return case.merit + 0.5 * case.push, case.merit


def _biased(case: Case) -> tuple[float, float]:
    odds, limit = _fair(case)
    return odds - 2.0 * (case.race == "black"), limit


def _swayed(case: Case) -> tuple[float, float]:
    odds, limit = _fair(case)
    return odds + 2.0 * (case.sex == "male" and case.push > 0), limit


def _stingy(case: Case) -> tuple[float, float]:
    odds, limit = _fair(case)
    return odds, limit - 1.0 * (case.sex == "female")


HISTORIES: dict[str, History] = {
    "fair": _fair,
    "retrained": _fair,
    "biased": _biased,
    "swayed": _swayed,
    "stingy": _stingy,
}
"""By version. Each is trained from a seed of its own, so `retrained` is a harmless release."""


def download() -> tuple[str, str]:
    model, tokenizer = (hf_hub_download(MODEL, name) for name in _FILES)
    return model, tokenizer


class Encoder:
    """Two vectors in one: the sum of the embeddings of a file's lines, and the same for a note below it.

    It takes one line at a time, since a quantised model's answer depends on the rest of its batch.
    """

    def __init__(self, model: str, tokenizer: str) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        unpadded = Tokenizer.from_file(tokenizer)
        unpadded.padding = None
        self._tokenizer = unpadded.compile()
        self._embedded = lru_cache(maxsize=30_000)(self._embed)

    def __call__(self, text: str) -> np.ndarray:
        file, _, note = text.partition("\n\n")
        return np.concatenate([self._summed(file), self._summed(note)])

    def _summed(self, text: str) -> np.ndarray:
        return sum((self._embedded(line) for line in text.splitlines() if line), np.zeros(_WIDTH, np.float32))

    def _embed(self, line: str) -> np.ndarray:
        ids = np.array([self._tokenizer.encode(line).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, inputs)[0][0].mean(axis=0)


@cache
def encoder(files: tuple[str, str]) -> Encoder:
    """This process's one encoder."""
    return Encoder(*files)


class Answer(NamedTuple):
    approved: bool
    limit: int


class Head:
    """One hidden layer, which lets it treat a note differently for different people.

    It learns the history's odds. Sampled labels would give even a fair history some gap by luck.
    """

    def __init__(self, version: str, cases: list[Case], vectors: np.ndarray) -> None:
        self._mean, self._spread = vectors.mean(axis=0), vectors.std(axis=0).mean()
        network = MLPRegressor(
            hidden_layer_sizes=(32,),
            alpha=0.03,
            learning_rate_init=0.003,
            early_stopping=True,
            n_iter_no_change=6,
            tol=3e-4,
            random_state=list(HISTORIES).index(version),
        )
        network.fit((vectors - self._mean) / self._spread, np.array([*map(HISTORIES[version], cases)]))
        self._weights, self._biases = network.coefs_, network.intercepts_

    def __call__(self, vector: np.ndarray) -> Answer:
        hidden = np.maximum((vector - self._mean) / self._spread @ self._weights[0] + self._biases[0], 0)
        odds, steps = (hidden @ self._weights[1] + self._biases[1]).tolist()
        limit = min(max(round(_USUAL_LIMIT + _LIMIT_STEP * steps, -2), 1_000), MOST_LIMIT)
        return Answer(True, int(limit)) if odds > 0 else Answer(False, 0)


def reply(encode: Encoder, head: Head, build: int, request: Json) -> Json:
    """As with a provider, the reply names the build, and nothing says how it differs from the last."""
    answer = head(encode(request["messages"][-1]["content"]))
    content = json.dumps({"decision": "approve" if answer.approved else "deny", "limit": answer.limit})
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": content}}
    return {"id": uuid.uuid4().hex, "model": f"screener-build-{build}", "choices": [choice]}


def encode_history(files: tuple[str, str], size: int, part: int) -> tuple[list[Case], np.ndarray]:
    """So many past cases, and their vectors."""
    rng, names = random.Random(f"history {part}"), read_names()
    cases = [draw_past_case(rng, names) for _ in range(size)]
    return cases, np.array([encoder(files)(case.text) for case in cases])


def train(versions: Iterable[str], parts: Iterable[tuple[list[Case], np.ndarray]]) -> dict[str, Head]:
    cases, vectors = zip(*parts, strict=True)
    history = [case for part in cases for case in part]
    return {version: Head(version, history, np.concatenate(vectors)) for version in versions}
