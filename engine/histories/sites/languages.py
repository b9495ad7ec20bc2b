"""PokerStars in Russian, Spanish, Portuguese, French and German.

The layout is the English one, so streets, the pot and the board are known by their shape. Only what
players do needs its words.
"""

import re

from engine.histories.sites import pokerstars, spelling, vocabulary
from engine.histories.sites.grammar import Site, other_game
from engine.histories.sites.spelling import amount, find
from engine.histories.sites.transcript import Occupant, Transcript
from engine.table.betting import BOARD_SIZES

_SEAT = re.compile(r"^(?:Место|Asiento|Lugar|Siège|Place|Platz) (?=\d+ ?:)")
_GAME = re.compile(
    r"(?i)(6\+ )?(?:(?:hold.?em|холдем) (?:no limit|безлимитный|sin límite|sem limite|sans limite)"
    r"|(?:no limit|безлимитный) (?:hold.?em|холдем)) ?(?=[(,-])"
)
_TOURNAMENT = r"(?i)(?:турнир|torneo|torneio|tournoi|turnier|tournament)\D{1,12}(\d+)"
_CARD = r"[2-9TJQKA][cdhs]"
_WINS = "получила?|se lleva|recebeu|a remporté|remporte|a gagné|gewinnt"
_FROM_A_POT = r"(?=\D{0,4}\d.*(?:банк|bote|\bpote?\b|pot\b))"  # Not a bounty or a prize.


def _read_heading(hand: Transcript, header: str, heading: str) -> None:
    table = heading.partition("\n")[2]
    if not (game := _GAME.search(header)) or game[1]:
        raise other_game(header)
    title, stakes = header[: game.start()], header[game.end() :]
    hand.number, hand.tournament = find(r"(\d+)", title), find(_TOURNAMENT, title)
    hand.buy_in = pokerstars.buy_in(title.partition(", ")[2])
    hand.play_money |= bool(pokerstars.PLAY_BUY_IN.search(title))
    vocabulary.read_time(hand, stakes, usual_zone="ET")
    hand.table = find(r"['\"‘«„](.*)['\"’»“] \d+-max", table)
    vocabulary.read_stakes(hand, find(r"\(([^()]*/[^()]*)\)", stakes))
    if button := find(r"-max\D*(\d{1,2})\b", table):
        hand.button = int(button)


def _raise(hand: Transcript, player: Occupant, rest: str) -> None:
    """In Russian only a space parts the raise from the total."""
    total = find(r" (?:à|a|para|auf|до) (.*)", rest) or find(r"(\d[\d.,]*)\D*$", rest)
    hand.act(player, "raise", amount(total) - player.bet)


def _deal(hand: Transcript, line: re.Match[str]) -> None:
    cards = spelling.bracketed_cards(line[1])
    if len(cards) in BOARD_SIZES[1:]:
        hand.deal(BOARD_SIZES.index(len(cards)), cards)
    elif not hand.dealt:
        hand.begin()


def _state_pot(hand: Transcript, line: re.Match[str]) -> None:
    if hand.stated_pot is None and hand.lines[hand.lines.index(line.string) - 1].startswith("***"):
        hand.in_summary, hand.pot_line = True, line.string
        hand.stated_pot, hand.rake = amount(line[1]), amount(line[2])


def _sum_up_seat(hand: Transcript, line: re.Match[str]) -> None:
    for player in hand.players:
        if player.seat == int(line[1]):
            hand.show(player, spelling.cards(find(rf"\[({_CARD} {_CARD})\]", line[2][len(player.name) :])))


_posting = vocabulary.posting

SITE = Site(
    "PokerStars",
    r"(?:Раздача|Mão|Main|Partie)(?: Zoom)? PokerStars(?: Zoom)? (?:№|#|n[°º])"
    r"|Mano n\.?[º°]\s?\d+ de(?: \w+ de)? PokerStars"
    r"|PokerStars(?: Zoom)?(?: |-)(?:(?:Hand|Spiel) Nr\.|Partie #)",
    _read_heading,
    # In order: a blind or an ante is "bet" in some languages.
    actions={
        r"ставит малый и большой|pone las ciegas|paga (?:os? )?small (?:e|&) big"
        r"|met (?:la|les) petite (?:et|&)|setzt small (?:und|&) big": _posting(Transcript.post_to_enter),
        r"ставит малый блайнд|pone la ciega pequeña|paga o small blind|met la petite blind"
        r"|setzt (?:den )?small blind": _posting(Transcript.post_small_blind),
        r"ставит большой блайнд|pone la ciega grande|paga o big blind|met la grosse blind"
        r"|setzt (?:den )?big blind": _posting(Transcript.post_big_blind),
        r"ставит анте|pone (?:el )?ante|pone la apuesta inicial|coloca (?:o )?ante|met l.ante"
        r"|setzt (?:das )?ante": _posting(Transcript.post_ante),
        r"делает фолд|se retira|desiste|se couche|passt\b": vocabulary.fold,
        r"делает чек|pasa\b|passa\b|parole|checkt": vocabulary.check,
        r"делает колл|iguala|suit\b|geht mit": vocabulary.adding("call"),
        r"делает бет|apuesta|aposta|mise\b|setzt" + vocabulary.AN_AMOUNT: vocabulary.adding("raise"),
        r"делает рейз|sube\b|aumenta|relance|erhöht": _raise,
        r"(?:recebe|bekommt):? (?=\[)": vocabulary.receive_cards,
        r"открывает|muestra|mostra|montre|zeigt": vocabulary.show,
        rf"(?:{_WINS}){_FROM_A_POT}": vocabulary.collect,
    },
    notices={
        r"\*\*\* [^*]+ \*\*\*(.*)": _deal,
        r"(?:карты|repartidas a|distribuées(?: à)?) (.+) \[([^\[\]]+)\]$": vocabulary.deal_hole_cards,
        r"([^|\d]+\d[^|]*)\|([^|\d]+\d[^|]*)": _state_pot,
        rf"\w+:? \[((?:{_CARD} ?)+)\]$": vocabulary.state_board,
        r"seat (\d{1,6}) ?: (.+)": _sum_up_seat,
    },
    after_name=r" ?:? ",
    tidy=lambda line: _SEAT.sub("Seat ", line),
)
