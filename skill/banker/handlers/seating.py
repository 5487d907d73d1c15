"""Who is at the table, and starting and ending games."""

from skill.banker.dialogue import approvals, hands_free, slots, voices
from skill.banker.dialogue.exchange import Exchange
from skill.banker.dialogue.transactions import commit, perform
from skill.banker.handlers.registry import handles
from skill.language.intents import Intent, IntentName
from skill.language.names.new_names import is_reserved
from skill.language.slots import PLAYER_SLOTS
from skill.ledger.formats import Floor
from skill.rules import ending, seating, setup
from skill.rules.bank import Bank
from skill.rules.game import Phase
from skill.rules.refusal import Refusal


@handles(IntentName.JOIN)
def join(exchange: Exchange, intent: Intent) -> None:
    """Seat players, name one, or both."""
    name = _given_name(exchange, intent)
    someone_new = name and intent.name == IntentName.JOIN and exchange.presser in exchange.game.players
    if "player" not in intent.slots and (exchange.presser is None or someone_new):
        if name:
            raise slots.ask_for(exchange, intent, "player", "ask.token", name=name)
        raise slots.ask_for(exchange, intent, "player", "ask.token_to_join")
    player = slots.actor(exchange, intent)
    everyone = _named_players(exchange, intent)
    newcomers = [token for token in everyone if token not in exchange.game.players]
    if name:
        _require_free_name(exchange, player, name)

    def move(bank: Bank) -> None:
        for token in newcomers if newcomers or name else everyone:
            seating.join(bank, token, wait=exchange.incoming.from_page)
        if exchange.incoming.key.player:
            seating.leave_bench(bank, exchange.incoming.key.player)
        if name:
            seating.name(bank, player, name)

    bank = exchange.attempt(move)
    if name and not newcomers:
        intent.unsure |= exchange.presser not in (None, player)
        slots.confirm_doubts(exchange, intent, "confirm.name", token=player, name=name)
    elif intent.unsure or any(intent.slots[slot].fit == "unsure" for slot in PLAYER_SLOTS if slot in intent.slots):
        slots.confirm_doubts(exchange, intent, "confirm.Join", players=everyone)
    commit(exchange, bank, player)
    exchange.draft.afterword = None
    if newcomers and exchange.game.phase is Phase.JOINING:
        exchange.talk.timer = None  # the countdown is for buttons only
        if not exchange.incoming.smart_speaker:
            exchange.draft.afterword = exchange.word(next_step(exchange))


@handles(IntentName.I_AM)
def introduce(exchange: Exchange, intent: Intent) -> None:
    """Join, take a name, or just note who is speaking: "I'm the dog", "I'm Maya"."""
    name = _given_name(exchange, intent)
    player = slots.named_player(exchange, intent, "player")
    if player and exchange.incoming.device not in (None, player) and player in exchange.game.players:
        raise Refusal("joining.name_taken", name=intent.slots["player"].heard, token=player)
    if name or player not in exchange.game.players:
        join(exchange, intent)
        player = intent.value("player")
        if player and not name:
            exchange.talk.floor = Floor(player, exchange.timing.now, by_joining=True)  # a name may follow
    elif player:
        give_floor(exchange, player)
    if player:
        voices.learn(exchange, player)


@handles(IntentName.CALL_ME)
def call_me(exchange: Exchange, intent: Intent) -> None:
    """Take a name. Only a name can follow "call me", so nearly any word will do."""
    mention = intent.slots.get("name")
    if mention is None:
        raise Refusal("joining.no_name")
    intent.settle("name", mention.ids[0] if mention.ids else exchange.vocabulary.any_name(mention.heard))
    if not intent.value("name"):
        raise Refusal("joining.no_name")
    introduce(exchange, intent)


def clear_name(exchange: Exchange, player: str) -> None:
    commit(exchange, exchange.attempt(lambda bank: seating.unname(bank, player)), player)


def give_floor(exchange: Exchange, player: str) -> None:
    exchange.talk.floor = Floor(player, exchange.timing.now)
    # An open microphone could not tell the banker's "yes" from the player's.
    key = "hands_free.floor" if hands_free.is_on(exchange) else "floor.given"
    exchange.draft.prompt = exchange.word(key, player=player)
    exchange.draft.sound = "ping"
    exchange.draft.worth_repeating = False


