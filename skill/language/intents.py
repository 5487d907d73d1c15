"""Everything that a player can mean, each declared once.

The handlers, each language's `sentences.toml` and the Alexa model are checked against `IntentName`. Its values are
stored in games and deployed in Alexa models, so none may be renamed or removed.
"""

from enum import Enum, Flag, StrEnum, auto
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from skill.language.slots import PLAYER_SLOTS, PROPERTY_SLOTS, WANTED_SLOTS, Mention, Slot


class Role(Enum):
    COMMAND = auto()  # may change the game, and replaces its player's open question
    REMARK = auto()  # never changes the game unasked
    ANSWER = auto()  # means something only to an open question, and has no handler
    INNER = auto()  # no sentence leads to it, and no platform may name it


class Trait(Flag):
    NONE = 0
    CONFIRMS = auto()  # when in doubt, it is asked about with the reply `confirm.<name>`
    SLIGHT = auto()  # its words are too few to be picked out of a longer utterance
    NO_TEMPLATE = auto()  # only the reader finds it, so no platform may name it
    SETS_UP = auto()  # only a template finds it, since the reader cannot tell it from a move
    ROLLS = auto()  # it reports the dice, or asks the banker to roll
    FOR_COMPUTERS = auto()  # it may name a seat that a computer plays
    STATES = auto()  # it says how things stand, which counts only while a paper game is being taken over


REPAIR_SLOTS: tuple[Slot, ...] = (
    "player",
    "owner",
    *PROPERTY_SLOTS,
    "wanted",
    "amount",
    "amount_two",
    "roll",
    "die",
    "die_two",
)
LOOKUP_SLOTS: tuple[Slot, ...] = ("player", "owner", "property", "amount", "space", "topic")  # describe a past move

TRADE_SLOTS: tuple[Slot, ...] = ("player", "owner", *PROPERTY_SLOTS, *WANTED_SLOTS, "amount", "amount_two")

Declaration = tuple[str, Role, tuple[Slot, ...], Trait]


def _command(name: str, *slots: Slot, traits: Trait = Trait.NONE) -> Declaration:
    return name, Role.COMMAND, slots, traits


def _remark(name: str, *slots: Slot, traits: Trait = Trait.NONE) -> Declaration:
    return name, Role.REMARK, slots, traits


def _answer(name: str, *slots: Slot, traits: Trait = Trait.NONE) -> Declaration:
    return name, Role.ANSWER, slots, traits


def _inner(name: str, *slots: Slot, traits: Trait = Trait.NONE) -> Declaration:
    return name, Role.INNER, slots, traits


