"""The script that `scan` replaces: python -m benchmarks.tiktoken_loop FILE

It prints the seconds of its loop alone, and the count of each id.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
import tiktoken

encoding = tiktoken.get_encoding("o200k_base")
counts = np.zeros(encoding.n_vocab, int)
start = time.perf_counter()
with Path(sys.argv[1]).open("rb") as lines:
    for line in lines:
        ids = encoding.encode_to_numpy(json.loads(line)["text"], disallowed_special=())
        np.add.at(counts, ids, 1)
print(json.dumps([time.perf_counter() - start, counts.tolist()]))