@handles(IntentName.COMPUTER)
def computer(exchange: Exchange, intent: Intent) -> None:
    """Give the named seat, or a free one, to a computer."""
    game = exchange.game
    player = slots.named_player(exchange, intent, "player") or next(iter(exchange.bank.free_tokens), None)
    if player is None:
        raise slots.ask_for(exchange, intent, "player", "ask.computer")
    if player in game.players:
        slots.require_own_seat(exchange, intent, player)
        intent.unsure |= game.under_way and exchange.presser not in (None, player)

    bank = exchange.attempt(lambda bank: setup.add_computer(bank, player, wait=exchange.incoming.from_page))
    slots.confirm_doubts(exchange, intent, "confirm.Computer", player=player)
    commit(exchange, bank, exchange.speaker)


@handles(IntentName.PERSON)
def person(exchange: Exchange, intent: Intent) -> None:
    player = slots.actor(exchange, intent)
    exchange.bank.require_seated(player)
    perform(exchange, intent, player, lambda bank: seating.set_computer(bank, player, False))


@handles(IntentName.START)
def start(exchange: Exchange, intent: Intent) -> None:
    players = _named_players(exchange, intent)
    phase = exchange.game.phase
    if phase is Phase.OVER or (phase is Phase.PLAYING and players):
        new_game(exchange, Intent(IntentName.NEW_GAME, intent.slots))
    elif phase is Phase.PLAYING:
        exchange.say("table.under_way")
    else:
        bank = exchange.attempt(lambda bank: seating.seat_and_start(bank, players))
        slots.confirm_doubts(exchange, intent, "confirm.Start", players=tuple(bank.game.players))
        commit(exchange, bank, exchange.speaker)
        exchange.draft.afterword = None


@handles(IntentName.NEW_GAME)
def new_game(exchange: Exchange, intent: Intent) -> None:
    players = _named_players(exchange, intent)
    if exchange.game.phase is Phase.JOINING:
        if players or exchange.bank.has_quorum:
            start(exchange, intent.as_a(IntentName.START))
        else:
            exchange.say("table.fresh")
            if not exchange.incoming.smart_speaker:
                exchange.say(next_step(exchange))
        return

    bank = exchange.attempt(lambda bank: setup.play_again(bank, players))
    approvals.ask_the_table(exchange, intent, "confirm.NewGame", players=tuple(bank.game.players))
    commit(exchange, bank, exchange.speaker)


@handles(IntentName.END_GAME)
def end_game(exchange: Exchange, intent: Intent) -> None:
    bank = exchange.attempt(ending.end)
    approvals.ask_the_table(exchange, intent, "confirm.EndGame")
    commit(exchange, bank, exchange.speaker)


def next_step(exchange: Exchange) -> str:
    """The key of what to say while players are joining."""
    return "table.say_start" if exchange.bank.has_quorum else "table.need_more"


def _named_players(exchange: Exchange, intent: Intent) -> list[str]:
    named = (slots.named_player(exchange, intent, slot) for slot in PLAYER_SLOTS)
    return list(dict.fromkeys(filter(None, named)))


def _given_name(exchange: Exchange, intent: Intent) -> str | None:
    """The name that a player is giving. It may have come in the token's slot ("Maya joins"), or the other way round."""
    vocabulary, filled = exchange.vocabulary, intent.slots
    if "name" not in filled and "player" in filled and filled["player"].fit == "unknown":
        name = vocabulary.written("name", filled["player"].heard)
        if name.ids:
            filled["name"] = name
            del filled["player"]
    elif "name" in filled and "player" not in filled and intent.name != IntentName.CALL_ME:
        known = vocabulary.written("player", filled["name"].heard)
        if known.fit == "sure":
            filled["player"] = known
            del filled["name"]
    if "name" in filled and not filled["name"].ids:
        raise slots.Unclear
    return intent.value("name")


def _require_free_name(exchange: Exchange, player: str, name: str) -> None:
    if is_reserved(name, exchange.language):
        raise Refusal("joining.reserved_name", name=name)
    holder = exchange.vocabulary.written("player", name)
    if holder.fit == "sure" and holder.ids != (player,):
        raise Refusal("joining.name_taken", name=name, token=holder.ids[0])