class IntentName(StrEnum):
    role: Role
    slots: tuple[Slot, ...]
    traits: Trait

    def __new__(
        cls, name: str, role: Role = Role.INNER, slots: tuple[Slot, ...] = (), traits: Trait = Trait.NONE
    ) -> Self:
        member = str.__new__(cls, name)
        member._value_, member.role, member.slots, member.traits = name, role, slots, traits
        return member

    @property
    def leans(self) -> bool:
        """Whether it only changes or repeats the move before."""
        return self in (IntentName.FIX, IntentName.LIKEWISE)

    @property
    def is_command(self) -> bool:
        return self.role is Role.COMMAND

    def has(self, trait: Trait) -> bool:
        return trait in self.traits

    # Streets and rent

    BUY = _command("Buy", "player", "owner", *PROPERTY_SLOTS, "amount", traits=Trait.CONFIRMS)
    AUCTION_OFF = _command("AuctionOff", "player", "owner", "property", traits=Trait.CONFIRMS)
    PAY_RENT_ON = _command("PayRentOn", "player", "owner", "property", "amount", "roll", traits=Trait.CONFIRMS)
    PAY_DOUBLE_RENT = _command("PayDoubleRent", "player", "owner", "property", "amount", traits=Trait.CONFIRMS)
    PAY_TENFOLD_RENT = _command(
        "PayTenfoldRent", "player", "owner", "property", "amount", "roll", traits=Trait.CONFIRMS
    )
    # A street for nothing, by a card.
    CLAIM = _command("Claim", "player", "property", traits=Trait.CONFIRMS)
    # Rent on an owned street, and the price of one for sale.
    PAY_FOR = _command("PayFor", "player", "owner", "property", "amount")
    COLLECT_RENT = _command("CollectRent", "player", "owner", "property", "amount", "roll")
    TRADE = _command("Trade", *TRADE_SLOTS, traits=Trait.CONFIRMS)

    # Building

    BUILD = _command("Build", "player", *PROPERTY_SLOTS, "amount", "amount_two")
    BUILD_HOUSE = _command("BuildHouse", "player", *PROPERTY_SLOTS, "amount", "amount_two", traits=Trait.CONFIRMS)
    BUILD_HOTEL = _command("BuildHotel", "player", *PROPERTY_SLOTS, "amount", "amount_two", traits=Trait.CONFIRMS)
    BUILD_HOUSES = _command(
        "BuildHouses", "player", *PROPERTY_SLOTS, "wanted", "amount", "amount_two", traits=Trait.CONFIRMS
    )
    BUILD_HOTELS = _command(
        "BuildHotels", "player", *PROPERTY_SLOTS, "wanted", "amount", "amount_two", traits=Trait.CONFIRMS
    )
    AUCTION_HOUSE = _command("AuctionHouse", "player")
    AUCTION_HOTEL = _command("AuctionHotel", "player")
    BUILD_EACH = _command(
        "BuildEach", "player", *PROPERTY_SLOTS, "wanted", "amount", "amount_two", traits=Trait.CONFIRMS
    )
    # The amount is how many houses each street is to end up with.
    BUILD_UP_TO = _command("BuildUpTo", "player", *PROPERTY_SLOTS, "amount")
    # Handing a street over, for a debt or as a gift.
    SURRENDER = _command("Surrender", "player", "owner", *PROPERTY_SLOTS, traits=Trait.CONFIRMS)

    # Auctions

    BID = _command("Bid", "player", "property", "amount", traits=Trait.CONFIRMS)
    # The amount is the step above the top bid.
    RAISE_BID = _command("RaiseBid", "player", "amount", traits=Trait.NO_TEMPLATE)
    PASS = _command("Pass", "player", "property", traits=Trait.CONFIRMS)
    AUCTION_WON = _command("AuctionWon", "player", "property", "amount", traits=Trait.CONFIRMS)
    CLOSE_AUCTION = _command("CloseAuction", traits=Trait.CONFIRMS)
    WITHDRAW_BID = _command("WithdrawBid", traits=Trait.CONFIRMS)

    # Round the board

    PASS_GO = _command("PassGo", "player", "amount", traits=Trait.CONFIRMS)
    CHANCE = _command("Chance", "player", traits=Trait.CONFIRMS)
    TRAIN_RIDE = _command("TrainRide", "player", traits=Trait.CONFIRMS)
    GET_OUT_OF_JAIL = _command("GetOutOfJail", "player", "amount", traits=Trait.CONFIRMS)
    PAY_FINE = _command("PayFine", "player", "amount", traits=Trait.CONFIRMS)
    KEEP_JAIL_CARD = _command("KeepJailCard", "player", traits=Trait.CONFIRMS)
    COMMUNITY_CHEST = _command("CommunityChest", "player", traits=Trait.CONFIRMS)
    USE_JAIL_CARD = _command("UseJailCard", "player", traits=Trait.CONFIRMS)
    LANDED = _command(
        "Landed", "player", "owner", "property", "amount", "amount_two", "space", "roll", traits=Trait.CONFIRMS
    )
    RELOCATE = _command("Relocate", "player", "property", "space", traits=Trait.CONFIRMS | Trait.FOR_COMPUTERS)
    # What a paper card may say: back by a number of spaces or to a street, and on to the next of a colour.
    GO_BACK = _command("GoBack", "player", "property", "amount", traits=Trait.CONFIRMS)
    GO_TO_NEAREST = _command("GoToNearest", "player", "property", traits=Trait.CONFIRMS)
    GO_TO_JAIL = _command("GoToJail", "player", "amount", traits=Trait.CONFIRMS)

    # Dice and turns

    ROLL = _command("Roll", "player", "amount", "die", "die_two", traits=Trait.CONFIRMS | Trait.ROLLS)
    # The amount is one die's.
    ROLL_DOUBLE = _command("RollDouble", "player", "amount", traits=Trait.CONFIRMS | Trait.ROLLS)
    SNAKE_EYES = _command("SnakeEyes", "player", traits=Trait.CONFIRMS | Trait.ROLLS)
    # The amount is the total.
    ROLLED_DOUBLE = _command("RolledDouble", "player", "amount", traits=Trait.CONFIRMS | Trait.ROLLS)
    ROLL_FOR_ME = _command("RollForMe", "player", traits=Trait.CONFIRMS | Trait.ROLLS)
    DRAW_AGAIN = _command("DrawAgain", "player", traits=Trait.CONFIRMS)
    GO_FIRST = _command("GoFirst", "player", traits=Trait.CONFIRMS)
    WHOSE_TURN = _remark("WhoseTurn", "player")
    WHERE_AM_I = _remark("WhereAmI", "player")
    WHERE_IS_EVERYONE = _remark("WhereIsEveryone")

    # Selling, mortgages and payments

    SELL = _command("Sell", "player", "owner", *PROPERTY_SLOTS, "amount", traits=Trait.CONFIRMS)
    BUY_FROM = _command("BuyFrom", "player", "owner", *PROPERTY_SLOTS, "amount")
    SELL_BUILDING = _command("SellBuilding", "player", "property", traits=Trait.CONFIRMS)
    SELL_BUILDINGS = _command("SellBuildings", "player", "property", "amount", traits=Trait.CONFIRMS)
    SELL_ALL_BUILDINGS = _command("SellAllBuildings", "player", "property", traits=Trait.CONFIRMS)
    SELL_HOUSE = _command("SellHouse", "player", *PROPERTY_SLOTS, "amount", traits=Trait.CONFIRMS)
    SELL_HOUSES = _command("SellHouses", "player", *PROPERTY_SLOTS, "amount", traits=Trait.CONFIRMS)
    SELL_ALL_HOUSES = _command("SellAllHouses", "player", "property", traits=Trait.CONFIRMS)
    SELL_HOTEL = _command("SellHotel", "player", *PROPERTY_SLOTS, "amount", traits=Trait.CONFIRMS)
    SELL_HOTELS = _command("SellHotels", "player", *PROPERTY_SLOTS, "amount", traits=Trait.CONFIRMS)
    SELL_ALL_HOTELS = _command("SellAllHotels", "player", "property", traits=Trait.CONFIRMS)
    MORTGAGE = _command("Mortgage", "player", *PROPERTY_SLOTS, "amount", traits=Trait.CONFIRMS)
    UNMORTGAGE = _command("Unmortgage", "player", *PROPERTY_SLOTS, "amount", traits=Trait.CONFIRMS)
    PAY = _command("Pay", "player", "owner", "amount", traits=Trait.CONFIRMS)
    PAY_POT = _command("PayPot", "player", "amount", traits=Trait.CONFIRMS)
    PAY_EACH = _command("PayEach", "player", "amount", traits=Trait.CONFIRMS)
    PAY_REPAIRS = _command("PayRepairs", "player", "amount", "amount_two", traits=Trait.CONFIRMS)
    COLLECT = _command("Collect", "player", "owner", "amount", traits=Trait.CONFIRMS)
    # Never taken for the salary, as a bare `Collect` of that sum is.
    COLLECT_FROM_BANK = _command("CollectFromBank", "player", "amount")
    COLLECT_FROM_EACH = _command("CollectFromEach", "player", "amount", traits=Trait.CONFIRMS)
    # To the bank, and never taken for the Jail fine, as a bare `Pay` is.
    PAY_FEE = _command("PayFee", "player", "amount")
    # The amount is a percentage of the player's worth.
    PAY_PERCENT = _command("PayPercent", "player", "amount", "space", traits=Trait.SETS_UP)
    # Between two players. The one who is not named is the speaker.
    TRANSFER = _command("Transfer", "player", "owner", "amount", traits=Trait.NO_TEMPLATE)
    MORTGAGE_ALL = _command("MortgageAll", "player", traits=Trait.NO_TEMPLATE)
    UNMORTGAGE_ALL = _command("UnmortgageAll", "player", traits=Trait.NO_TEMPLATE)
    BANKRUPT = _command("Bankrupt", "player", traits=Trait.CONFIRMS)

    # Deals

    LEND = _command("Lend", "player", "owner", "amount")
    # From the owner, or else from the bank, which is refused.
    BORROW = _command("Borrow", "player", "owner", "amount")
    REPAY = _command("Repay", "player", "owner", "amount", traits=Trait.CONFIRMS)
    FORGIVE_LOAN = _command("ForgiveLoan", "player", "owner", "amount")
    OWED = _remark("Owed", "player", "owner")
    # Here the player is the one who is let off, by the owner.
    LET_OFF = _command("LetOff", "player", "owner", "property")
    # The owner is the debtor.
    PAY_DEBT = _command("PayDebt", "player", "owner", "amount")
    COUNTER_OFFER = _command("CounterOffer", *TRADE_SLOTS, "landings")
    TRADE_GIVING_FREE_LANDINGS = _command("TradeGivingFreeLandings", *TRADE_SLOTS, "landings", "site")
    TRADE_FOR_FREE_LANDINGS = _command("TradeForFreeLandings", *TRADE_SLOTS, "landings", "site")
    TRADE_GIVING_HALF_RENT = _command("TradeGivingHalfRent", *TRADE_SLOTS, "landings", "site")
    TRADE_FOR_HALF_RENT = _command("TradeForHalfRent", *TRADE_SLOTS, "landings", "site")

    # Setting up

    CHOOSE_BOX = _command("ChooseBox", "box", traits=Trait.SETS_UP)
    KEEP_TURNS = _command("KeepTurns", traits=Trait.SETS_UP)
    OWN_TURNS = _command("OwnTurns", traits=Trait.SETS_UP)
    ADD_RULE = _command("AddRule", "amount", "rule", traits=Trait.SETS_UP)
    STARTING_CASH = _command("StartingCash", "amount", traits=Trait.SETS_UP)
    TIME_LIMIT = _command("TimeLimit", "amount", traits=Trait.SETS_UP)
    SALARY = _command("Salary", "amount", traits=Trait.SETS_UP)
    JAIL_FINE = _command("JailFine", "amount", traits=Trait.SETS_UP)
    SNAKE_EYES_BONUS = _command("SnakeEyesBonus", "amount", traits=Trait.SETS_UP)
    TARGET_WORTH = _command("TargetWorth", "amount", traits=Trait.SETS_UP)
    DROP_RULE = _command("DropRule", "rule", traits=Trait.SETS_UP)
    NO_RULES = _command("NoRules", traits=Trait.SETS_UP)
    HOUSE_RULES = _remark("HouseRules", "rule")
    COMPUTER = _command("Computer", "player", traits=Trait.CONFIRMS | Trait.SETS_UP)
    PERSON = _command("Person", "player", traits=Trait.CONFIRMS | Trait.FOR_COMPUTERS | Trait.SETS_UP)

    # A game under way

    TAKE_OVER = _command("TakeOver", traits=Trait.CONFIRMS)
    HAS_CASH = _command("HasCash", "player", "amount", traits=Trait.STATES)
    HAS_DEEDS = _command("HasDeeds", "player", *PROPERTY_SLOTS, *WANTED_SLOTS, "amount", traits=Trait.STATES)
    # The amount is the number on each street.
    HAS_HOUSES = _command("HasHouses", "player", *PROPERTY_SLOTS, "amount", traits=Trait.STATES)
    HAS_HOTEL = _command("HasHotel", "player", *PROPERTY_SLOTS, traits=Trait.STATES)
    IS_MORTGAGED = _command("IsMortgaged", "player", *PROPERTY_SLOTS, traits=Trait.STATES)
    HAS_NO_BUILDINGS = _command("HasNoBuildings", *PROPERTY_SLOTS, traits=Trait.STATES | Trait.SETS_UP)
    IS_NOT_MORTGAGED = _command("IsNotMortgaged", *PROPERTY_SLOTS, traits=Trait.STATES | Trait.SETS_UP)
    NOBODY_OWNS = _command("NobodyOwns", "property", traits=Trait.STATES | Trait.SETS_UP)
    HAS_TURN = _command("HasTurn", "player", traits=Trait.STATES | Trait.SETS_UP)
    POT_HOLDS = _command("PotHolds", "amount", traits=Trait.STATES | Trait.SETS_UP)
    SET_BALANCE = _command("SetBalance", "player", "amount", traits=Trait.CONFIRMS)
    ALREADY_OWNS = _command("AlreadyOwns", "player", *PROPERTY_SLOTS, traits=Trait.CONFIRMS)
    END_IN_MINUTES = _command("EndInMinutes", "amount")
    END_IN_HOURS = _command("EndInHours", "amount")
    END_IN_HALF_AN_HOUR = _command("EndInHalfAnHour")
    LEAVE_TO_PLAYER = _command("LeaveToPlayer", "player", "owner", traits=Trait.CONFIRMS | Trait.FOR_COMPUTERS)
    LEAVE_TO_AUCTION = _command("LeaveToAuction", "player", traits=Trait.CONFIRMS | Trait.FOR_COMPUTERS)
    BEDTIME = _command("Bedtime", "player")
    LEAVE_TO_COMPUTER = _command("LeaveToComputer", "player")

    # A family's own board

    SET_PRICE = _command("SetPrice", "property", "amount", traits=Trait.SETS_UP)
    SET_RENT = _command("SetRent", "property", "amount", traits=Trait.SETS_UP)
    SET_HOUSE_RENT = _command("SetHouseRent", "property", "amount", "amount_two", traits=Trait.SETS_UP)
    SET_HOTEL_RENT = _command("SetHotelRent", "property", "amount", traits=Trait.SETS_UP)
    SET_HOUSE_COST = _command("SetHouseCost", "property", "amount", traits=Trait.SETS_UP)
    RENAME = _command("Rename", "property", "title", traits=Trait.SETS_UP)
    RENAME_TOKEN = _command("RenameToken", "player", "title", traits=Trait.FOR_COMPUTERS | Trait.SETS_UP)
    RENAME_CURRENCY = _command("RenameCurrency", "title", traits=Trait.SETS_UP)
    COUNT_IN_MILLIONS = _command("CountInMillions", traits=Trait.SETS_UP)
    RESET_BOARD = _command("ResetBoard", traits=Trait.SETS_UP)

    # The table

    JOIN = _command("Join", *PLAYER_SLOTS, "name", traits=Trait.CONFIRMS | Trait.FOR_COMPUTERS | Trait.SETS_UP)
    # The speaker's own token, or name, or both.
    I_AM = _command("IAm", "player", "name", traits=Trait.FOR_COMPUTERS | Trait.SETS_UP)
    CALL_ME = _command("CallMe", "player", "name", traits=Trait.FOR_COMPUTERS | Trait.SETS_UP)
    LEAVE = _command("Leave", "player", traits=Trait.CONFIRMS | Trait.FOR_COMPUTERS)
    START = _command("Start", *PLAYER_SLOTS, traits=Trait.CONFIRMS | Trait.SETS_UP)
    NEW_GAME = _command("NewGame", *PLAYER_SLOTS, traits=Trait.CONFIRMS)
    END_GAME = _command("EndGame", traits=Trait.CONFIRMS)
    UNDO = _command("Undo", "player", "owner", "property", "amount", "amount_two", "space", traits=Trait.CONFIRMS)
    UNDO_MINE = _command("UndoMine")
    REDO = _command("Redo", traits=Trait.CONFIRMS)
    # Takes back one older move. The topic is its kind, such as rent.
    REVERSE = _command("Reverse", *LOOKUP_SLOTS)

    # About what came before

    # Cancels what is in progress, or else undoes the move that was just made.
    TAKE_BACK = _command("TakeBack", "player", "property", "amount")
    # Corrects a name or a number: "no, fifteen, not fifty".
    FIX = _command("Fix", *REPAIR_SLOTS, "space", "mistaken", traits=Trait.NO_TEMPLATE)
    # The same move again, with something changed: "me too".
    LIKEWISE = _command("Likewise", *REPAIR_SLOTS, traits=Trait.NO_TEMPLATE)

    # Wishes that the banker knows, and cannot grant

    SPECIAL_DEAL = _remark("SpecialDeal", traits=Trait.NO_TEMPLATE)
    HIDE_BALANCES = _remark("HideBalances", traits=Trait.NO_TEMPLATE)
    PUT_IN_POT = _remark("PutInPot", traits=Trait.NO_TEMPLATE)

    # Questions

    BALANCE = _remark("Balance", "player")
    BALANCES = _remark("Balances")
    WHO_OWNS = _remark("WhoOwns", "owner", "property")
    PRICE = _remark("Price", "property")
    RENT = _remark("Rent", "owner", "property", "amount")
    BUILDING_COST = _remark("BuildingCost", "property")
    HOLDINGS = _remark("Holdings", "player")
    ALL_HOLDINGS = _remark("AllHoldings")
    FOR_SALE = _remark("ForSale")
    WHERE_TO_BUILD = _remark("WhereToBuild", "player", "property")
    MORTGAGE_VALUE = _remark("MortgageValue", "property")
    HOUSE_VALUE = _remark("HouseValue", "property")
    MORTGAGES = _remark("Mortgages")
    # How much a player could raise.
    MEANS = _remark("Means", "player")
    WHO_IS_IN_JAIL = _remark("WhoIsInJail", "player")
    # A roll for a double has failed.
    STAY_IN_JAIL = _remark("StayInJail", "player")
    POT = _remark("Pot")
    TIME_LEFT = _remark("TimeLeft")
    SUPPLY = _remark("Supply")
    WHO_IS_WINNING = _remark("WhoIsWinning", "player")
    WORTH = _remark("Worth", "player")
    JAIL_CARD = _remark("JailCard", "player")
    # What the banker is waiting for.
    WAITING = _remark("Waiting")
    WHAT_HAPPENED = _remark("WhatHappened")
    LAST_PAID = _remark("LastPaid", *LOOKUP_SLOTS)
    LAST_RECEIVED = _remark("LastReceived", *LOOKUP_SLOTS)
    RECENT_MOVES = _remark("RecentMoves", "player", "amount")
    RENT_EARNED = _remark("RentEarned", "player", "property")
    RENT_PAID = _remark("RentPaid", "player")
    TOP_EARNER = _remark("TopEarner")
    BIGGEST_RENT = _remark("BiggestRent")
    STORY = _remark("Story")
    PAST_WINNERS = _remark("PastWinners", "player")
    # Whether a trade looks fair: the one that is described, or else the open offer.
    JUDGE_TRADE = _remark("JudgeTrade", *TRADE_SLOTS)
    EXPLAIN = _remark("Explain", "topic")
    WHO_STARTS = _remark("WhoStarts")
    WHY = _remark("Why", traits=Trait.SLIGHT)
    HELP = _remark("Help")
    REPEAT = _remark("Repeat", traits=Trait.SLIGHT)
    DEMO = _remark("Demo")

    # How much the banker says

    SHORTER_ANSWERS = _remark("ShorterAnswers")
    LONGER_ANSWERS = _remark("LongerAnswers")

    # Pairing

    CONNECT = _remark("Connect", "player", traits=Trait.SETS_UP)
    JOIN_TABLE = _remark("JoinTable", "code", traits=Trait.SETS_UP)
    LEAVE_TABLE = _remark("LeaveTable", traits=Trait.SETS_UP)

    # A smart speaker's table music

    MUSIC_ON = _remark("MusicOn", traits=Trait.SETS_UP)
    MUSIC_OFF = _remark("MusicOff", traits=Trait.SETS_UP)

    # Words that must change nothing

    WONDER = _remark("Wonder", "player", "property", "wanted")
    NEGATION = _remark("Negation", "player", "property")
    # Meant for the other players.
    TALK = _remark("Talk", "property", traits=Trait.NO_TEMPLATE)
    THANKS = _remark("Thanks", traits=Trait.SLIGHT)
    HELLO = _remark("Hello", traits=Trait.SLIGHT)
    GOOD_GAME = _remark("GoodGame", traits=Trait.SLIGHT)
    CANCEL = _remark("Cancel", traits=Trait.SLIGHT)
    CANCEL_OR_UNDO = _remark("CancelOrUndo", traits=Trait.SLIGHT)
    STOP = _remark("Stop", traits=Trait.SLIGHT)

    # Answers

    # A bare name or amount.
    ANSWER = _answer("Answer", "player", "property", "wanted", "amount", "space", "box", traits=Trait.SLIGHT)
    ACCEPT = _answer("Accept", "player", traits=Trait.SLIGHT)
    REJECT = _answer("Reject", "player", traits=Trait.SLIGHT)
    # The answer to a count-along sum.
    NOW_HAVE = _answer("NowHave", "amount", traits=Trait.SLIGHT)
    DUNNO = _answer("Dunno", traits=Trait.SLIGHT)
    ME = _answer("Me", traits=Trait.SLIGHT)
    FIRST = _answer("First", traits=Trait.SLIGHT)
    SECOND = _answer("Second", traits=Trait.SLIGHT)
    BOTH = _answer("Both", traits=Trait.SLIGHT)
    YES = _answer("Yes", traits=Trait.SLIGHT)
    NO = _answer("No", traits=Trait.SLIGHT)

    # The banker's own

    UNCLEAR = _inner("Unclear", "property")
    # A no to a confirming question.
    DECLINED = _inner("Declined")
    # A no to a trade offer.
    REJECTED = _inner("Rejected")
    # The answer to a card's or an auction's question.
    CHOOSE = _inner("Choose", "player", "property", "amount", "roll", traits=Trait.CONFIRMS)
    # Where a paper card sends a token.
    CARD_MOVE = _inner("CardMove", "player", "property", "space", traits=Trait.CONFIRMS)
    # A street that a debtor gets money from.
    RAISE = _inner("Raise", "player", "property")
    # Checking a count-along sum.
    SUM = _inner("Sum", "player", "amount")
    # A yes or a no that answers nothing.
    IDLE = _inner("Idle")
    # The X button.
    X = _inner("X")


