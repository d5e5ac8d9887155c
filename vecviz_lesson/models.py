"""The models the course knows by name, and loading any model quietly."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from .language import say

POOLING_LABELS = {"cls": "[CLS]", "mean": "mean"}


class Model(NamedTuple):
    source: str
    pooling: str
    label: str


MODELS = {
    "minilm": Model(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "mean", "MiniLM"
    ),
    "multilingual-bert": Model(
        "google-bert/bert-base-multilingual-cased", "cls", "multilingual BERT"
    ),
    "tohoku": Model("tohoku-nlp/bert-base-japanese-v3", "cls", "Tohoku BERT"),
}


def choose_model(model: str | Path, pooling: str | None = None) -> Model:
    """The model for a short name, a hub name or a folder. Unknown ones pool by the mean."""
    if not isinstance(model, str | Path) or not str(model).strip():
        raise ValueError(say("embedding.bad_model", value=model, known=", ".join(MODELS)))
    if pooling not in (None, *POOLING_LABELS):
        raise ValueError(say("embedding.bad_pooling", value=pooling))
    folder = Path(model).expanduser()
    is_folder = isinstance(model, Path) or folder.is_dir()
    chosen = next(
        (known for name, known in MODELS.items() if model in (name, known.source)),
        Model(str(folder.resolve() if is_folder else model), "mean", folder.name),
    )
    return chosen._replace(pooling=pooling or chosen.pooling)


def model_label(model: str | Path = "minilm", pooling: str | None = None) -> str:
    """A short name for a figure's title, such as "multilingual BERT [CLS]"."""
    chosen = choose_model(model, pooling)
    return f"{chosen.label} {POOLING_LABELS[chosen.pooling]}"


def load_model(model: str | Path = "minilm") -> tuple[Any, Any]:
    """The transformers tokenizer and network of `model`, downloaded on first use."""
    return _load(choose_model(model).source)


@lru_cache(maxsize=2)  # enough to compare two models, and no more, to spare memory
def _load(source: str) -> tuple[Any, Any]:
    # Otherwise a model published without safetensors is downloaded twice.
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
    try:
        with _quiet_transformers():
            try:
                return _read(source, local_files_only=True)
            except OSError:
                if Path(source).is_absolute():
                    raise
                print(say("embedding.downloading", model=source), file=sys.stderr)
                return _read(source, local_files_only=False)
    except ImportError as error:
        raise ImportError(say("embedding.no_package", model=source, cause=error)) from error
    except Exception as error:  # the hub, tokenizers and safetensors share no error class
        cause = str(error).strip().partition("\n")[0]
        advice = {"known": ", ".join(MODELS), "pooling": choose_model(source).pooling}
        raise OSError(say("embedding.no_model", model=source, cause=cause, **advice)) from error


def _read(source: str, local_files_only: bool) -> tuple[Any, Any]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    options = {"local_files_only": local_files_only, "trust_remote_code": False}
    network, report = AutoModel.from_pretrained(
        source, dtype=torch.float32, output_loading_info=True, **options
    )
    tokenizer = AutoTokenizer.from_pretrained(source, **options)
    # transformers makes up whatever is missing. Only the pooler, which we never use, may be.
    if missing := sorted(key for key in report["missing_keys"] if not key.startswith("pooler.")):
        raise OSError(say("embedding.missing_weights", count=len(missing), first=missing[0]))
    if tokenizer.vocab_size <= len(tokenizer.all_special_ids):
        raise OSError(say("embedding.no_vocabulary"))
    return tokenizer, network.requires_grad_(False)


@contextmanager
def _quiet_transformers() -> Iterator[None]:
    import torch  # noqa: F401  (without it, transformers imports and fails obscurely later)
    from transformers.utils import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    hook = logging.set_tqdm_hook(
        lambda bar, args, options: bar(*args, **options | {"disable": True})
    )
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        logging.set_tqdm_hook(hook)
