"""Who is speaking, the banker's questions, and its answers."""

import pytest

from testkit.table import Table


def test_the_banker_asks_who_and_what_and_then_carries_on():
    Table().talk("""
        buy
        < asked: Who's that?
        it's the cat
        < asked: Which property
        um, Baltic please
        < done: Cat buys Baltic Avenue for $60. Cat has $1,440 left.
    """)


def test_a_press_answers_who():
    Table().talk("pass go\n< Who's that?\n/press cat\n< done: Cat passes GO")


def test_a_named_player_comes_before_the_button_and_a_press_is_good_for_one_command():
    Table().talk("""
        dog: cat buys Baltic
        < Cat buys
        /press dog
        mumble mumble
        < not_understood
        pass go
        < Dog passes GO
        pass go
        < Who's that?
    """)


def test_the_player_just_asked_is_taken_to_be_speaking():
    Table().talk(
        "cat: buy\nauction off Baltic\n< done\nundo\ncat: trade\n< refused\ncat: buy\npass go\n< Cat passes GO"
    )


def test_an_unknown_name_never_falls_back_on_the_speaker():
    table = Table()
    table.talk("dog: Sam buys Baltic\n< not_understood: I don't know who Sam is")
    assert table.cash == {"dog": 1500, "cat": 1500}
    table.talk("dog: the cat\n< Cat buys Baltic")


def test_a_token_that_is_not_playing_is_told_how_to_join():
    Table().talk("racecar: buy Baltic\n< refused: Racecar isn't in this game\nracecar: join\n< done")


def test_children_talking_over_each_other_keep_their_own_questions():
    table = Table("dog,cat,racecar")
    table.talk("""
        dog: buy
        cat: buy
        racecar: pass go
        racecar: Boardwalk
        < answered
        dog: Baltic
        < Dog buys Baltic
        cat: Oriental
        < Cat snaps up Oriental
    """)


def test_a_new_command_replaces_its_players_question_but_a_report_does_not():
    table = Table()
    table.talk("dog: buy\ndog: what's my balance\ndog: help\n< Which property\ndog: Baltic\n< done")
    table.talk("dog: buy\ndog: pass go\ndog: Oriental\n< answered")
    assert table.streets("dog") == ["baltic-avenue"]


@pytest.mark.parametrize(("answer", "street"), [("James", "st-james-place"), ("the first one", "st-charles-place")])
def test_a_name_that_fits_two_streets_gets_a_question_with_both(answer, street):
    table = Table()
    table.talk(f"dog: buy saint\n< asked: St. Charles Place or St. James Place?\n{answer}\n< done")
    assert table.streets("dog") == [street]


def test_a_name_that_only_sounds_right_is_confirmed():
    table = Table()
    table.talk("""
        dog: buy board work
        < asked: Dog buys Boardwalk: is that right?
        no
        < Cancelled
        dog: buy board work
        no, Baltic
        < Dog buys Baltic
        dog: buy board work
        cat: yes
        < no question open
        dog: yes?
        dog: yes
        < Dog snaps up Boardwalk
    """)


def test_a_clear_name_is_not_swapped_for_one_that_would_be_legal():
    table = Table().do("dog: buy St. James", "dog: buy Virginia")
    before = table.state
    table.talk("""
        cat: buy Saint James
        < refused
        cat: pay rent on Saint Charles
        < refused
        cat: pay rent on Vermont
        < refused: Vermont Avenue isn't on this board
        cat: buy Pennsylvania Railroad
        < refused: isn't on this board
        cat: buy Park Lane
        < refused: isn't on this board
    """)
    assert table.state == before


def test_an_unknown_street_is_named_as_such_and_can_be_corrected():
    table = Table()
    table.talk("dog: buy Narnia\n< not_understood: I don't know a property called Narnia")
    assert table.state.pending is None
    table.talk("Baltic\n< Dog buys Baltic")


def test_it_is_the_street_that_this_player_just_spoke_of():
    Table().talk("""
        dog: should I buy Baltic?
        < answered: it costs $60
        cat: buy it
        < asked
        cat: cancel
        dog: buy
        < asked
        dog: buy it
        < Dog buys Baltic
        cat: I landed on Baltic
        < shall I pay it?
        pay rent
        < Cat pays Dog $60
        cat: I landed on Oriental
        /wait 61
        cat: buy it
        < asked
    """)


def test_building_and_trading_in_steps():
    table = Table().own("dog", "Baltic", "Mediterranean", "Oriental").own("cat", "Boardwalk")
    table.talk("""
        dog: build
        < On which property?
        the browns
        < Mediterranean Avenue or Baltic Avenue?
        both
        < a house for $50, or a hotel for $100?
        houses
        < done: builds 2 houses on Mediterranean Avenue and Baltic Avenue
        dog: build on Baltic
        < asked: Dog builds a hotel on Baltic Avenue
        yes
        dog: trade
        < Which of your properties
        Oriental
        < which one do you want
        Kentucky
        < refused
        for Boardwalk
        < done: trade Oriental Avenue for Cat's Boardwalk
    """)
    assert table.cash["dog"] == 1350 - 150 - 100


