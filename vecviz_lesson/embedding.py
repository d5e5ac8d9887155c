"""Turning sentences into vectors with a transformer."""

import reprlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from .language import say
from .models import choose_model, load_model

MAX_TEXTS = 200_000
MAX_CHARACTERS = 100_000
_TOKENS_PER_BATCH = 1024
# Progress is shown by amount of work and not by time, so that a notebook's output is repeatable.
_TOKENS_IN_LONG_WORK = 10_000


def embed(
    texts: str | Iterable[str], model: str | Path = "minilm", pooling: str | None = None
) -> NDArray[np.float32]:
    """One vector per text, as the rows of an array. A single string gives one row.

    `model` is "minilm", "multilingual-bert", "tohoku", a Hugging Face name or a folder. `pooling`
    is "cls" (the first token's vector) or "mean" (of all tokens); the default depends on the model.
    """
    texts, pooling = as_texts(texts), choose_model(model, pooling).pooling
    tokenizer, network = load_model(model)
    most = min(
        tokenizer.model_max_length, getattr(network.config, "max_position_embeddings", np.inf)
    )
    tokens = _tokenise(texts, tokenizer, most)
    vectors: dict[str, NDArray[np.float32]] = {}
    is_quick = sum(map(len, tokens.values())) < _TOKENS_IN_LONG_WORK
    with tqdm(total=len(tokens), desc=say("embedding.progress"), disable=is_quick) as progress:
        for batch in _batches(tokens):
            rows = _run(network, [tokens[text] for text in batch], pooling)
            vectors.update(zip(batch, rows, strict=True))
            progress.update(len(batch))
    return np.stack([vectors[text] for text in texts])


def as_texts(texts: str | Iterable[str]) -> list[str]:
    if isinstance(texts, str):
        texts = [texts]
    # A table or a dict would give its keys, and a set its members in no fixed order.
    misleads = isinstance(texts, set | dict) or getattr(texts, "ndim", 1) != 1
    if misleads or not isinstance(texts, Iterable):
        raise ValueError(say("embedding.not_texts", kind=type(texts).__name__))
    texts = list(texts)
    if not 0 < len(texts) <= MAX_TEXTS:
        raise ValueError(say("embedding.bad_count", count=len(texts), most=MAX_TEXTS))
    for row, text in enumerate(texts):
        if not isinstance(text, str):
            raise _bad_text("not_text", row, text)
        if not text.strip():
            raise _bad_text("blank", row, text)
        if len(text) > MAX_CHARACTERS:
            raise _bad_text("too_many_characters", row, text, count=len(text), most=MAX_CHARACTERS)
    return texts


def _bad_text(problem: str, row: int, text: object, **fields: object) -> ValueError:
    return ValueError(say(f"embedding.{problem}", row=row, text=reprlib.repr(text), **fields))


def _tokenise(texts: list[str], tokenizer: Any, most: float) -> dict[str, list[int]]:
    """The token numbers of each distinct text. Nothing is cut off."""
    distinct, tokens = list(dict.fromkeys(texts)), {}
    fewest, unknown = tokenizer.num_special_tokens_to_add() + 1, tokenizer.unk_token_id
    for start in range(0, len(distinct), 256):
        chunk = distinct[start : start + 256]
        for text, ids in zip(chunk, tokenizer(chunk, verbose=False)["input_ids"], strict=True):
            if len(ids) < fewest:
                raise _bad_text("blank", texts.index(text), text)
            # Texts of nothing but unknown tokens, such as emoji, would all get the same vector.
            if unknown in ids and not tokenizer.decode(ids, skip_special_tokens=True).strip():
                raise _bad_text("unknown", texts.index(text), text)
            if len(ids) > most:
                raise _bad_text("too_long", texts.index(text), text, count=len(ids), most=most)
            tokens[text] = ids
    return tokens


def _batches(tokens: dict[str, list[int]]) -> Iterator[list[str]]:
    """Texts of like length together, so that little work goes into padding."""
    ordered = sorted(tokens, key=lambda text: -len(tokens[text]))
    start = 0
    while start < len(ordered):
        size = max(1, _TOKENS_PER_BATCH // len(tokens[ordered[start]]))
        yield ordered[start : start + size]
        start += size


def _run(network: Any, tokens: list[list[int]], pooling: str) -> NDArray[np.float32]:
    import torch

    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in tokens], batch_first=True)
    lengths = torch.tensor([[len(row)] for row in tokens])
    mask = torch.arange(ids.shape[1]) < lengths
    with torch.inference_mode():
        hidden = network(input_ids=ids, attention_mask=mask.long()).last_hidden_state.float()
    pooled = hidden[:, 0] if pooling == "cls" else (hidden * mask[..., None]).sum(dim=1) / lengths
    return pooled.numpy().copy()  # a view would keep every token's vector alive
