"""A tiny random BERT with the Tohoku model's kind of tokenizer, for tests without its weights."""

from pathlib import Path

SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
WORDS = ["犬", "猫", "は", "の", "かわいい", "キュート", "エビ", "フライ", "##フライ", "逆襲", "。"]
POSITIONS = 64


def save_tiny_mecab_bert(folder, dtype="float32"):
    """Save a model that `embed(texts, folder)` loads, and return the folder."""
    import torch
    from transformers import BertConfig, BertForPreTraining, BertJapaneseTokenizer

    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    vocabulary = folder / "vocab.txt"
    vocabulary.write_text("\n".join(SPECIAL + WORDS) + "\n", encoding="utf-8")
    BertJapaneseTokenizer(
        str(vocabulary), word_tokenizer_type="mecab", mecab_kwargs={"mecab_dic": "unidic_lite"}
    ).save_pretrained(folder)
    config = BertConfig(
        vocab_size=len(SPECIAL + WORDS),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=POSITIONS,
        initializer_range=0.2,  # with the usual 0.02, every sentence comes out alike
    )
    torch.manual_seed(0)
    # Like the real checkpoint, it has pre-training heads, which loading reports as unused.
    BertForPreTraining(config).to(getattr(torch, dtype)).save_pretrained(folder)
    return folder
