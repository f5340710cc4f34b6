"""Train the built-in `sample` vocabulary from the model-written corpus in samples/corpus."""

import sys
from pathlib import Path

from inspector.core.textfile import read_blocks
from inspector.encoding import training
from inspector.sources.choose import SAMPLE
from inspector.writers import trained

CORPUS = Path(__file__).parents[1] / "samples" / "corpus"
MERGES = 1500


def main(destination: Path) -> None:
    corpus = training.corpus_of_texts(map(read_blocks, sorted(CORPUS.glob("*.txt"))))
    trained.save(destination, corpus, training.learn(corpus, MERGES, "smallest"))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else SAMPLE)