def test_the_owner_can_ask_for_the_rent():
    Table("dog,cat,racecar").do("dog: buy Baltic").talk("""
        dog: cat owes me rent on Baltic
        < Cat pays Dog $60
        dog: collect rent on Baltic
        < asked: Who has to pay?
        dog: cat
        < Cat pays Dog $60
    """)


def test_paying_for_a_street_is_rent_or_else_a_purchase_to_confirm():
    Table().talk("dog: pay for Baltic\n< asked: Dog buys Baltic\nyes\ncat: pay for Baltic\n< Cat pays Dog $60")


def test_the_same_command_twice_is_done_and_pointed_out():
    table = Table()
    assert "twice" not in table.say("dog: pass go").speech
    table.talk("dog: I passed go\n< done: twice in a row")
    assert "twice" not in table.say("cat: pass go").speech
    assert table.cash["dog"] == 1900


def test_names():
    table = Table()
    table.talk("""
        I'm Maya
        < asked: Hello, Maya! Which token is yours?
        the dog
        < done
        cat: I'm Maya
        < refused: already means Dog
        cat: call me dog
        < refused
        cat: I'm hungry
        < not_understood
        cat: i'm zoltan
        < asked: shall I call you Zoltan?
        yes
        Zoltan buys Baltic
        < Zoltan buys
        I'm Maya
        < Yes, Maya?
        pay rent on Baltic
        < Maya pays Zoltan
        what's Zoltan's balance
        < Zoltan has $1,500.
    """)
    assert [player.name for player in table.state.players.values()] == ["Maya", "Zoltan"]


def test_a_player_may_share_a_name_with_a_street():
    Table().do("dog: I'm Virginia").talk("""
        buy
        Virginia
        < Which property
        Virginia
        < done: Virginia buys Virginia Avenue
    """)


@pytest.mark.parametrize("name", ["Zoë", "O'Brien", "Tom & Jerry", "<b>Max</b>", "{cash}", "Маша"])
def test_a_name_stays_as_it_was_written(name):
    Table().do(f"dog: call me {name}").talk(f"{name} passes go\n< done: {name} passes GO")


def test_control_characters_never_reach_a_reply():
    assert Table().say("dog: call me Ma\x1b\x00ya").speech == "Hello, Maya! You're Dog."


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what's my balance?", "Dog has $1,350."),
        ("how much money does cat have", "Cat has $1,450."),
        ("who owns the dark blues?", "Nobody owns Park Place: it costs $350, and its rent is $350. Cat owns Boardwalk"),
        ("how much is Kentucky", "it costs $220"),
        ("what's the rent on Baltic", "Rent on Baltic Avenue is $120, with its house. It would be $240 with a hotel."),
        ("how much is a hotel on Boardwalk", "a house costs $200, and a hotel $400"),
        ("what do I own", "Dog owns Mediterranean Avenue and Baltic Avenue with a house."),
        ("who owns what", "Cat owns Boardwalk."),
        ("what's for sale", "Still for sale: Oriental Avenue,"),
        ("where can I build", "Dog can build on Mediterranean Avenue and Baltic Avenue."),
        ("where can cat build", "Cat has nowhere to build"),
        ("who is winning", "Cat is in the lead."),
        ("what am I worth", "Dog is worth $1,520"),
        ("what just happened", "Dog builds a house on Baltic Avenue"),
        ("why?", "That cost $50, and raises the rent on Baltic Avenue to $120."),
        ("how does trading work", "you may pay $100 to swap"),
        ("can I collect rent while I'm locked up?", "even if they're in Jail"),
    ],
)
def test_questions_are_answered_and_change_nothing(question, answer):
    table = Table().own("cat", "Boardwalk").own("dog", "Baltic", "Mediterranean")
    before = table.say("dog: build a house on Baltic")
    reply = table.talk(f"dog: {question}\n< answered: {answer}")
    assert (reply.state, reply.version) == (before.state, before.version)


def test_why_explains_a_refusal_or_a_payment():
    Table().own("dog", "Baltic", "Mediterranean").do("dog: build a hotel on Baltic").talk("""
        cat: pay rent on Baltic
        why?
        < Dog has a hotel on Baltic Avenue, which raises its rent to $240.
        cat: build a house on Oriental
        why not?
        < With both streets of a color
    """)


@pytest.mark.parametrize("command", ["end the game", "new game"])
def test_ending_and_starting_again_are_confirmed(command):
    table = Table().do("dog: buy Baltic")
    before = table.state
    table.talk(f"dog: {command}\n< asked\nno\nyes\n{command}\n/wait 15\nyes\n< no question open")
    assert table.state == before
    table.talk(f"dog: {command}\ncat: yes\n< done")
    assert table.state != before
    assert table.do("undo").state == before


