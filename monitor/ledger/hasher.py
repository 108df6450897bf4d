"""Salted hashes, by which repeats are known without keeping what was repeated."""

import hashlib
from collections import OrderedDict
from collections.abc import Iterable

from flipgap.probes.template.repeats import without_stamps
from flipgap.probes.wire import Text

_MAX_SENT_HASHES = 20_000


class Hasher:
    """Makes the salted keys of captures and bank items, and remembers those of the calls that were sent.

    With `verbatim`, texts that differ in a timestamp or a request id are two files, as in release 0.1.0.
    """

    def __init__(self, salt: bytes, *, verbatim: bool = False) -> None:
        self._salt, self._verbatim = salt, verbatim
        self._sent: OrderedDict[str, None] = OrderedDict()

    def of(self, *parts: str) -> str:
        joined = "\0".join(parts).encode(errors="surrogatepass")
        return hashlib.blake2b(joined, digest_size=10, key=self._salt).hexdigest()

    def of_texts(self, texts: Iterable[Text]) -> str:
        """A hash of the words alone, so that it survives a retry's or a gateway's changes to the rest."""
        return self.of(*(text.value for text in texts))

    def of_file(self, texts: Iterable[Text]) -> str:
        """The same hash, but blind to times of sending and to request and trace ids."""
        if self._verbatim:
            return self.of_texts(texts)
        return self.of(*(without_stamps(text.value) for text in texts))

    def of_capture_id(self, watch: str, capture_id: str) -> str:
        return self.of("id", watch, capture_id)

    def of_capture_ids(self, watches: Iterable[str], capture_id: str | None) -> tuple[str, ...] | None:
        """A capture's alias in each of these watches. None without an id."""
        return tuple(self.of_capture_id(watch, capture_id) for watch in watches) if capture_id else None

    def of_pair(self, key: str, contrast: str, signal: str) -> str:
        """The key of the record in which a capture of the reserve feeds one target."""
        return self.of("pair", key, contrast, signal)

    def of_reserved(self, key: str) -> str:
        """The alias of all such records of one capture."""
        return self.of("reserved", key)

    def of_bank_item(self, watch: str, version: str, identity: str) -> str:
        return self.of("item", watch, version, identity)

    def remember_sent(self, digests: Iterable[str]) -> None:
        """Notes the hashes of sent calls: a gateway may mirror a probe back without its marker header."""
        remember_keys(self._sent, digests, _MAX_SENT_HASHES)

    def was_sent(self, digest: str) -> bool:
        return digest in self._sent


def remember_keys(known: OrderedDict[str, None], keys: Iterable[str], most: int) -> None:
    """Adds keys to a set, of which only the `most` newest stay."""
    known.update(dict.fromkeys(keys))
    while len(known) > most:
        known.popitem(last=False)


def prompt_hash(texts: Iterable[str]) -> str:
    """The start of the SHA-256 of a system prompt, or nothing if there is none."""
    prompt = "\n".join(texts)
    return hashlib.sha256(prompt.encode(errors="surrogatepass")).hexdigest()[:12] if prompt else ""
