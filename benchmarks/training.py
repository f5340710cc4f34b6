"""Time both trainers in one process, and print the seconds: python -m benchmarks.training FILE"""

import json
import sys
import time
from pathlib import Path

from tiktoken._educational import bpe_train

from inspector.analysis.fix.train import train
from inspector.encoding.training import PATTERN

MERGES = 256

if __name__ == "__main__":
    text = Path(sys.argv[1]).read_text(encoding="utf-8")
    start = time.perf_counter()
    train(text, MERGES)
    middle = time.perf_counter()
    bpe_train(text, 256 + MERGES, PATTERN, visualise=None)
    print(json.dumps([middle - start, time.perf_counter() - middle]))