# Those that have templates, and so may come from a platform.
SAYABLE: dict[str, IntentName] = {
    str(name): name for name in IntentName if name.role is not Role.INNER and not name.has(Trait.NO_TEMPLATE)
}


STATEMENTS = tuple(name for name in IntentName if name.has(Trait.STATES))


class Intent(Struct, omit_defaults=True):
    name: IntentName
    slots: dict[Slot, Mention] = {}
    unsure: bool = False  # to be confirmed before it changes anything
    confirmed: bool = False
    approved: bool = False  # by someone other than the seat that asked
    then: "Intent | None" = None  # what else was said in the same breath

    def copy(self) -> "Intent":
        return replace(self, slots=dict(self.slots), then=self.then and self.then.copy())

    def as_a(self, name: IntentName, *, unsure: bool = False) -> "Intent":
        """The same words, taken for another intent. A confirmation does not carry over, and a doubt does."""
        return Intent(name, self.slots, self.unsure or unsure)

    def doubted(self) -> "Intent":
        return self.as_a(self.name, unsure=True)

    def settle(self, slot: Slot, value: str) -> None:
        """Fill a slot with something that is beyond doubt."""
        self.slots[slot] = Mention(value, (value,))

    def value(self, slot: Slot) -> str | None:
        """The one thing that a slot stands for, if there is just one."""
        mention = self.slots.get(slot)
        return mention.ids[0] if mention and len(mention.ids) == 1 else None
