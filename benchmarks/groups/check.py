"""Checking a real model's folder with its weights, and stopping templates that would never end."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench, Result

SAMPLE = Path(__file__).parents[2] / "samples/model"
# It runs as a process of its own, because a child inherits its parent's peak memory.
DOWNLOAD = (
    "from huggingface_hub import snapshot_download;"
    "print(snapshot_download('HuggingFaceTB/SmolLM2-135M-Instruct',"
    " allow_patterns=['*.json', 'merges.txt', 'model.safetensors'], ignore_patterns='*/*'))"
)
RUNAWAY = {
    "loops for ever": "{% for a in range(99999) %}" * 3 + "{% endfor %}" * 3,
    "builds a huge string": "{{ 'x' * 4 * 10 ** 9 }}",
}
MOST_SECONDS = 5


def results(bench: Bench) -> Iterator[Result]:
    smollm2 = subprocess.check_output([sys.executable, "-c", DOWNLOAD], text=True).strip()
    job = bench.inspector("check", "-v", smollm2)
    yield bench.against_baseline("`check` on SmolLM2's folder", job, 6, 500)
    folder = shutil.copytree(SAMPLE, bench.folder / "model")
    for what, template in RUNAWAY.items():
        (folder / "chat_template.jinja").write_text(template)
        usage = bench.inspector("check", "-v", str(folder))().in_cpu_time()
        met = usage.seconds <= MOST_SECONDS
        yield Result(f"`check` on a template that {what}", usage, "", f"≤ {MOST_SECONDS} s", met)
