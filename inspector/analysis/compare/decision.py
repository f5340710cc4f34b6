"""The sentences that name the cheapest and the cleanest vocabulary for some languages."""

from collections.abc import Iterable, Sequence

from inspector.analysis.compare.by_language import Standing, total_cost
from inspector.analysis.text.cheapest import cheapest, extra
from inspector.core.wording import count, listed
from inspector.languages.names import listed_languages

Candidates = dict[str, dict[str, Standing]]
"""The vocabularies that are compared: for each one's name, its standing in each language."""
Score = tuple[int, int]
"""The numbers of contaminated tokens and of junk tokens. A lower score is cleaner."""


def decision(standings: Sequence[dict[str, Standing]], names: Sequence[str]) -> str:
    """Say which vocabulary costs least, which has least spam, and what could not be judged."""
    candidates = dict(zip(names, standings, strict=True))
    ranked = [code for code in standings[0] if any(own[code].can_be_clean for own in standings)]
    others = [code for code in standings[0] if code not in ranked]
    sentences = _on_cost(candidates)
    if ranked:
        sentences += _on_spam(candidates, ranked)
    return " ".join([*sentences, *_on_unranked(candidates, others)])


def _on_cost(candidates: Candidates) -> list[str]:
    costs = {name: cost for name, own in candidates.items() if (cost := total_cost(own))}
    if not costs:
        return ["No cost was measured."]
    measured = [code for code, own in candidates[next(iter(costs))].items() if own.cost]
    languages, best = listed_languages(measured), cheapest(costs.values())
    if best is None:
        who = _subject(list(costs), "loses", "each lose")
        return [f"{who} some of the text in {languages}, so no cost can be trusted."]
    winners = [name for name, cost in costs.items() if cost == best]
    if len(winners) == len(costs):
        who = _subject(winners, "needs", "each need")
        return [f"{who} {count(best.tokens, 'token')} for the built-in text in {languages}."]
    sentences = [f"{_subject(winners, 'is', 'are')} the cheapest in {_together(measured)}."]
    if lower := [name for name, cost in costs.items() if cost.tokens < best.tokens]:
        sentences.append(f"{_subject(lower, 'needs', 'need')} fewer tokens only by losing text.")
    return sentences


def _on_spam(candidates: Candidates, codes: Sequence[str]) -> list[str]:
    """Rank by contaminated tokens and then by junk.

    A vocabulary can't be the cleanest if it lacks the words of one of the languages.
    """
    scores = {name: _score(own, codes) for name, own in candidates.items()}
    lacks = {name: [c for c in codes if own[c].has_few_words] for name, own in candidates.items()}
    rivals = {name: score for name, score in scores.items() if not lacks[name]}
    best = min(rivals.values(), default=(0, 0))
    cleanest = [name for name, score in rivals.items() if score == best]
    how_many = amount_among(best, rivals.values())
    languages = listed_languages(codes)
    sentences = []
    if len(cleanest) == len(candidates):
        sentences.append(f"{_subject(cleanest, 'has', 'each have')} {how_many} in {languages}.")
    elif len(rivals) == 1:
        sentences.append(
            f"Only {cleanest[0]} can be judged for spam in {languages}: it has {how_many}."
        )
    elif rivals:
        sentences += _on_cleanest(cleanest, f"in {_together(codes)}, with {how_many}", candidates)
    if (most := max(spam for spam, _ in scores.values())) > best[0]:
        worst = [name for name, (spam, _) in scores.items() if spam == most]
        sentences.append(f"{_subject(worst, 'has', 'have')} the most spam ({most:,}).")
    for lacking in dict.fromkeys(map(tuple, filter(None, lacks.values()))):
        sentences.append(_lack_words([n for n in lacks if tuple(lacks[n]) == lacking], lacking))
    return sentences


def _on_unranked(candidates: Candidates, codes: Sequence[str]) -> list[str]:
    """Say what was found in the languages in which none can be called clean, and why none can."""
    sentences = []
    for name, own in candidates.items():
        if spammed := [code for code in codes if own[code].contaminated]:
            found, _ = _score(own, spammed)
            how_many = count(found, "contaminated token")
            sentences.append(f"{name} has {how_many} in {listed_languages(spammed)}.")
    first = next(iter(candidates.values()))
    checked = [code for code in codes if first[code].coverage != "none"]
    if lacking := [code for code in checked if first[code].has_few_words]:
        sentences.append(_lack_words(list(candidates), lacking))
    if unrecognised := [code for code in checked if code not in lacking]:
        sentences.append(
            f"No vocabulary is called clean in {listed_languages(unrecognised, 'or')}, "
            "whose words Inspector can't recognise."
        )
    if unchecked := [code for code in codes if code not in checked]:
        verb = "was" if len(unchecked) == 1 else "were"
        sentences.append(f"{listed_languages(unchecked)} {verb} not checked for spam.")
    return sentences


def _score(own: dict[str, Standing], codes: Sequence[str]) -> Score:
    return sum(own[code].contaminated for code in codes), sum(own[code].junk for code in codes)


def _lack_words(names: Sequence[str], codes: Sequence[str]) -> str:
    who = _subject(names, "has", "have")
    return f"{who} too few {listed_languages(codes, 'or')} words to be called clean."


def _on_cleanest(cleanest: list[str], details: str, candidates: Candidates) -> list[str]:
    """Name the cleanest, and say how its cost compares with that of the cheapest."""
    costs = {name: total_cost(own) for name, own in candidates.items()}
    best, own = cheapest(costs.values()), cheapest(costs[name] for name in cleanest)
    both = [name for name in cleanest if best and costs[name] == best]
    also = " also" if both == cleanest else ""
    sentences = [f"{_subject(cleanest, 'is', 'are')}{also} the cleanest {details}."]
    if best is None or both == cleanest:
        return sentences
    if both:
        sentences.append(f"So {_subject(both, 'does', 'do')} best on both.")
    elif own:
        who = "It costs" if len(cleanest) == 1 else "They cost at least"
        sentences.append(f"{who} {extra(own, best)} more than the cheapest.")
    elif lossy := [name for name in cleanest if costs[name]]:
        sentences.append(f"But {_subject(lossy, 'loses', 'lose')} some of the text.")
    return sentences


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


def _together(codes: Sequence[str]) -> str:
    """Name languages whose figures were added up, since another may win in one of them."""
    return f"{listed_languages(codes)} together" if len(codes) > 1 else listed_languages(codes)
