"""Words that point at an earlier move: a correction of it, or the same again."""

from msgspec.structs import replace

from skill.banker.dialogue import questions
from skill.banker.dialogue.exchange import Exchange
from skill.language.intents import Intent, IntentName, Trait
from skill.language.slots import DICE_SLOTS, PROPERTY_SLOTS, SLOTS, Mention, Slot
from skill.ledger.formats import Transaction
from skill.rules.game import Auction

SPEAKER = Mention("", fit="pronoun")
# Moves that are easily said for one another.
ALIKE = (
    {IntentName.LANDED, IntentName.BUY, IntentName.PAY_RENT_ON, IntentName.COLLECT_RENT, IntentName.PAY_FOR},
    {name for name in IntentName if name.startswith((IntentName.PAY, IntentName.COLLECT, IntentName.TRANSFER))},
    {name for name in IntentName if name.startswith(IntentName.BUILD)},
    {name for name in IntentName if name.startswith(IntentName.SELL)},
)


def corrected(moves: list[Intent], fix: Intent, speaker: str | None) -> list[Intent] | None:
    """The moves, with the last one changed that the fix fits. None if it fits none."""
    for at in reversed(range(len(moves))):
        if changed := _changed(moves[at], fix, speaker, must_match=at > 0):
            rest = moves[at + 1 :]
            if changed.slots.get("player") != moves[at].slots.get("player") and _is_about([moves[at]], fix, speaker):
                return [_changed(move, fix, speaker, must_match=True) or move for move in moves]
            return [*moves[:at], changed, *rest]
    return None


def correction_of_last(exchange: Exchange, fix: Intent) -> list[Intent] | None:
    """What to do for a fix that follows no move in its own breath: change the open question, or the last move."""
    question, last, speaker = questions.own_question(exchange), exchange.head.last, exchange.presser
    asked_about = [*question.earlier, question.intent, *question.later] if question else []
    is_elsewhere = "mistaken" in fix.slots and not _is_about(asked_about, fix, speaker)
    if question and not (question.forced or question.optional or is_elsewhere):
        if question.kind == "slot" and [SLOTS.get(slot) for slot in fix.slots] == [question.expects]:
            return [fix.as_a(IntentName.ANSWER)]
        # A name alone does not show that the rest was right: "did Leo roll 5?", "no, Leo is the youngest".
        is_only_a_name = question.kind == "confirm" and fix.slots.keys() == {"player"}
        return corrected([Intent(move.name, dict(move.slots), is_only_a_name) for move in asked_about], fix, speaker)
    if exchange.game.auction and "amount" in fix.slots:
        return _bid_again(exchange.game.auction, fix, speaker)
    if last and _names_another_to_give_up(exchange, last, fix):
        return [
            Intent(IntentName.UNDO, unsure=True),
            *(move.copy() for move in last.moves),
            fix.as_a(IntentName.ANSWER),
        ]
    if last is None or not (moves := corrected([move.copy() for move in last.moves], fix, speaker)):
        return None
    if [_gist(move, speaker) for move in moves] == [_gist(move, speaker) for move in last.moves]:
        return None
    takes_part = speaker in (None, *last.players, *(move.value("owner") for move in last.moves))
    is_pointed = takes_part or "mistaken" in fix.slots or fix.value("player") is not None
    is_plain = is_pointed and exchange.comes_straight_after(last) and not last.went_on
    return [Intent(IntentName.UNDO, unsure=not is_plain), *moves]


def instead_of_last(exchange: Exchange, move: Intent) -> list[Intent]:
    """A whole move after "no, I meant": it takes the place of the open question, or of the speaker's last move."""
    question = questions.own_question(exchange)
    if question and not question.forced:
        return [inheriting(move, question.intent)]
    if not (mistaken := _just_made(exchange)):
        return [move]
    is_akin = move.name is mistaken.name or move.value("property") in (None, mistaken.value("property"))
    return [Intent(IntentName.UNDO, unsure=not is_akin), inheriting(move, mistaken)]


def maybe_instead_of_last(exchange: Exchange, move: Intent) -> list[Intent] | None:
    """A whole move after a mere "oops": only one like the last may take its place, and that is asked about."""
    question, mistaken = questions.own_question(exchange), _just_made(exchange)
    if mistaken is None or (question and not (question.forced or question.optional)):
        return None
    is_alike = move.name.is_command and _resembles(move, mistaken)
    return [Intent(IntentName.UNDO, unsure=True), inheriting(move, mistaken)] if is_alike else None


