"""The sentences that name the cheapest and the cleanest vocabulary for some languages."""

from collections.abc import Iterable, Sequence

from inspector.analysis.compare.by_language import Standing, total_cost
from inspector.analysis.text.cheapest import cheapest, extra
from inspector.core.wording import count, listed
from inspector.languages.names import language_name

Field = dict[str, dict[str, Standing]]
"""The vocabularies that are compared: for each one's name, its standing in each language."""
Score = tuple[int, int]
"""The numbers of contaminated tokens and of junk tokens. A lower score is cleaner."""


def decision(standings: Sequence[dict[str, Standing]], names: Sequence[str]) -> str:
    """Say which vocabulary costs least, which has least spam, and what could not be judged."""
    field = dict(zip(names, standings, strict=True))
    first = standings[0]
    checked = [code for code in first if first[code].coverage != "none"]
    ranked = [code for code in checked if not all(s[code].has_few_words for s in standings)]
    sentences = _on_cost(field)
    if ranked:
        sentences += _on_spam(field, ranked)
    if empty := [code for code in checked if code not in ranked]:
        who = "It has" if len(field) == 1 else "They have"
        sentences.append(f"{who} almost no {_named(empty, 'or')} words, and so no room for spam.")
    if unchecked := [code for code in first if code not in checked]:
        verb = "was" if len(unchecked) == 1 else "were"
        sentences.append(f"{_named(unchecked)} {verb} not checked for spam.")
    return " ".join(sentences)


def _on_cost(field: Field) -> list[str]:
    costs = {name: cost for name in field if (cost := total_cost(field[name]))}
    if not costs:
        return ["No cost was measured."]
    measured = [code for code, standing in field[next(iter(costs))].items() if standing.cost]
    languages, best = _named(measured), cheapest(costs.values())
    if best is None:
        who = _subject(list(costs), "loses", "each lose")
        return [f"{who} some of the text in {languages}, so no cost can be trusted."]
    winners = [name for name, cost in costs.items() if cost == best]
    tokens = count(best.tokens, "token")
    if len(winners) == len(costs):
        who = _subject(winners, "needs", "each need")
        return [f"{who} {tokens} for the built-in text in {languages}."]
    sentences = [f"{_subject(winners, 'is', 'are')} the cheapest in {languages}, with {tokens}."]
    if lower := [name for name, cost in costs.items() if cost.tokens < best.tokens]:
        sentences.append(f"{_subject(lower, 'needs', 'need')} fewer, but can't keep all the text.")
    return sentences


def _on_spam(field: Field, codes: Sequence[str]) -> list[str]:
    """Rank by contaminated tokens and then by junk, but only those that have words to look at."""
    scores = {
        name: (sum(own[c].contaminated for c in codes), sum(own[c].junk for c in codes))
        for name, own in field.items()
    }
    lacks = {name: [c for c in codes if own[c].has_few_words] for name, own in field.items()}
    rivals = {name: score for name, score in scores.items() if not lacks[name]}
    languages = _named(codes)
    sentences = []
    if len(set(rivals.values())) > 1:
        best, worst = min(rivals.values()), max(scores.values())
        cleanest = [name for name, score in rivals.items() if score == best]
        dirtiest = [name for name, score in scores.items() if score == worst]
        sentences += [
            f"{_subject(cleanest, 'is', 'are')} the cleanest in {languages}, with "
            f"{amount_among(best, rivals.values())}.",
            *_on_cost_of_cleanest(cleanest, field),
            f"{_subject(dirtiest, 'is', 'are')} the worst, with "
            f"{amount_among(worst, scores.values())}.",
        ]
    elif rivals:
        who = _subject(list(rivals), "has", "each have")
        sentences.append(f"{who} {amount(min(rivals.values()))} in {languages}.")
    for lacking in dict.fromkeys(map(tuple, filter(None, lacks.values()))):
        who = _subject([name for name in field if tuple(lacks[name]) == lacking], "is", "are")
        sentences.append(f"{who} not ranked, having almost no {_named(lacking, 'or')} words.")
    return sentences


def _on_cost_of_cleanest(cleanest: Sequence[str], field: Field) -> list[str]:
    """Say how much more the cleanest costs than the cheapest, unless they are the same."""
    costs = {name: total_cost(own) for name, own in field.items()}
    best, own = cheapest(costs.values()), cheapest(costs[name] for name in cleanest)
    if best is None or own == best:
        return []
    if own is None:
        lossy = [name for name in cleanest if costs[name]]
        return [f"But {_subject(lossy, 'loses', 'lose')} some of the text."] if lossy else []
    who = "It costs" if len(cleanest) == 1 else "They cost at least"
    return [f"{who} {extra(own, best)} more than the cheapest."]


def amount(score: Score) -> str:
    """amount((2, 1)) is "2 contaminated tokens and 1 junk token"."""
    contaminated, junk = score
    return f"{count(contaminated, 'contaminated token')} and {count(junk, 'junk token')}"


def amount_among(score: Score, scores: Iterable[Score]) -> str:
    """Like `amount`, but name the junk only if it broke a tie with another score."""
    broke_tie = any(other[0] == score[0] and other != score for other in scores)
    return amount(score) if broke_tie else count(score[0], "contaminated token")


def _subject(names: Sequence[str], singular: str, plural: str) -> str:
    return f"{listed(names)} {singular if len(names) == 1 else plural}"


def _named(codes: Iterable[str], conjunction: str = "and") -> str:
    return listed(list(map(language_name, codes)), conjunction)