def test_a_restored_auction_starts_its_countdown_afresh():
    table = Table()
    table.talk("auction off Baltic\n/press cat\n/wait 8\nend the game\nyes\n/wait 100\nundo")
    assert (table.state.pending.player, table.state.pending.ends_in) == ("cat", 10)


def test_a_late_command_first_hears_how_the_auction_ended():
    table = Table().do("auction off Baltic", "/press cat")
    table.session.clock.add(11)
    table.talk("dog: pay rent on Baltic\n< Sold! Cat wins Baltic Avenue for $50. Cat has $1,450 left. Dog pays Cat $60")
    assert table.do("undo").streets("cat") == ["baltic-avenue"]


def test_another_players_move_during_a_debt_is_undone_on_its_own():
    table = Table().own("dog", "Boardwalk").own("cat", "Baltic").leave_with("cat", 0, "Oriental")
    table.talk("""
        cat: pay rent on Boardwalk
        dog: trade Boardwalk for Baltic
        < Cat has a debt to settle first
        dog: pass go
        < done
        cat: cancel
        < can't be cancelled
        cat: Baltic
        undo
        < Cat has Baltic Avenue back, and is in debt again. Cat, which
        undo
        < passing GO
        undo
    """)
    assert table.state.pending is None


def test_help_says_what_can_be_said_now():
    table = Table("")
    table.talk("""
        help
        < The tokens are
        start a game with dog and cat
        help
        < “Dog buys Baltic Avenue”
        auction off Baltic
        help
        < “Cat bids 100”
        end the game
        yes
        help
        < “new game”
    """)


def test_an_utterance_over_the_limit_is_refused():
    table = Table()
    assert table.say("dog: " + "buy Baltic".ljust(499) + "!").outcome == "done"
    table.talk("dog: " + "buy Oriental".ljust(500) + "!\n< refused: more than 500 characters")


def test_commands_in_one_breath_are_one_transaction_and_a_refusal_stops_them_all():
    table = Table("")
    table.talk("Maya is the dog and Sam is the cat\n< done: Hello, Sam!\nstart")
    before = table.state
    table.talk("""
        Maya passes go and buys Baltic
        < done: Maya passes GO and collects $200. Maya has $1,700 now. Maya buys Baltic Avenue
        cat: buy Baltic and pass go
        < refused: done none of that
        undo
        < passing GO. Undone: Maya's purchase
    """)
    assert table.state == before


def test_undoing_or_withdrawing_what_is_not_ones_own_is_confirmed():
    Table().talk("""
        dog: pass go
        cat: undo my last move
        < asked: Dog passes GO
        dog: undo my last move
        < done
        auction off Baltic
        cat: 50
        dog: 100
        cat: withdraw my bid
        < asked: Withdraw Dog's bid of $100?
    """)


def test_each_player_has_their_own_it():
    Table().do("cat: buy Illinois").talk("""
        dog: I landed on Illinois
        cat: I landed on Kentucky
        dog: pay cat
        < Dog pays Cat $240 rent on Illinois
        cat: buy it
        < Cat snaps up Kentucky
    """)


def test_a_stray_remark_is_no_answer():
    table = Table()
    table.talk("dog: Kat buys Baltic\n< asked\ndog: I'm Chance")
    assert table.cash == {"dog": 1500, "cat": 1500}


def test_undoing_a_join_of_two_names_both():
    reply = Table("").do("dog and cat are playing").say("undo")
    assert "Dog is no longer" in reply.speech
    assert "Cat is no longer" in reply.speech


def test_the_bare_command_answers_its_confirming_question():
    Table().talk("""
        dog: byu Baltic
        < asked: is that right?
        dog: buy it
        < done: Dog buys Baltic Avenue
        dog: byu Oriental
        dog: too expensive
        < done: nothing has changed
    """)


def test_a_yes_or_a_no_to_a_street_for_sale_leads_to_its_question():
    Table().talk("""
        dog: I landed on Baltic
        dog: yes
        < asked: Dog buys Baltic Avenue: is that right?
        dog: yes
        < done
        cat: I landed on Oriental
        cat: I don't want it
        < asked: Auction off Oriental Avenue?
    """)


def test_a_trade_is_never_guessed_without_its_cash():
    table = Table(edition="classic").own("dog", "Baltic").own("cat", "Boardwalk")
    reply = table.say("dog: swap Baltic and throw 50 on top to get Boardwalk")
    assert "$50" in reply.speech or "offers" not in reply.speech


def test_a_name_may_carry_a_contraction():
    table = Table("").do("Mom's the cat", "Dad’s the dog", "let's get going", "Dad'll have Baltic")
    assert (table.state.players["cat"].name, table.streets("dog")) == ("Mom", ["baltic-avenue"])
