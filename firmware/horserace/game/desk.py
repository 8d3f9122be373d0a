"""The betting desk: everything in the book that the suit buttons can change."""

from horserace.engine.book import Bet
from horserace.engine.cards import symbols
from horserace.engine.refusal import Refusal
from horserace.engine.rules import SIDE_BETS, WIN, BetKind
from horserace.game.dialogs import Choices, Notice, Slip, Tally, bind, label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from horserace.game.dialogs import Action
    from horserace.game.evening import Evening

_SHORT_KINDS = {"first_out": "1st", "boxed_trifecta": "box", "boxed_perfecta": "box"}


def bet_words(bet: Bet) -> str:
    kind = _SHORT_KINDS.get(bet.kind.name, bet.kind.name[:4])
    return f"{bet.player} {kind} {symbols(bet.suits)} {bet.stake + bet.raised}"


def open_slip(evening: "Evening", player: str, kind: BetKind, suit: "int | None" = None) -> None:
    slip = Slip(evening, player, kind)
    if suit is not None:
        slip.suit_tap(suit)
    evening.open(slip)


def betting_menu(evening: "Evening", undo: "Action | None") -> None:
    _menu(
        evening,
        undo,
        [
            ("Same again", _same_again),
            ("Change player", _change_player),
            ("Side bet", _side_bet),
            ("Take back a bet", _take_back),
            ("Name the announcer", _name_announcer),
            ("Night's tally", _tally),
            ("Start a new night", _new_night),
            ("Settings", _settings),
        ],
    )


def racing_menu(evening: "Evening", undo: "Action | None") -> None:
    _menu(
        evening,
        undo,
        [("Raise", raise_menu), ("Wrong call", _wrong_call), ("Abandon the race", _abandon)],
    )


def result_menu(evening: "Evening", undo: "Action | None") -> None:
    _menu(evening, undo, [("Night's tally", _tally), ("Wrong call", _wrong_call)])


def raise_menu(evening: "Evening", suit: "int | None" = None) -> None:
    """Lists the win bets, on one horse if it is given. Choosing a bet raises it by one."""
    book = evening.book
    bets = [bet for bet in book.bets if bet.kind is WIN and suit in (None, bet.suits[0])]
    if not bets:
        raise Refusal("there is no win bet here to raise")

    def items() -> "list[tuple[str, Action]]":
        return [(bet_words(bet), bind(raise_one, bet)) for bet in bets]

    def raise_one(bet: Bet) -> None:
        book.raise_bet(bet.player, 1)
        menu.items = items()

    menu = Choices(evening, "Raise by one", items())
    evening.open(menu)


def _menu(
    evening: "Evening", undo: "Action | None", entries: "list[tuple[str, Callable[..., None]]]"
) -> None:
    items = [(words, bind(action, evening)) for words, action in entries]
    if undo:
        items.insert(0, ("Undo the last card", bind(_then_close, evening, undo)))
    evening.open(Choices(evening, "More", items))


def _then_close(evening: "Evening", action: "Action") -> None:
    evening.open(None)
    action()


def _confirm(evening: "Evening", question: str, yes: str, action: "Action") -> None:
    items = [("No", bind(evening.open, None)), (yes, bind(_then_close, evening, action))]
    evening.open(Choices(evening, question, items))


def _choose_player(
    evening: "Evening", title: str, first: "str | None", action: "Callable[[str], None]"
) -> Choices:
    seats = evening.tote.seats
    items = [(player, bind(action, player)) for player in seats]
    menu = Choices(evening, title, items, seats.index(first) if first else 0)
    evening.open(menu)
    return menu


def _same_again(evening: "Evening") -> None:
    if not evening.tote.last_bets:
        raise Refusal("there are no earlier bets to repeat")
    evening.open(None)
    evening.tote.place_again(evening.book, evening.tote.last_bets)


def _change_player(evening: "Evening") -> None:
    def change(player: str) -> None:
        evening.tote.bettor = player
        evening.open(None)

    _choose_player(evening, "Whose bet?", evening.tote.bettor, change)


def _side_bet(evening: "Evening") -> None:
    def kinds(player: str) -> None:
        items = [(label(kind.name), bind(open_slip, evening, player, kind)) for kind in SIDE_BETS]
        evening.open(Choices(evening, player + " bets on", items))

    bets = evening.book.bets
    _choose_player(evening, "Whose side bet?", bets[-1].player if bets else None, kinds)


def _take_back(evening: "Evening") -> None:
    book, tote = evening.book, evening.tote

    def take_back(bet: Bet) -> None:
        book.take_back(bet)
        tote.next_bettor(book, tote.seats.index(bet.player))
        evening.open(None)

    if not book.bets:
        raise Refusal("there are no bets yet")
    items = [(bet_words(bet), bind(take_back, bet)) for bet in book.bets]
    evening.open(Choices(evening, "Take back which?", items, len(items) - 1))


def _name_announcer(evening: "Evening") -> None:
    book, tote = evening.book, evening.tote

    def name(player: "str | None") -> None:
        book.name_announcer(player)
        tote.next_bettor(book, tote.seats.index(tote.bettor))
        evening.open(None)

    menu = _choose_player(evening, "Who announces?", book.announcer, name)
    menu.items.append(("Nobody", bind(name, None)))


def _wrong_call(evening: "Evening") -> None:
    book = evening.book
    if not book.rules.wrong_calls:
        raise Refusal("wrong calls cost nothing under these rules")
    book.log_wrong_calls()
    evening.open(None)
    evening.open(Notice(evening, "Wrong call", f"{book.announcer} has made {book.wrong_calls}"))


def _settings(evening: "Evening") -> None:
    from horserace.game.menu import settings_menu  # loaded only if used, to spare the heap

    settings_menu(evening)


def _tally(evening: "Evening") -> None:
    evening.open(Tally(evening, "Tonight"))


def _new_night(evening: "Evening") -> None:
    _confirm(evening, "Clear the tally?", "Yes, a new night", evening.tote.new_night)


def _abandon(evening: "Evening") -> None:
    _confirm(evening, "Abandon the race?", "Yes, bets are off", evening.betting)