def inheriting(move: Intent, replaced: Intent) -> Intent:
    """A move that takes another's place keeps what it does not name itself: "make that a hotel"."""
    kept = {"player", "property"}
    if "property" not in (*move.name.slots, *replaced.name.slots) and not move.name.has(Trait.ROLLS):
        kept.add("amount")  # of one payment, for another
    slots = dict(move.slots)
    for slot, mention in replaced.slots.items():
        is_open = slot not in slots or (slot == "property" and slots[slot].fit == "pronoun")
        if is_open and slot in kept and slot in move.name.slots:
            slots[slot] = mention
    return Intent(move.name, slots, move.unsure)


def repeated(exchange: Exchange, earlier: list[Intent], likewise: Intent) -> Intent | None:
    """The move before, with what "me too" or "and one on New York" changes in it."""
    last, speaker = exchange.head.last, exchange.presser
    before = earlier or (last.moves if last else [])
    if not (before and before[-1].name.is_command):
        return None
    model = before[-1]
    if model.name is IntentName.HAS_DEEDS:  # cash that was stated beside the deeds is not repeated with them
        model = Intent(model.name, _without(model, "amount"))
    if likewise.slots.get("player") == SPEAKER and speaker and model.value("owner") == speaker:
        # An owner who says "me" is not the one who pays.
        likewise = Intent(likewise.name, _without(likewise, "player"), unsure=True)
    if not (earlier or likewise.slots) and last and speaker not in (None, *last.players):
        likewise = Intent(likewise.name, {"player": SPEAKER}, unsure=True)  # "same here"
    move = _changed(model, likewise, speaker) if likewise.slots else Intent(model.name, dict(model.slots))
    if move:
        move.unsure |= likewise.unsure
    if move and last and not earlier:
        is_for_another = "player" not in likewise.slots and speaker not in (None, model.value("player"))
        move.unsure |= is_for_another or not exchange.is_recent(last.at) or move.name.has(Trait.ROLLS)
    return move


def has_just_undone(exchange: Exchange) -> bool:
    return 0 < exchange.head.redo == exchange.talk.replied_in


def is_same(move: Intent, other: Intent, speaker: str | None) -> bool:
    return move.name is other.name and _gist(move, speaker) == _gist(other, speaker)


def _just_made(exchange: Exchange) -> Intent | None:
    """The move that the banker has this moment told of, if it may have been the speaker's."""
    last = exchange.head.last
    if not (last and len(last.moves) == 1 and exchange.comes_straight_after(last)) or exchange.game.auction:
        return None
    return last.moves[0] if exchange.presser in (None, *last.players) else None


def _resembles(move: Intent, other: Intent) -> bool:
    """Whether it takes only one slip to say the one for the other: of the player, the kind, or what else they name."""
    if move.name.has(Trait.ROLLS) and other.name.has(Trait.ROLLS):
        return True
    if move.name is not other.name and not any({move.name, other.name} <= kind for kind in ALIKE):
        return False
    named, others = ({each for mention in one.slots.values() for each in mention.ids} for one in (move, other))
    named -= {move.value("player")}
    players = {move.value("player"), other.value("player")} - {None}
    return not named or not named.isdisjoint(others) or (move.name is other.name and len(players) < 2)


def _names_another_to_give_up(exchange: Exchange, last: Transaction, fix: Intent) -> bool:
    """Whether the fix is a street of someone who has just cleared the last move's debt with another."""
    street = fix.value("property") if fix.slots.keys() - {"mistaken"} == {"property"} else None
    return bool(last.went_on and street and exchange.game.owner_of(street) in last.waiting)


def _is_about(moves: list[Intent], fix: Intent, speaker: str | None) -> bool:
    """Whether the moves hold what the fix calls mistaken."""
    named = {speaker, *(each for move in moves for mention in move.slots.values() for each in mention.ids)}
    return "mistaken" in fix.slots and not named.isdisjoint(fix.slots["mistaken"].ids)


def _bid_again(auction: Auction, fix: Intent, speaker: str | None) -> list[Intent]:
    """A corrected bid takes the place of the top one, unless it is plainly someone else's own."""
    bid, top = Intent(IntentName.BID, {"amount": fix.slots["amount"]}, fix.unsure), auction.top
    if top is None or (speaker not in (None, top.player) and "mistaken" not in fix.slots):
        return [bid]
    bid.unsure |= speaker != top.player
    bid.settle("player", top.player)
    return [Intent(IntentName.WITHDRAW_BID), bid]


def _without(intent: Intent, *left_out: Slot) -> dict[Slot, Mention]:
    return {slot: mention for slot, mention in intent.slots.items() if slot not in left_out}


