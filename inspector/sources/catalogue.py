"""The vocabularies that are known by name, and the hashes that pin them."""

from dataclasses import dataclass, replace

from inspector.core.rules import PATTERNS, TiktokenRules
from inspector.sources import specials
from inspector.sources.specials import Specials


@dataclass(frozen=True, kw_only=True)
class Known:
    name: str
    about: str
    released: str = ""
    """The year and month in which its ordinary tokens were first published, as `2024-05`."""
    aliases: str = ""
    ordinary: int = 0
    digest: str = ""
    repository: str | None = None
    """The hub repository of the model itself."""
    encoding: str | None = None
    """The name of the file on OpenAI's host."""
    stand_in: str | None = None
    """A repository of OpenAI's with the same tokens, for when that host is out of reach."""
    file_hash: str = ""
    """The SHA-256 of the published `.tiktoken` file, which is quicker to check than the digest."""
    rules: TiktokenRules | None = None
    specials: Specials = dict
    """With `rules`, what a `.tiktoken` file leaves out."""


_O200K = Known(
    name="o200k_base",
    about="GPT-4o, GPT-4.1, GPT-5, o1, o3",
    released="2024-05",
    aliases="o200k gpt-4o gpt-4.1 gpt-4.5 gpt-5 chatgpt-4o o1 o3 o4-mini",
    ordinary=199_998,
    digest="6d12c35070eec1461435eb1dd5917d3017695992188898477959ce17077f69c6",
    encoding="o200k_base",
    stand_in="openai/gpt-oss-20b",
    file_hash="446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d",
    rules=TiktokenRules(PATTERNS["o200k"]),
    specials=specials.o200k,
)
_P50K = Known(
    name="p50k_base",
    about="Codex, text-davinci-003",
    released="2021-08",
    aliases="p50k codex text-davinci-002 text-davinci-003 code-davinci-001 code-davinci-002 "
    "code-cushman-001 code-cushman-002",
    ordinary=50_280,
    digest="6acf7ccc2416889843eabe4bac6f462be38e87763b637044a367c150fecfeae5",
    encoding="p50k_base",
    file_hash="94b5ca7dff4d00767bc256fdd1b27e5b17361d7b8a5f968547f9f23eb70d2069",
    rules=TiktokenRules(PATTERNS["gpt2"]),
    specials=specials.gpt2,
)
_R50K = Known(
    name="r50k_base",
    about="GPT-3",
    released="2019-02",
    aliases="r50k gpt-3 davinci curie babbage ada text-davinci-001 text-curie-001 "
    "text-babbage-001 text-ada-001",
    ordinary=50_256,
    digest="22f185846c3da6972451b865f7a74e12f84c19a13b961e0eeae8468a17aa78fa",
    encoding="r50k_base",
    stand_in="openai-community/gpt2",
    file_hash="306cd27f03c1a714eca7108e03d66b7dc042abe8c258b44c199a7ed9838dd930",
    rules=TiktokenRules(PATTERNS["gpt2"]),
    specials=specials.gpt2,
)

