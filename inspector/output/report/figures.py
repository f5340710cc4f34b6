"""The page's charts. A function gives a chart for each vocabulary, all on the same scales."""

from collections.abc import Sequence

from inspector.analysis.compare import distributions
from inspector.analysis.find.embedding_scores import Scores
from inspector.analysis.origin.mixture.analysis import NOTABLE
from inspector.contamination.findings import TRADES
from inspector.output.report import captions, charts
from inspector.output.report.charts import Bar
from inspector.output.report.data import ReportData
from inspector.output.report.summary import grade
from inspector.output.report.svg import Chart

_LONGEST = 16
_STRETCHES = 20
_CATEGORIES = 8


def scoreboard(ranked: Sequence[ReportData]) -> Chart:
    """Contaminated tokens by category. Junk is left out, because it matters far less."""
    rows = [
        Bar(
            d.name,
            {c: n for c in TRADES if (n := d.score["by_category"].get(c))},
            "can't tell" if grade(d) == "unchecked" else f"{d.score['contaminated']:,}",
        )
        for d in ranked
    ]
    most = max(d.score["contaminated"] for d in ranked)
    return charts.bars(captions.scoreboard(ranked), rows, most)


def mixtures(everyone: Sequence[ReportData]) -> list[Chart]:
    each = [_shares(d) for d in everyone]
    ends = (bar.spread[1] if bar.spread else bar.parts[""] for rows in each for bar in rows)
    most = max(ends, default=1)
    letters = max((len(bar.name) for rows in each for bar in rows), default=0)
    return [
        charts.bars(captions.mixture(d), rows, most, letters)
        for d, rows in zip(everyone, each, strict=True)
    ]


def _shares(d: ReportData) -> list[Bar]:
    rows = list(d.rows_by("mixture", "category").values())
    bars = [
        Bar(
            row["name"],
            {"": row["share"]},
            f"{row['share']:.0%} ({100 * row['low']:.0f}–{100 * row['high']:.0f})",
            (row["low"], row["high"]),
        )
        for row in rows[:_CATEGORIES]
        if row["share"] >= NOTABLE
    ]
    rest = 1 - sum(bar.parts[""] for bar in bars)
    if bars and rest >= 0.005:
        bars.append(Bar("All the rest", {"": rest}, f"{rest:.0%}"))
    return bars


def spam_by_length(d: ReportData, most_languages: int) -> list[Chart]:
    """A chart for each of the languages with most spam. The scale always ends at 100%."""
    if not d.spam_shares:
        return []
    lengths = list(d.spam_shares.lengths.items())
    of_text = {row["language"]: row for row in d.spam_shares.rows}
    return [
        charts.shares(
            captions.spam_by_length(d, rows[-1], of_text[code]),
            "Length of the token, in characters",
            [(row["length"], row["matches"], row["tokens"]) for row in rows],
        )
        for code, rows in lengths[:most_languages]
    ]


def maps(everyone: Sequence[ReportData]) -> list[Chart]:
    tokens = max(max(d.score["tokens"] for d in everyone), 1)
    id_maps = [d.blocks.map for d in everyone]
    stretches = (s for m in id_maps for s in m.stretches(charts.map_stretches(m, tokens)))
    findings = max((stretch["findings"] for stretch in stretches), default=0)
    return [
        charts.lanes(captions.id_map(d), id_map, tokens, findings)
        for d, id_map in zip(everyone, id_maps, strict=True)
    ]


def ranks(everyone: Sequence[ReportData]) -> list[Chart]:
    span = max(max(d.score["tokens"] for d in everyone), 1)
    each = [distributions.along_ranks(d.view, d.likely, _STRETCHES, span) for d in everyone]
    most = max(stack.total() for stacks in each for stack in stacks)
    size = span / _STRETCHES
    names = [charts.in_thousands(n * size) for n in range(_STRETCHES)]
    orders = {"BPE": "Merge rank", "Unigram": "Place by score"}
    return [
        charts.columns(
            captions.ranks(d),
            f"{orders.get(d.view.model, 'Id')}, in stretches of {size:,.0f} tokens",
            [(n, {str(c): k for c, k in s.items()}) for n, s in zip(names, stacks, strict=True)],
            most,
            label_every=4,
        )
        for d, stacks in zip(everyone, each, strict=True)
    ]


def lengths(everyone: Sequence[ReportData]) -> list[Chart]:
    each = [distributions.lengths(d.view, _LONGEST) for d in everyone]
    names = [*map(str, range(_LONGEST)), f"{_LONGEST}+"]
    return [
        charts.columns(
            captions.lengths(d),
            "Whole characters",
            [(name, {"": size}) for name, size in zip(names, sizes, strict=True)],
            max(map(max, each)),
            label_every=2,
        )
        for d, sizes in zip(everyone, each, strict=True)
    ]


def scores(d: ReportData, found: Scores) -> Chart:
    bins = distributions.histogram(found.by_id.values(), 24)
    stacks = [(f"{b.low:.2f}", {"": b.size}) for b in bins]
    most = max((b.size for b in bins), default=1)
    return charts.columns(captions.scores(d, found), "Score", stacks, most, 4, logarithmic=True)
