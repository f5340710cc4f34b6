"""Sound chat templates of the common kinds. Each has its special tokens, the stop token last."""

from typing import NamedTuple

from tests.check.folders import CHATML, SPECIALS


class Kind(NamedTuple):
    specials: tuple[str, ...]
    template: str | list


_HEADER = "<|start_header_id|>{}<|end_header_id|>\n\n"
_LLAMA_3 = (
    "{{- bos_token }}{%- set today = strftime_now('%d %b %Y') if strftime_now is defined else '' %}"
    + _HEADER.format("system")
    + "Today: {{ today }}<|eot_id|>{%- for m in messages %}"
    + _HEADER.format("{{ m['role'] }}")
    + "{{ m['content'] | trim }}<|eot_id|>{%- endfor %}{%- if add_generation_prompt %}"
    + _HEADER.format("assistant")
    + "{%- endif %}"
)
_MISTRAL = """{{ bos_token }}
{%- for m in messages %}
    {%- if (m.role == 'user') != loop.index0 is even %}
        {{- raise_exception('Roles must alternate') }}
    {%- elif m.role == 'user' %}
        {{- '[INST] ' + m.content + ' [/INST]' }}
    {%- else %}
        {{- ' ' + m.content + eos_token }}
    {%- endif %}
{%- endfor %}"""
_GEMMA = """{{ bos_token }}
{%- if messages[0].role == 'system' %}{{ raise_exception('No system role') }}{% endif %}
{%- for m in messages %}
<start_of_turn>{{ 'model' if m.role == 'assistant' else m.role }}
{{ m.content | trim }}<end_of_turn>
{% endfor %}
{% if add_generation_prompt %}<start_of_turn>model
{% endif %}"""
_QWEN = """{%- if tools %}
<|im_start|>system
The tools are in <tools></tools>. Call one as <tool_call>{"name": <function-name>}</tool_call>
<tools>{% for tool in tools %}{{ tool | tojson(indent=2) }}{% endfor %}</tools><|im_end|>
{% endif %}
{%- set state = namespace(last=0) %}
{%- for m in messages[::-1] %}
    {%- if m.role == 'user' %}{% set state.last = messages | length - loop.index %}{% break %}
    {%- endif %}
{%- endfor %}
{%- for m in messages %}
<|im_start|>{{ 'user' if m.role == 'tool' else m.role }}
{% if loop.index0 > state.last and m.role == 'assistant' %}<think></think>{% endif %}
{{ '<tool_response>' if m.role == 'tool' }}{{ m.content }}
{%- for call in m.tool_calls %}<tool_call>{{ call.function | tojson }}</tool_call>{% endfor -%}
<|im_end|>
{% endfor %}
{% if add_generation_prompt %}<|im_start|>assistant
<think>{% endif %}"""
_GENERATION = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{% if m.role == 'assistant' %}"
    "{% generation %}{{ m.content }}<|im_end|>{% endgeneration %}"
    "{% else %}{{ m.content }}<|im_end|>{% endif %}{% endfor %}"
)
_ZEPHYR = "{% for m in messages %}<|{{ m.role }}|>\n{{ m.content + eos_token }}\n{% endfor %}"
_GLM = "[gMASK]{% for m in messages %}<|{{ m.role }}|>\n{{ m.content }}{% endfor %}"
_HARMONY = (
    "{% for m in messages %}<|start|>{{ m.role }}<|message|>{{ m.content }}"
    "{{ '<|return|>' if loop.last and m.role == 'assistant' else '<|end|>' }}{% endfor %}"
)
_TWO_ENDS = "{% for m in messages %}<|TURN|>{{ m.content }}<|END_TEXT|><|END_TURN|>{% endfor %}"
_PARTS = (
    "{% for m in messages %}{{ m.role }}: {% for part in m.content %}"
    "{{ '<image>' if part.type == 'image' else part.text }}{% endfor %}<end>\n{% endfor %}"
)
_NEEDS_TOOLS = "{% for tool in tools %}{{ tool.function.name }}{% endfor %}" + CHATML
_NEEDS_DOCUMENTS = "{% for document in documents %}{{ document.text }}{% endfor %}" + CHATML

KINDS = {
    "chatml": Kind(SPECIALS, CHATML),
    "llama 3": Kind(("<s>", "<|start_header_id|>", "<|end_header_id|>", "<|eot_id|>"), _LLAMA_3),
    "mistral, with markers as text": Kind(("<s>", "</s>"), _MISTRAL),
    "mistral, with markers as tokens": Kind(("<s>", "[INST]", "[/INST]", "</s>"), _MISTRAL),
    "gemma": Kind(("<bos>", "<eos>", "<start_of_turn>", "<end_of_turn>"), _GEMMA),
    "qwen": Kind(("<tool_call>", "</tool_call>", "<think>", "</think>", *SPECIALS), _QWEN),
    "generation blocks": Kind(SPECIALS, _GENERATION),
    "zephyr": Kind(("<s>", "<|endoftext|>"), _ZEPHYR),
    "the next turn ends this one": Kind(("[gMASK]", "<|assistant|>", "<|user|>"), _GLM),
    "harmony": Kind(("<|start|>", "<|message|>", "<|end|>", "<|return|>"), _HARMONY),
    "two tokens end a turn": Kind(("<|TURN|>", "<|END_TEXT|>", "<|END_TURN|>"), _TWO_ENDS),
    "content in parts": Kind(("<image>", "<end>"), _PARTS),
    "named": Kind(
        SPECIALS,
        [
            {"name": "default", "template": CHATML},
            {"name": "tool_use", "template": _NEEDS_TOOLS},
            {"name": "rag", "template": _NEEDS_DOCUMENTS},
            {"name": "other", "template": "{{ examples[0] }}"},
        ],
    ),
}
