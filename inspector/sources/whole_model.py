"""Fetch the small files of a hub model that loading its vocabulary leaves out."""

import posixpath
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary
from inspector.loaders.model import copies, folder
from inspector.sources import hub, listings
from inspector.sources.address import Address, parse
from inspector.sources.network import Network
from inspector.sources.recognise import complete, identify
from inspector.sources.repository import HubError, Repository


class WholeModel(NamedTuple):
    vocabulary: Vocabulary
    """The vocabulary as read from the model's own files, with the others beside it."""
    has_all_files: bool


def fetch(vocabulary: Vocabulary, network: Network) -> WholeModel:
    """Download the settings and the other copies of the vocabulary, at its own commit."""
    address = parse(vocabulary.source.repository or "", surely_on_hub=True)
    if address is None or vocabulary.format == "gguf":
        return WholeModel(vocabulary, True)
    listing = _listing_of(vocabulary, address)
    if listing is None or not listing.complete:
        vocabulary = _from_repository(vocabulary, address, network)
        listing = _listing_of(vocabulary, address)
    if listing is None:
        return WholeModel(vocabulary, False)
    repository, parts = Repository(address, listing, network), vocabulary.source.files[0].parts
    place = posixpath.join("", *parts[parts.index(listing.commit) + 1 : -1])
    wanted = [*folder.wanted(place, listing.files), *copies.wanted(place, listing.files)]
    with suppress(HubError):
        for file in wanted:
            if not repository.cached(file):
                repository.download(file)
        return WholeModel(vocabulary, listing.complete)
    return WholeModel(vocabulary, False)


def _listing_of(vocabulary: Vocabulary, address: Address) -> listings.HubListing | None:
    """Return the listing of the commit that the vocabulary came from, which its path names."""
    parts = vocabulary.source.files[0].parts
    return next((found for found in listings.cached(address) if found.commit in parts), None)


def _from_repository(vocabulary: Vocabulary, address: Address, network: Network) -> Vocabulary:
    """Load the vocabulary again from its hub repository, if that has the same tokens.

    A known name, such as gpt2, may have been served from a cache without asking the hub.
    """
    with suppress(InspectorError):
        own = hub.load(address, network)
        if own.digest == vocabulary.digest:
            own = replace(complete(own, identify(own)), name=vocabulary.name)
            return own.masking(vocabulary.masked, vocabulary.mask) if vocabulary.mask else own
    return vocabulary
