"""The vocabularies that come from their publishers' repositories on the hub."""

from dataclasses import replace

from inspector.core.rules import PATTERNS, TiktokenRules
from inspector.loaders.gguf_names import QWEN_3_5
from inspector.sources.catalogue import specials
from inspector.sources.catalogue.known import Known

# SmolLM2 cuts at each digit and then applies GPT-2's pattern. This does both in one step.
_SMOLLM2_PATTERN = r"'(?:[sdmt]|ll|ve|re)| ?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+|\s+(?![^\s\p{N}])|\s"

_LLAMA2 = Known(
    name="llama2",
    about="Llama 2",
    released="2023-02",
    ordinary=31_997,
    digest="5e0f2da5c37fd17c55c7ac1a4cef222519e6b38373f93cb74af513e06538a27f",
    repository="meta-llama/Llama-2-7b-hf",
)
_LLAMA3 = Known(
    name="llama3",
    about="Llama 3",
    released="2024-04",
    ordinary=128_000,
    digest="96691ae4a7281d8af2281dd617074f73d2e32080b07eec3f11d20288532941f7",
    repository="meta-llama/Meta-Llama-3-8B",
    rules=TiktokenRules(PATTERNS["llama3"]),
    specials=specials.llama3,
)
_QWEN = Known(
    name="qwen",
    about="Qwen 1 to 3",
    released="2023-08",
    ordinary=151_643,
    digest="18fe0daf01fe55579ce04fa3aa1d9b359163c13f04b1782cf300021860150161",
    repository="Qwen/Qwen2.5-0.5B",
    rules=TiktokenRules(PATTERNS["qwen"], nfc=True),
    specials=specials.qwen,
)
_QWEN_3_5 = Known(
    name="qwen3.5",
    about="Qwen3.5",
    released="2026-02",
    ordinary=248_044,
    digest="d2ca33b20a2ef09526b9f02a7fd0a75037dcbd14c1fa5a01fa3fed36e51d46d8",
    repository="Qwen/Qwen3.5-0.8B",
    rules=TiktokenRules(QWEN_3_5, nfc=True),
    specials=specials.qwen3_5,
)
_DEEPSEEK = Known(
    name="deepseek",
    about="DeepSeek V3, DeepSeek R1",
    released="2024-12",
    ordinary=127_997,
    digest="2331d7472ef0c388a0316da7924822d830a59a5950d73876d498f8c1583a40a7",
    repository="deepseek-ai/DeepSeek-V3",
)

MODELS = (
    _LLAMA2,
    replace(
        _LLAMA2,
        name="phi-3",
        about="Phi-3 mini",
        repository="microsoft/Phi-3-mini-4k-instruct",
        aliases="phi3",
    ),
    _LLAMA3,
    replace(_LLAMA3, name="llama3.1", about="Llama 3.1", repository="meta-llama/Llama-3.1-8B"),
    replace(_LLAMA3, name="llama3.2", about="Llama 3.2", repository="meta-llama/Llama-3.2-1B"),
    replace(
        _LLAMA3, name="llama3.3", about="Llama 3.3", repository="meta-llama/Llama-3.3-70B-Instruct"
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
    _QWEN,
    replace(
        _QWEN, name="qwen2", about="Qwen2", repository="Qwen/Qwen2-0.5B", specials=specials.qwen2
    ),
    replace(
        _QWEN,
        name="qwen2.5",
        about="Qwen2.5",
        repository="Qwen/Qwen2.5-0.5B",
        specials=specials.qwen2_5,
    ),
    replace(
        _QWEN, name="qwen3", about="Qwen3", repository="Qwen/Qwen3-0.6B", specials=specials.qwen3
    ),
    _QWEN_3_5,
    replace(_QWEN_3_5, name="qwen3.6", about="Qwen3.6", repository="Qwen/Qwen3.6-27B"),
    _DEEPSEEK,
    replace(
        _DEEPSEEK, name="deepseek-v3", about="DeepSeek V3", repository="deepseek-ai/DeepSeek-V3"
    ),
    replace(
        _DEEPSEEK, name="deepseek-r1", about="DeepSeek R1", repository="deepseek-ai/DeepSeek-R1"
    ),
    Known(
        name="gemma1",
        about="Gemma",
        released="2024-02",
        aliases="gemma",
        repository="google/gemma-2b",
        fingerprinted=False,
    ),
    Known(
        name="gemma2",
        about="Gemma 2",
        released="2024-06",
        repository="google/gemma-2-2b",
        fingerprinted=False,
    ),
    Known(
        name="gemma3",
        about="Gemma 3",
        released="2025-03",
        ordinary=255_730,
        digest="dacb71fb866109b6b6dffb7817b5b8c0bcb64a87508e89f5956771f299bc4054",
        repository="google/gemma-3-4b-it",
        fingerprinted=False,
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
        about="Mistral NeMo",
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
        name="baichuan",
        about="Baichuan 7B",
        released="2023-06",
        aliases="baichuan-7b",
        ordinary=63_997,
        digest="fd572e3656b0f6c719ca8733b0daa5392efa9fe40192bf1def99103a4f018974",
        repository="baichuan-inc/Baichuan-7B",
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
        rules=TiktokenRules(_SMOLLM2_PATTERN),
    ),
    Known(
        name="whisper",
        about="multilingual Whisper",
        released="2022-09",
        aliases="whisper-tiny",
        ordinary=50_257,
        digest="b830e11fee141665d932cffb6fd4570da3105c550addc6328757b6cc0a42e52f",
        repository="openai/whisper-tiny",
        rules=TiktokenRules(PATTERNS["gpt2"]),
        specials=specials.whisper,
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
        name="mt5",
        about="mT5 (101 languages)",
        released="2020-10",
        aliases="mt5-small",
        ordinary=249_997,
        digest="426c17957cf0abc4224a48afc7eaf3225b780fe54140a83b57598740f26357fa",
        repository="google/mt5-small",
    ),
    Known(
        name="xlm-roberta-base",
        about="XLM-R (100 languages)",
        released="2019-11",
        aliases="xlm-r xlm-roberta",
        ordinary=249_997,
        digest="b0d5d6f8030b9041a29dacb39aeb9da654432bd9cbe899750af069e16ce43cf6",
        repository="FacebookAI/xlm-roberta-base",
    ),
    Known(
        name="bert-base-chinese",
        about="Chinese BERT",
        released="2018-11",
        ordinary=21_123,
        digest="f6165ba7e2f4964960869f99bbad0ba0d9fc13b14aa6d71e128f5156d811f0de",
        repository="google-bert/bert-base-chinese",
    ),
    Known(
        name="bert-base-multilingual-cased",
        about="multilingual BERT (104 languages)",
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
)