def _gist(move: Intent, speaker: str | None) -> object:
    return {slot: (speaker,) if mention == SPEAKER else mention.ids for slot, mention in move.slots.items()}


def _changed(move: Intent, fix: Intent, speaker: str | None, must_match: bool = False) -> Intent | None:
    """The move with the fix's names and numbers in place of its own. With `must_match`, each must replace one."""
    news = _without(fix, "mistaken")
    mistaken = set(fix.slots["mistaken"].ids) if "mistaken" in fix.slots else set()
    slots = dict(move.slots)
    wrong = next((slot for slot, mention in slots.items() if mistaken.intersection(mention.ids)), None)
    if wrong and SLOTS[wrong] == "player" and news.keys().isdisjoint(("player", "owner")):
        news = {slot: each for slot, each in news.items() if slot in slots or slot != "amount"} | {"player": SPEAKER}
    if not news or (must_match and mistaken and not wrong):
        return None
    changed = Intent(move.name, slots, move.unsure or fix.unsure or bool(mistaken and not wrong))
    if "space" in news:  # any amount was the old space's
        slots.pop("amount", None)
    if move.name.has(Trait.ROLLS) and news.keys() & set(DICE_SLOTS):
        return _rolled_again(changed, news, wrong)
    if "property" in news and news.keys().isdisjoint(("amount", "wanted")) and move.name is not IntentName.TRADE:
        _forget_the_street(changed, several="property_two" in news or fix.name is IntentName.LIKEWISE)
    for slot, mention in news.items():
        place = _place_for(changed, slot, wrong, speaker, single=len(news) == 1, mention=mention)
        if place is None or (must_match and place not in move.slots and slot != "player"):
            return None
        slots[place] = _narrowed(mention, move.slots.get(place), fix.name is IntentName.LIKEWISE)
    return changed


def _narrowed(named: Mention, before: Mention | None, is_another: bool) -> Mention:
    """Which of a colour is meant: "no, the railroad" is the one of the same name, and "the other brown" the other."""
    if not (before and len(before.ids) == 1 and len(named.ids) > 1):
        return named
    others = tuple(each for each in named.ids if each not in before.ids)
    namesakes = tuple(each for each in others if each.partition("-")[0] == before.ids[0].partition("-")[0])
    return replace(named, ids=others if is_another else namesakes or others)


def _place_for(
    move: Intent, slot: Slot, wrong: Slot | None, speaker: str | None, single: bool, mention: Mention
) -> Slot | None:
    """Which of the move's slots a fix's slot stands for. Few words come with a fix, so its own is only a hint."""
    if wrong and SLOTS[wrong] == SLOTS[slot] and (single or slot == wrong or slot not in move.slots):
        return wrong
    alike = [each for each in move.slots if SLOTS.get(each) == SLOTS[slot] and move.slots[each] != SPEAKER]
    if SLOTS[slot] == "player":
        if mention == SPEAKER:
            return slot
        alike = [each for each in alike if move.value(each) != speaker] or alike
        if alike == ["owner"] and slot == "player" and "player" in move.slots:
            move.unsure = True  # "no, Ben" may be who paid as well as who was paid
    if len(alike) == 1 and single:
        return alike[0]
    if slot in move.name.slots:
        return slot
    return next((each for each in move.name.slots if SLOTS.get(each) == SLOTS[slot]), None)


def _forget_the_street(move: Intent, several: bool) -> None:
    """A price or an owner was the old street's."""
    priced = (IntentName.BUY, IntentName.PAY_RENT_ON, IntentName.PAY_FOR, IntentName.LANDED)
    for slot in (*(("amount", "owner") if move.name in priced else ()), *(PROPERTY_SLOTS[1:] if several else ())):
        move.slots.pop(slot, None)


def _rolled_again(roll: Intent, news: dict[Slot, Mention], wrong: Slot | None) -> Intent:
    numbers = [mention for slot, mention in news.items() if slot in DICE_SLOTS]
    kept = {slot: mention for slot, mention in (roll.slots | news).items() if slot not in DICE_SLOTS}
    if len(numbers) > 1:
        return Intent(IntentName.ROLL, kept | {"die": numbers[0], "die_two": numbers[1]}, roll.unsure)
    if wrong in ("die", "die_two"):
        return Intent(roll.name, roll.slots | {wrong: numbers[0]}, roll.unsure)
    is_one_die = "die" in news and (roll.name is IntentName.ROLL_DOUBLE or "die" in roll.slots)
    name = roll.name if is_one_die and roll.name is IntentName.ROLL_DOUBLE else IntentName.ROLL
    return Intent(name, kept | {"amount": numbers[0]}, roll.unsure or is_one_die)
