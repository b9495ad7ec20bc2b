"""Reading files into the library, a batch at a time."""

import contextlib
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from engine.base.errors import InputError
from engine.base.jobs import CORES, Job
from engine.cards.deck import card_text
from engine.histories.library import Library, Origin
from engine.histories.played_hand import PlayedHand, Skipped
from engine.histories.processes import in_order
from engine.histories.reading import Unread, read_either, split_source
from engine.histories.schema import Entry, entry_of
from engine.histories.sources import open_sources, pasted
from engine.histories.summary import Summary, SummaryFile
from engine.histories.tournament_log import Filing, TournamentLog

BATCH = 1000  # Hands to a transaction.
MOST_PROCESSES = min(CORES, 4)  # One writer cannot keep up with more readers.
_CHUNK = 250  # Hands read at a time: few enough to stay in the processor's cache.
_CHUNK_CHARACTERS = 2**18
_HANDS_BETWEEN_REPORTS = 50

# Between processes, hands go as plain tuples: a named one takes several times as long to pickle.
Chunk = list[tuple[Any, ...] | Skipped]


class Imported(NamedTuple):
    summary: dict[str, Any]  # As `gecko import --json` lists it; empty unless the import is `listed`.
    id: int  # In the library.
    new: bool
    corrected: bool


class ImportedSummary(NamedTuple):
    summary: Summary
    filing: Filing


Outcomes = Iterator[Imported | ImportedSummary | Skipped]
_CARD_TEXTS = [card_text(card) for card in range(52)]


def import_files(
    files: Sequence[Path], library: Library, job: Job | None = None, processes: int = 1, listed: bool = True
) -> Outcomes:
    """What became of each hand, in order. A hand is in the library for good by the time it is yielded."""
    hands = itertools.chain.from_iterable(split_files(files, job or Job()))
    return store_hands(hands, library, processes, "file", listed)


def import_pasted(text: str, library: Library, job: Job | None = None) -> Outcomes:
    return store_hands(split_source(pasted(text), job), library, 1, "study")


def file_size(file: Path) -> int:
    with contextlib.suppress(OSError):
        return file.stat().st_size or 1
    return 1


def tally(added: int, known: int, corrected: int, skipped: int, summaries: Counter[Filing]) -> str:
    def counts(added: int, known: int, corrected: int) -> str:
        return f"{added:,} added, {known:,} already there{f' ({corrected:,} corrected)' if corrected else ''}"

    hands = f"{counts(added, known, corrected)}, {skipped:,} skipped."
    if not summaries:
        return hands
    others = counts(summaries["new"], summaries.total() - summaries["new"], summaries["corrected"])
    return f"Hands: {hands} Tournament summaries: {others}."


def by_cause(causes: Counter[str]) -> list[str]:
    return [f"{count:,} {cause}" for cause, count in causes.most_common()]


def split_files(files: Sequence[Path], job: Job) -> Iterator[Iterator[Unread | Skipped]]:
    """Each file's hands. The job hears how far through all the files they are."""
    sizes = [file_size(file) for file in files]
    total = sum(sizes)

    def hands(file: Path, size: int, before: int) -> Iterator[Unread | Skipped]:
        try:
            for source in open_sources(file):
                for count, hand in enumerate(split_source(source, job)):
                    if count % _HANDS_BETWEEN_REPORTS == 0:
                        job.progress((before + size * min(source.done(), 1)) / total)
                    yield hand
        except InputError as fault:
            yield Skipped(str(file), 1, str(fault), whole_file=True)

    return map(hands, files, sizes, itertools.accumulate(sizes, initial=0))


def store_hands(
    hands: Iterator[Unread | Skipped],
    library: Library,
    processes: int,
    origin: Origin,
    listed: bool = True,
) -> Outcomes:
    """From a watched folder, a hand that the hero may still be playing is left out."""
    chunks = in_order(partial(_read_chunk, origin == "watched", listed), _chunks(hands), processes)
    while results := [*itertools.chain.from_iterable(itertools.islice(chunks, BATCH // _CHUNK))]:
        entries = [Entry._make(each[0]) for each in results if not isinstance(each, Skipped | SummaryFile)]
        filed = iter(library.add_entries(entries, origin))
        logged = iter(TournamentLog(library).add([each for each in results if isinstance(each, SummaryFile)]))
        for each in results:
            if isinstance(each, SummaryFile):
                yield ImportedSummary(each.summary, next(logged))
            else:
                yield each if isinstance(each, Skipped) else Imported(each[1], *next(filed))


def _chunks(hands: Iterator[Unread | Skipped]) -> Iterator[Chunk]:
    chunk: Chunk = []
    characters = 0
    for hand in hands:
        if isinstance(hand, Skipped):
            chunk.append(hand)
        else:
            chunk.append(hand[:])
            characters += len(hand.text)
        if len(chunk) == _CHUNK or characters > _CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk


def _read_chunk(
    whole_only: bool, listed: bool, chunk: Chunk
) -> list[tuple[tuple[Any, ...], dict[str, Any]] | SummaryFile | Skipped]:
    # One kind of work at a time runs faster than each hand in turn.
    hands = [each if isinstance(each, Skipped) else _read(Unread._make(each), whole_only) for each in chunk]
    return [
        hand
        if isinstance(hand, Skipped | SummaryFile)
        else ((*entry_of(hand)[:-1], unread[-1]), _summary(hand) if listed else {})
        for hand, unread in zip(hands, chunk, strict=True)
    ]


def _read(unread: Unread, whole_only: bool) -> PlayedHand | SummaryFile | Skipped:
    hand = read_either(unread)
    if whole_only and isinstance(hand, PlayedHand) and hand.stops_early:
        hero_is_out = hand.hero is not None and hand.net(hand.hero) is not None
        return hand if hero_is_out else Skipped(unread.file, unread.line, "the hand is still in play")
    return hand


def _summary(hand: PlayedHand) -> dict[str, Any]:
    names = hand.names
    nets = hand.won and map(hand.net, range(len(names)))
    return {
        "site": hand.site,
        "players": hand.seats_listed,
        "big_blind": hand.big_blind,
        "board": "".join(map(_CARD_TEXTS.__getitem__, hand.board)),
        "total_pot": hand.total_pot,
        "rake": hand.rake,
        "fees": hand.fees,
        "difference": hand.difference,
        "tournament": bool(hand.tournament),
        "button": names[hand.button],
        "blinds": [None if seat is None else names[seat] for seat in hand.blind_seats],
        "net": dict(zip(names, nets, strict=True)) if nets else None,
    }