CATALOGUE = (
    _O200K,
    replace(
        _O200K,
        name="o200k_harmony",
        about="gpt-oss",
        aliases="gpt-oss",
        repository="openai/gpt-oss-20b",
        specials=specials.harmony,
    ),
    Known(
        name="cl100k_base",
        about="GPT-4, GPT-3.5, text-embedding-3",
        released="2022-12",
        aliases="cl100k gpt-4 gpt-3.5 gpt-35-turbo davinci-002 babbage-002 text-embedding-3 "
        "text-embedding-ada-002",
        ordinary=100_256,
        digest="74248f4aec6cbe440b5d7cf75d4e6cf57a788f2297a9e62f73347da83795871b",
        encoding="cl100k_base",
        file_hash="223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7",
        rules=TiktokenRules(PATTERNS["cl100k"]),
        specials=specials.cl100k,
    ),
    _P50K,
    replace(
        _P50K,
        name="p50k_edit",
        about="the edit models",
        aliases="text-davinci-edit-001 code-davinci-edit-001",
        specials=specials.p50k_edit,
    ),
    _R50K,
    replace(_R50K, name="gpt2", about="GPT-2", aliases="gpt-2", repository="openai-community/gpt2"),
    Known(
        name="llama2",
        about="Llama 2",
        released="2023-02",
        ordinary=31_997,
        digest="5e0f2da5c37fd17c55c7ac1a4cef222519e6b38373f93cb74af513e06538a27f",
        repository="meta-llama/Llama-2-7b-hf",
    ),
    Known(
        name="llama3",
        about="Llama 3 to 3.3",
        released="2024-04",
        ordinary=128_000,
        digest="96691ae4a7281d8af2281dd617074f73d2e32080b07eec3f11d20288532941f7",
        repository="meta-llama/Llama-3.1-8B",
        rules=TiktokenRules(PATTERNS["llama3"]),
        specials=specials.llama3,
    ),
    Known(
        name="llama4",
        about="Llama 4",
        released="2025-04",
        ordinary=200_000,
        digest="4c4a954defc78c579a50ec88d91241814c39b3c34fe2745ca1a00b173456b354",
        repository="meta-llama/Llama-4-Scout-17B-16E",
        rules=TiktokenRules(PATTERNS["o200k"]),
        specials=specials.llama4,
    ),
    Known(
        name="qwen",
        about="Qwen 1 to 3",
        released="2023-08",
        aliases="qwen2 qwen2.5 qwen3",
        ordinary=151_643,
        digest="18fe0daf01fe55579ce04fa3aa1d9b359163c13f04b1782cf300021860150161",
        repository="Qwen/Qwen2.5-0.5B",
        rules=TiktokenRules(PATTERNS["qwen"], nfc=True),
        specials=specials.qwen,
    ),
    Known(
        name="deepseek",
        about="DeepSeek V3, R1",
        released="2024-12",
        aliases="deepseek-v3 deepseek-r1",
        ordinary=127_997,
        digest="2331d7472ef0c388a0316da7924822d830a59a5950d73876d498f8c1583a40a7",
        repository="deepseek-ai/DeepSeek-V3",
    ),
    Known(
        name="gemma4",
        about="Gemma 4",
        released="2026-04",
        ordinary=262_120,
        digest="1982812364c93663bc29a70a8f451be42c1bd5241afff8e2b11e6b5b4df207f6",
        repository="google/gemma-4-E2B-it",
    ),
    Known(
        name="mistral-v1",
        about="Mistral 7B v0.1",
        released="2023-09",
        ordinary=31_997,
        digest="01b119dfeb41a0008a4e8bec5210844ac2a8b2acfd9e72de45cb20a442adce99",
        repository="mistralai/Mistral-7B-v0.1",
    ),
    Known(
        name="mistral-v3",
        about="Mistral 7B v0.3",
        released="2024-04",
        ordinary=31_997,
        digest="22ec4ab8a4d3d066d23074c1188886d198ef6271ca78db715ea7c88cf4eaf85a",
        repository="mistralai/Mistral-7B-v0.3",
    ),
    Known(
        name="tekken",
        about="Mistral NeMo and later",
        released="2024-07",
        aliases="mistral-nemo",
        ordinary=130_072,
        digest="954d62e3eb262f79946086f22b6d9c4ae8e90a4f87afc551cb5a45eb8a68d57f",
        repository="mistralai/Mistral-Nemo-Base-2407",
    ),
    Known(
        name="command-r",
        about="Command R",
        released="2024-03",
        ordinary=254_992,
        digest="add17f63ee645c4c704816d69af8bc4719ac761f3d801bb875e089d9559bc84e",
        repository="CohereLabs/c4ai-command-r-v01",
    ),
    Known(
        name="aquila",
        about="Aquila",
        released="2023-06",
        ordinary=100_000,
        digest="a6900df0e41386d99614fb95f4fb664bd3deb951e60979786301710d75605654",
        repository="BAAI/Aquila-7B",
    ),
    Known(
        name="falcon",
        about="Falcon 7B",
        released="2023-05",
        ordinary=65_012,
        digest="7382273a2d54bfb770a56043cdb4152f872a7996ad8532542d4d9333c051ba56",
        repository="tiiuae/falcon-7b",
    ),
    Known(
        name="gpt-neox",
        about="GPT-NeoX",
        released="2022-02",
        ordinary=50_252,
        digest="b2e4372c219a50dc29b91b825f0db6e17bd3d42a51356e08849e611d0c5a435b",
        repository="EleutherAI/gpt-neox-20b",
    ),
    Known(
        name="smollm2",
        about="SmolLM2",
        released="2024-07",
        ordinary=49_135,
        digest="aa5a80da6e6dc3046f3af06cd4746657808afea3aefa73e8f84687cf9b1bdafe",
        repository="HuggingFaceTB/SmolLM2-135M-Instruct",
    ),
    Known(
        name="whisper",
        about="Whisper, multilingual",
        released="2022-09",
        aliases="whisper-tiny",
        ordinary=50_257,
        digest="b830e11fee141665d932cffb6fd4570da3105c550addc6328757b6cc0a42e52f",
        repository="openai/whisper-tiny",
    ),
    Known(
        name="t5",
        about="T5",
        released="2019-10",
        aliases="t5-small",
        ordinary=31_997,
        digest="cb78f3ad1b0fc363ae794a3bd17890ca899b26909a88132037019bd8c1a85b7c",
        repository="google-t5/t5-small",
    ),
    Known(
        name="xlm-roberta-base",
        about="XLM-R, 100 languages",
        released="2019-11",
        aliases="xlm-r xlm-roberta",
        ordinary=249_997,
        digest="b0d5d6f8030b9041a29dacb39aeb9da654432bd9cbe899750af069e16ce43cf6",
        repository="FacebookAI/xlm-roberta-base",
    ),
    Known(
        name="bert-base-chinese",
        about="BERT, Chinese",
        released="2018-11",
        ordinary=21_123,
        digest="f6165ba7e2f4964960869f99bbad0ba0d9fc13b14aa6d71e128f5156d811f0de",
        repository="google-bert/bert-base-chinese",
    ),
    Known(
        name="bert-base-multilingual-cased",
        about="BERT, 104 languages",
        released="2018-11",
        aliases="mbert",
        ordinary=119_542,
        digest="e325115c2ef256b8920a880a33a1e4ccd3a7e873affb58aac3ca83c72d53d80c",
        repository="google-bert/bert-base-multilingual-cased",
    ),
    Known(
        name="bert-base-uncased",
        about="BERT",
        released="2018-10",
        aliases="bert",
        repository="google-bert/bert-base-uncased",
    ),
    Known(
        name="roberta-base",
        about="RoBERTa",
        released="2019-07",
        aliases="roberta",
        repository="FacebookAI/roberta-base",
    ),
    Known(name="sample", about="a small built-in example"),
)

BY_NAME = {name: known for known in CATALOGUE for name in (known.name, *known.aliases.split())}

# OpenAI's sizes and snapshots are a family's name and a suffix, as in gpt-4o-mini.
_FAMILIES = (
    "gpt-4o gpt-4.1 gpt-4.5 gpt-4 gpt-3.5 gpt-35-turbo gpt-5 gpt-oss chatgpt-4o o1 o3 o4-mini "
    "text-embedding-3"
)


def look_up(name: str) -> Known | None:
    name = name.lower()
    if name in BY_NAME:
        return BY_NAME[name]
    if name.startswith("gpt-5.") and name[6:7].isdigit():
        return _O200K
    family = next((f for f in _FAMILIES.split() if name.startswith(f + "-")), None)
    return BY_NAME[family] if family and "/" not in name else None
