"""OpenAI's encodings. The names of most of its models come from tiktoken."""

from dataclasses import replace

from inspector.core.rules import PATTERNS, TiktokenRules
from inspector.sources.catalogue import specials
from inspector.sources.catalogue.known import Known

_O200K = Known(
    name="o200k_base",
    about="GPT-4o, GPT-4.1, GPT-5, o1, o3",
    released="2024-05",
    aliases="o200k gpt-4o gpt-4.1 gpt-4.5 gpt-5 chatgpt-4o o1 o3 o4-mini",
    ordinary=199_998,
    digest="6d12c35070eec1461435eb1dd5917d3017695992188898477959ce17077f69c6",
    openai_file="o200k_base",
    stand_in="openai/gpt-oss-20b",
    file_hash="446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d",
    rules=TiktokenRules(PATTERNS["o200k"]),
    specials=specials.o200k,
)
_P50K = Known(
    name="p50k_base",
    about="Codex, text-davinci-003",
    released="2021-08",
    aliases="p50k codex",
    ordinary=50_280,
    digest="6acf7ccc2416889843eabe4bac6f462be38e87763b637044a367c150fecfeae5",
    openai_file="p50k_base",
    file_hash="94b5ca7dff4d00767bc256fdd1b27e5b17361d7b8a5f968547f9f23eb70d2069",
    rules=TiktokenRules(PATTERNS["gpt2"]),
    specials=specials.gpt2,
)
_R50K = Known(
    name="r50k_base",
    about="GPT-2, GPT-3",
    released="2019-02",
    aliases="r50k gpt-3 davinci curie babbage ada",
    ordinary=50_256,
    digest="22f185846c3da6972451b865f7a74e12f84c19a13b961e0eeae8468a17aa78fa",
    openai_file="r50k_base",
    stand_in="openai-community/gpt2",
    file_hash="306cd27f03c1a714eca7108e03d66b7dc042abe8c258b44c199a7ed9838dd930",
    rules=TiktokenRules(PATTERNS["gpt2"]),
    specials=specials.gpt2,
)

ENCODINGS = (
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
        aliases="cl100k gpt-4 gpt-3.5 text-embedding-3",
        ordinary=100_256,
        digest="74248f4aec6cbe440b5d7cf75d4e6cf57a788f2297a9e62f73347da83795871b",
        openai_file="cl100k_base",
        file_hash="223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7",
        rules=TiktokenRules(PATTERNS["cl100k"]),
        specials=specials.cl100k,
    ),
    _P50K,
    replace(
        _P50K,
        name="p50k_edit",
        about="the edit models",
        aliases="",
        specials=specials.p50k_edit,
    ),
    _R50K,
    replace(_R50K, name="gpt2", about="GPT-2", aliases="gpt-2", repository="openai-community/gpt2"),
)
