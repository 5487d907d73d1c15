"""Which function deals with each intent."""

from collections.abc import Callable

from skill.banker import (
    auctioneer,
    builders,
    cancelling,
    guide,
    host,
    moves,
    reports,
    street_reports,
    transactions,
)
from skill.banker.exchange import Exchange
from skill.language.intents import Intent

Handler = Callable[[Exchange, Intent], None]

# A command may change the game, and replaces its player's waiting question.
COMMANDS: dict[str, Handler] = {
    "Buy": moves.buy,
    "PayRentOn": moves.pay_rent,
    "PayFor": moves.pay_for,
    "CollectRent": moves.collect_rent,
    "Trade": moves.trade,
    "PassGo": moves.pass_go,
    "Chance": moves.chance,
    "TrainRide": moves.ride_train,
    "GetOutOfJail": moves.get_out_of_jail,
    "UseJailCard": moves.use_jail_card,
    "Surrender": moves.surrender,
    "Build": builders.build_something,
    "BuildHouse": builders.build,
    "BuildHouses": builders.build,
    "BuildHotel": builders.build,
    "BuildHotels": builders.build,
    "AuctionOff": auctioneer.auction_off,
    "Bid": auctioneer.bid,
    "Pass": auctioneer.drop_out,
    "WithdrawBid": auctioneer.withdraw,
    "CloseAuction": auctioneer.close,
    "AuctionWon": auctioneer.record_win,
    "Join": host.join,
    "IAm": host.introduce,
    "CallMe": host.call_me,
    "Leave": host.leave,
    "Start": host.start,
    "NewGame": host.new_game,
    "EndGame": host.end_game,
    "Undo": transactions.undo,
    "UndoMine": transactions.undo_mine,
}

REMARKS: dict[str, Handler] = {
    "Sell": moves.sell,
    "Pay": moves.pay,
    "Landed": street_reports.landed,
    "WhoOwns": street_reports.describe,
    "Price": street_reports.describe,
    "Rent": street_reports.rent,
    "BuildingCost": street_reports.building_cost,
    "Holdings": street_reports.holdings,
    "AllHoldings": street_reports.all_holdings,
    "ForSale": street_reports.for_sale,
    "WhereToBuild": street_reports.where_to_build,
    "Supply": street_reports.supply,
    "Balance": reports.balance,
    "Balances": reports.balances,
    "Worth": reports.worth,
    "WhoIsWinning": reports.who_is_winning,
    "JailCard": reports.jail_card,
    "WhatHappened": reports.what_happened,
    "Why": reports.why,
    "Repeat": reports.repeat,
    "Explain": guide.explain,
    "WhoStarts": guide.who_starts,
    "Rest": guide.rest,
    "RolledDouble": guide.rolled_double,
    "Roll": guide.roll,
    "GoToJail": guide.go_to_jail,
    "Demo": guide.demo,
    "Help": guide.help_now,
    "Waiting": guide.what_is_open,
    "Hello": guide.hello,
    "Thanks": guide.thanks,
    "Stop": guide.stop,
    "Wonder": guide.wonder,
    "Negation": guide.negation,
    "Cancel": cancelling.cancel,
}

# These mean something only to a waiting question.
ANSWERS = frozenset({"Answer", "Yes", "No", "Me", "First", "Second", "Both"})

# No sentence leads to these, and no platform may name them.
INNER: dict[str, Handler] = {
    "Unclear": guide.unclear,
    "Declined": cancelling.declined,
    "Idle": cancelling.idle,
    "X": cancelling.press_x,
}

HANDLERS = COMMANDS | REMARKS | INNER
