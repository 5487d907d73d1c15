"""What the banker does with words from an open microphone. They come as text, so no model is needed."""

import random
import re

import pytest

from skill.banker.requests import NotForTheBanker, Press, Request, Say, Spoken
from skill.editions.catalogue import load_edition
from skill.language.pack import load_language
from skill.ledger.formats import Key
from tests.support import rooms

BUYS = "Maya buys Baltic Avenue for $60. Maya has $1,440 left."


def seconds_for(speech):
    """How long a voice takes. A digit is a word."""
    return 0.07 * (len(speech) + 4 * sum(map(str.isdecimal, speech)))


class Room(rooms.Room):
    def __init__(self, *lines, **setup):
        super().__init__(**setup)
        self.quiet_at = self.now
        for line in lines:
            self.now = max(self.now, self.quiet_at)
            self.send(Say(line))

    def send(self, heard, request_id=None, **how):
        self.reply = self.banker.handle(self.table, Request(request_id, heard, **how))
        self.said_at, self.quiet_at = self.now, self.now + 0.5 + seconds_for(self.reply.speech)
        return self.reply

    def hear(self, text, pause=0.3, seconds=1.0, **how):
        """Words that begin `pause` seconds after the banker has finished."""
        self.now = max(self.now, self.quiet_at) + pause + seconds
        return self.overhear(text, seconds, **how)

    def overhear(self, text, seconds=1.0, sure=True, age=0, over_voice=None, request_id=None, page="screen"):
        """Words that have just ended. If they get no reply, they must have left no trace."""
        spoken = Spoken(text, round((self.now - age) * 1000), round(seconds * 1000), text, sure, True, over_voice)
        before = self.store.load(self.table, request_id)
        try:
            return self.send(spoken, request_id, page=page)
        except NotForTheBanker:
            assert self.store.load(self.table, request_id) == before
            return None

    def echo(self, start, end, more=""):
        """A part of the last reply, as the microphone picks it up."""
        seconds = seconds_for(self.reply.speech[start:end] + more) + 0.5
        self.now = self.said_at + 0.5 + seconds_for(self.reply.speech[:start]) + seconds
        return self.overhear(f"{self.reply.speech[start:end]} {more}".strip(), seconds)

    def wait(self, seconds):
        self.now += seconds
        return self.banker.look(self.table).reply


def guided(*lines, **setup):
    return Room("dog goes first", *lines, guided=True, **setup)


def russian(*lines, **setup):
    return Room("Шарик ходит первым", *lines, guided=True, language="ru-RU", **setup)


# By name


@pytest.mark.parametrize(
    "words",
    [
        "Banker, Maya buys Baltic.",
        "banker Maya buys Baltic",
        "Hey banker Maya buys Baltic!",
        "Banker. Maya buys Baltic.",
        "Um, okay, Mr. Banker, Maya buys Baltic.",
        "Bunker, Maya buys Baltic.",
        "I had a secret dream. Banker, Maya buys Baltic.",
        "It's a secret, hey banker, Maya buys Baltic.",
        "That's a secret. Maya buys Baltic, banker. Another secret.",
    ],
)
def test_addressed_words_are_taken_and_no_other_talk_is_kept(words):
    room = Room("call dog Maya")
    reply = room.hear(words, seconds=3)
    assert (reply.speech, reply.heard.rstrip(".!")) == (BUYS, "Maya buys Baltic")
    assert b"secret" not in room.store.load(room.table, None)[0]


@pytest.mark.parametrize(
    "words",
    [
        "",
        "...",
        "Dog buys Baltic.",
        "Who's winning?",
        "Seven.",
        "Yes.",
        "The banker is cheating.",
        "Banker always wins.",
        "Hey, banker always wins.",
        "Banker pays Dog two hundred.",
        "Who wants to be banker?",
        "I'm the banker.",
        "Banker is Dad.",
        "Ask the banker, dog buys Baltic.",
        "She's a teacher, banker, whatever.",
        "Bunker Hill.",
        # With the commas that the recogniser puts in
        "Banker, always wins.",
        "Banker, likes you better.",
        "I want to be, banker.",
        "Banker, the corner of the board is wet.",
        # Quoted
        "Don't you dare say, Banker, Dog buys Baltic.",
        "I told it, hey banker, Dog buys Baltic.",
        "Just say. Banker, Dog buys Baltic.",
    ],
)
@pytest.mark.parametrize("language", ["en-US", "en-GB"])
def test_other_talk_gets_nothing(language, words):
    assert Room(language=language).hear(words) is None


@pytest.mark.parametrize("words", ["Банкир, чей ход?", "банкир чей ход", "Ну и дела. Эй, банкир, чей ход?", "Чей ход, банкир?"])  # fmt: skip
def test_the_banker_has_a_russian_name(words):
    assert russian().hear(words).speech == "Ходит Шарик."


@pytest.mark.parametrize("words", ["Банкир всегда выигрывает.", "Банкир жульничает.", "Кто будет банкир?", "Отдай банкиру.", "Банкир, сегодня добрый.", "Вот это, банкир.", "Чей ход?", "Просто скажи: банкир, чей ход?", "Банкир ждёт, бросай.", "Банкир обещал, бросай.", "Банкир, чайник уже кипит."])  # fmt: skip
def test_russian_talk_about_the_banker_gets_nothing(words):
    assert russian().hear(words) is None


def test_addressed_words_get_a_reply_even_if_unclear_and_a_question_if_in_doubt():
    room = Room()
    assert room.hear("Banker, flibber jabber.").outcome == "not_understood"
    assert room.hear("Banker, dog buys Baltic.", sure=False).speech == "Dog buys Baltic Avenue: is that right?"
    assert room.hear("Yes.", sure=False).outcome == "asked"
    assert room.hear("Yes.").outcome == "done"


def test_a_protest_to_the_banker_is_told_how_to_undo():
    assert "undo" in Room("dog buys Baltic").hear("Banker, I didn't want to buy Baltic.").speech


def test_the_name_alone_makes_the_next_words_count_once_and_only_soon():
    room = Room()
    reply = room.hear("Banker?")
    assert (reply.speech, reply.version, 6 < reply.called_for < 10) == ("Yes?", 0, True)
    assert room.echo(0, 4) is None
    reply = room.hear("Dog buys Baltic.", pause=4)
    assert (reply.outcome, reply.called_for) == ("done", None)
    assert room.hear("Cat buys Boardwalk.") is None
    room.hear("Hey, banker!")
    assert room.hear("Cat buys Boardwalk.", pause=10) is None


def test_the_banker_does_not_say_yes_where_a_yes_would_count():
    room = Room("dog buys Baltic", "new game")
    assert room.hear("Banker.").speech == "I'm listening."
    assert room.hear("Yes.").state.players["dog"].cash == 1500


def test_a_name_that_it_asked_for_is_taken_though_the_request_is_still_in_doubt():
    room = Room()
    assert room.hear("Banker, dog buys Saint.", sure=False).speech.startswith("Which one")
    assert room.hear("Saint James.", pause=6).speech == "Dog buys St. James Place: is that right?"


def test_in_banker_play_it_asks_who_and_takes_a_bare_name():
    room = Room()
    assert room.hear("Banker, buy Baltic.").speech == "Who's that?"
    assert room.hear("Cat.").state.players["cat"].cash == 1440


@pytest.mark.parametrize(
    ("language", "name", "lines"),
    [
        ("en-US", "Banker", ["dog buys Baltic", "Baltic", "who's winning?", "undo", "cat buys", "Boardwalk", "new game", "yes", "help"]),
        ("en-GB", "Hey banker", ["dog buys Mayfair", "how much has cat got?", "cat, pass go", "take that back"]),
        ("ru-RU", "Банкир", ["Шарик покупает Житную", "кто выигрывает?", "отмени ход", "Барсик покупает", "Арбат", "новая игра", "да"]),
    ],
)  # fmt: skip
def test_typed_and_pressed_words_may_name_the_banker_too(language, name, lines):
    plain, typed, pressed = (Room(language=language) for _ in range(3))
    for line in lines:
        expected = plain.send(Say(line)).speech
        assert typed.send(Say(f"{name}, {line}")).speech == expected
        pressed.banker.microphones.set_talking(pressed.table, pressed.key, "", None, True)
        assert pressed.send(Spoken("", 1_000_000, 1000, f"{name}, {line}", True)).speech == expected


# After a button


def test_words_that_begin_after_a_press_are_that_players_however_long_they_last():
    room = Room()
    room.send(Press("cat"))
    assert room.echo(0, len(room.reply.speech)) is None
    room.now += 6
    assert room.overhear("I'll buy Baltic.", seconds=5).state.players["cat"].cash == 1440
    assert room.hear("Buy Boardwalk.") is None


def test_a_press_does_not_reach_earlier_or_much_later_words_and_silence_does_not_spend_it():
    room = Room()
    room.send(Press("cat"))
    room.now += 1
    assert room.overhear("Buy Baltic.", age=2) is None
    assert room.overhear("") is None
    assert room.wait(0).floor == "cat"
    assert room.hear("Buy Baltic.", pause=6) is None


def test_words_said_into_a_phone_are_not_taken_twice():
    room = guided()
    room.now += 5
    room.banker.microphones.set_talking(room.table, room.key, "phone", "dog", True)
    room.now += 2
    assert room.overhear("Banker, I rolled seven.", seconds=2) is None
    room.send(Spoken("", round(room.now * 1000), 2000, "Banker, I rolled seven.", True), player="dog", page="phone")
    room.now += 0.8
    assert room.overhear("Banker, I rolled seven.", seconds=2.5) is None
    assert room.hear("Seven.").speech.startswith("Cat moves 7")


# Answers


@pytest.mark.parametrize("words", ["Seven.", "A seven!", "Three and four.", "I rolled a seven.", "Dog got seven.", "Okay, seven.", "Eight, no, wait, seven.", "Thirteen, no, I mean seven.", "Three and two, sorry, three and four.", "It went under the table, but I threw a seven."])  # fmt: skip
def test_the_awaited_roll_needs_no_name(words):
    assert guided().hear(words).speech.startswith("Dog rolls 7")


@pytest.mark.parametrize(
    "words",
    ["Thirteen.", "Seven?", "I need a seven.", "Four o'clock.", "One, two, three, four.", "For.", "Cat rolled six.", "Roll the dice!", "Oh please, a five!", "Come on, seven!", "Yes.", "Dog buys Baltic.", "Seven. Pass the crisps.", "She's only eight.", "He got seven.", "We got eight.", "Just say, Banker, I rolled a seven."],
)  # fmt: skip
def test_what_is_not_wholly_a_roll_gets_nothing(words):
    assert guided().hear(words) is None


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        *((words, "bought") for words in ("Yes.", "Yes, please.", "Buy it.", "Yeah, I'll take it.", "Buy Oriental.")),
        *((words, "auction") for words in ("No.", "No, thanks.", "Pass.", "No, auction it.", "Not this time.", "No, I can't afford it.")),
        *((words, "bought") for words in ("Um, okay, I'll buy it.", "Of course.", "Dog buys it.", "Sure, why not?")),
        *((words, None) for words in ("Yeah, right.", "Yes, dear.", "No thanks, I'm full.", "No, it's mine.", "Yes, yes, yes!")),
        *((words, None) for words in ("Go on, buy it.", "Don't buy it!", "Buy it, buy it!", "Leave it.", "Thanks.")),
        *((words, None) for words in ("Oh no!", "Okay.", "Yes?", "No, you're wrong.", "Buy Boardwalk.", "Seven.", "Cancel.")),
    ],
)  # fmt: skip
def test_the_question_whether_to_buy(words, kind):
    reply = guided("I rolled 3").hear(words, pause=0.1 if len(words) < 13 else 6)
    assert (reply and (reply.state.pending.kind if reply.state.pending else "bought")) == kind


@pytest.mark.parametrize("words", ["No, I actually rolled a nine.", "Oops, nine.", "Sorry, four and five."])
def test_second_thoughts_about_a_roll_are_not_the_next_players_roll(words):
    room = guided("I rolled 4 and 6", edition="classic")
    assert room.hear(words).speech.endswith("Did Dog roll 9?")
    assert room.hear("yes") is None
    players = room.hear("Banker, yes").state.players
    assert (players["dog"].position, players["cat"].position) == (9, 0)


@pytest.mark.parametrize("words", ["Dog rolled four, not six.", "I got four, not a six.", "Oops, one and three."])
def test_a_roll_is_put_right_while_its_street_is_on_offer(words):
    room = guided("I rolled 6", edition="classic")
    assert room.hear(f"Banker, {words}").speech.endswith("Did Dog roll 4?")
    assert room.hear("Banker, yes.").state.players["dog"].position == 4


def test_in_russian_a_roll_is_put_right_with_an_excuse():
    room = russian("выпало 6", edition="classic")
    room.hear("Банкир, я ошибся, у меня пять, а не шесть.")
    assert room.hear("Банкир, да.").state.players["dog"].position == 5


@pytest.mark.parametrize("words", ["Eight, five and three.", "Not a double, five and three.", "Eight! Yes!"])
def test_a_roll_may_come_with_its_total_or_a_cheer(words):
    assert guided(edition="classic").hear(words).state.players["dog"].position == 8


def test_dice_that_do_not_add_up_to_their_total_are_asked_about():
    room = guided(edition="classic")
    assert room.hear("Nine, five and three.") is None
    assert room.hear("Banker, nine, five and three.").outcome == "asked"


@pytest.mark.parametrize(
    ("make", "roll", "advice", "decision"),
    [
        (guided, "I rolled 4 and 6", "Just pay the fifty.", "Fine, I'll pay."),
        (russian, "выпало 4 и 6", "Плати полтинник и выходи.", "Плачу полтинник."),
    ],
)
def test_advice_to_a_prisoner_is_not_the_prisoners_decision(make, roll, advice, decision):
    room = make(*[roll] * 6, edition="classic")
    assert room.hear(advice) is None
    assert not room.hear(decision).state.players["dog"].in_jail


def test_a_pass_that_is_said_twice_is_one_players():
    room = guided("I rolled 6", "no", "cat bids 10", edition="classic")
    assert room.hear("Too much for me, Dog's out.").state.players["cat"].cash == 1490


def test_whoever_asks_whose_turn_it_is_hears_what_holds_it_up():
    room = guided("I rolled 6", edition="classic")
    assert room.hear("Banker, whose turn is it?").speech.endswith("buy Oriental Avenue for $100?")
    room.hear("No, leave it.")
    assert "Oriental Avenue has no bids" in room.hear("Banker, whose turn is it?").speech


def test_russian_answers_need_no_name():
    room = russian()
    assert [room.hear(talk) for talk in ("Семь часов.", "Ей всего восемь.")] == [None] * 2
    assert room.hear("Выпало три.").outcome == "asked"
    assert [room.hear(talk) for talk in ("Да ладно!", "Да, я знаю.", "Бери, бери!")] == [None] * 3
    assert room.hear("Э-э, ну да, беру.").state.players["dog"].cash == 1400


def test_an_answer_is_welcome_for_a_minute_after_the_banker_has_finished():
    room = guided("I rolled 3")
    speaking = room.quiet_at - room.now
    assert speaking + 60 < room.reply.answer_for < speaking + 66
    assert room.hear("Yes.", pause=59).outcome == "done"
    assert room.hear("Seven.", pause=66) is None
    assert room.wait(0).answer_for is None
    assert room.hear("Banker, seven.").outcome == "done"
    assert Room("dog buys Baltic").reply.answer_for is None


def test_the_bankers_own_question_waits_until_it_has_been_said_and_then_lapses():
    room = Room()
    reply = room.hear("Banker, dog buys Saint.")
    assert reply.answer_for == reply.state.pending.ends_in > room.quiet_at - room.now + 15
    assert room.wait(room.quiet_at - room.now + 4).speech == ""
    assert room.hear("Saint James.", pause=20) is None
    assert "cancelled" in room.wait(0).speech


def test_a_retry_gets_the_first_reply_and_ignored_words_answer_no_later_question():
    room = guided()
    assert room.hear("Yes.", request_id="early") is None
    first = room.hear("Three.", request_id="roll")
    assert room.overhear("Yes.", age=2, request_id="early") is None
    assert room.hear("Three.", request_id="roll") == first
    assert room.wait(0).version == first.version


def test_an_auction_is_bid_by_voice_and_its_clock_waits_for_the_banker():
    room = guided("I rolled 3")
    assert room.hear("No.").speech.endswith("To bid, say your name and an amount.")
    assert room.hear("Three.", pause=0) is None
    assert room.hear("Dog, fifty.", pause=6).speech == "Dog bids $50."
    assert room.hear("A hundred.", pause=2).speech == "Who's that?"
    assert room.hear("Cat.", pause=2).speech == "$100 from Cat!"
    assert room.hear("Dog bids two thousand.", pause=2).outcome == "refused"
    assert room.hear("Dog bids two hundred.", pause=20) is None
    assert room.wait(0).state.players["cat"].cash == 1400


def test_a_bidder_who_cannot_bid_is_told_why():
    room = guided("I rolled 3")
    room.hear("No.")
    assert room.hear("A hundred for Cat.", pause=2).speech == "Cat bids $100."
    assert room.hear("Two hundred.", pause=2).speech == "Who's that?"
    assert "already leads" in room.hear("Cat.", pause=2).speech


@pytest.mark.parametrize("words", ["Get out of jail.", "Pay the fine.", "Pay fifty.", "Double threes."])
def test_the_ways_out_of_jail_need_no_name(words):
    room = guided("I rolled 2 and 2", "I rolled 3 and 3", "I rolled 1 and 1", "I rolled 4 and 6", edition="classic")
    assert not room.hear(words, pause=12).state.players["dog"].in_jail


@pytest.mark.parametrize("words", ["Advance to Boardwalk.", "Doctor's fee, pay fifty dollars.", "Go back three spaces.", "Go to jail."])  # fmt: skip
def test_a_paper_card_is_read_out_with_no_name(words):
    room = guided("I rolled 7", edition="classic", rules=["paper-cards"])
    assert room.hear("Pass the crisps.") is None
    assert room.hear(words).version == 3


@pytest.mark.parametrize("words", ["Boardwalk.", "Mortgage Boardwalk.", "I'll mortgage Boardwalk."])
def test_a_debt_is_met_with_no_name_but_bankruptcy_needs_it(words):
    lines = ("dog already owns Boardwalk", "yes", "set dog's balance to 100", "yes", "I rolled 1 and 3")
    room = guided(*lines, edition="classic")
    assert room.hear("I'm bankrupt.") is None
    assert room.hear("Cat sells everything.") is None
    assert room.hear("Mortgage Boardwalk, mortgage Boardwalk!") is None
    assert room.hear(words).state.players["dog"].cash == 100


def test_a_player_who_cannot_pay_is_told_to_use_the_name():
    room = guided("set dog's balance to 100", "yes", edition="classic")
    assert "say “Banker” with your answer." in room.hear("One and three.").speech
    assert room.hear("I'm bankrupt.", pause=8) is None
    assert room.hear("Banker, I'm bankrupt.").state.over


def test_a_child_gives_a_sum_with_no_name():
    room = Room("dog passes go", "dog buys Baltic", rules=["count-along"])
    assert room.hear("One thousand six hundred forty.").outcome != "not_understood"
    assert room.wait(0).state.pending is None


# What always needs the name


@pytest.mark.parametrize("words", ["Undo.", "Take that back.", "No, I rolled four.", "New game.", "I'm bankrupt.", "I give up."])  # fmt: skip
def test_a_weighty_command_needs_the_name(words):
    assert guided("I rolled 3").hear(words) is None


@pytest.mark.parametrize(
    ("command", "sure"),
    [("new game", True), ("undo", False), ("cat sells Baltic to dog for 100", True), ("set dog's balance to 900", True), ("dog lends cat 100", True)],
)  # fmt: skip
def test_a_weighty_yes_needs_the_name_and_the_question_says_so(command, sure):
    room = Room("cat buys Baltic", edition="classic")
    asked = room.hear(f"Banker, {command}.", pause=6, sure=sure)
    assert ("say “Banker” with your answer." in asked.speech, asked.answer_for) == (True, None)
    assert room.hear("Yes.") is None
    assert room.hear("I accept.") is None
    assert room.hear("Banker, yes.").state.players != asked.state.players


def test_an_approval_for_a_phone_takes_the_name_or_a_press():
    for answer in ("Yes, banker.", "Yes."):
        room = Room()
        room.hear("Banker, cat buys Baltic.")
        key = room.banker.devices.issue_key(room.table, room.key, Key(player="dog"))
        assert "say “Banker”" in room.banker.handle(room.table, Request(None, Say("undo")), key).speech
        room.now += 20
        assert room.hear("Yes.") is None
        if answer == "Yes.":
            room.send(Press("cat"))
            room.now += 3
        assert room.overhear(answer).state.players["cat"].cash == 1500


def test_a_table_that_is_not_hands_free_is_told_nothing_about_the_name():
    assert "Banker" not in Room("dog buys Baltic", "new game").reply.speech


# Its own voice


def pieces(speech):
    """Where each run of clauses and quotations starts and ends."""
    cuts = [0, *(found.end() for found in re.finditer(r"[,.:!?”»] | (?=[“«])", speech)), len(speech)]
    return [(start, end) for start in cuts for end in cuts if start < end]


@pytest.mark.parametrize(
    "make",
    [
        lambda: Room("hello"),
        lambda: Room("hello", players=[]),
        lambda: Room("dog passes go"),
        lambda: guided("help"),
        lambda: guided("I rolled 3"),
        lambda: guided("I rolled 7"),
        lambda: guided("I rolled 3", "no", "help"),
        lambda: guided("I rolled 3", "no", "dog bids 50"),
        lambda: guided("I rolled 2 and 2", "I rolled 3 and 3", "I rolled 1 and 1", "I rolled 4 and 6", edition="classic"),
        lambda: russian("помощь"),
        lambda: russian("привет"),
        lambda: russian("выпало 3"),
    ],
)  # fmt: skip
def test_no_part_of_a_reply_is_obeyed(make):
    room = make()
    speech = room.reply.speech
    assert [speech[start:end] for start, end in pieces(speech) if room.echo(start, end)] == []


def test_its_own_name_and_its_own_yes_approve_nothing():
    room = Room("cat buys Baltic")
    speech = room.hear("Banker, new game.").speech
    assert [speech[start:end] for start, end in pieces(speech) if room.echo(start, end)] == []
    assert room.echo(0, len(speech), "Yes.") is None
    assert room.echo(0, len(speech), "Banker, yes.").state.players["cat"].cash == 1500


def test_a_misheard_echo_makes_no_bid():
    room = guided("I rolled 3", "no", "dog bids 100")
    room.now += 2
    for words in ("Dog bids one hundred dollars.", "Dog bids two hundred.", "A hundred."):
        assert room.overhear(words) is None


@pytest.mark.parametrize("heard", ["Dog, do you want to buy Oriental Avenue for one hundred dollars? Yes.", "you want to buy oriental avenue for a hundred dollars yes", "One hundred dollars? Yes."])  # fmt: skip
def test_an_answer_in_the_same_stretch_as_the_question_counts(heard):
    room = guided("I rolled 3")
    room.now = room.quiet_at + 1
    reply = room.overhear(heard, seconds=6)
    assert (reply.state.players["dog"].cash, reply.heard.rstrip(".").lower()) == (1400, "yes")


def test_words_in_the_middle_of_a_reply_need_the_name():
    room = guided("I rolled 3")
    end = room.reply.speech.index("Dog moves")
    assert room.echo(0, end, "No.") is None
    reply = room.echo(0, end, "Banker, undo.")
    assert (reply.heard, reply.speech.startswith("Undone")) == ("undo.", True)


def test_a_command_that_the_voice_has_talked_over_is_confirmed():
    room = Room("dog buys Baltic")
    room.now += 4
    reply = room.overhear("Banker, cat passes go. Avenue for sixty dollars. Maya has one thousand four hundred forty left.", 4)  # fmt: skip
    assert (reply.outcome, reply.heard) == ("asked", "cat passes go.")


def test_a_player_may_say_what_the_banker_has_just_said():
    assert guided("I rolled 7").hear("Seven.").speech.startswith("Cat moves 7")
    room = Room("dog passes go")
    assert room.hear("Banker, cat passes go, collects two hundred.", pause=0).state.players["cat"].cash == 1700


def test_the_page_may_say_whether_the_banker_was_speaking():
    room = guided("I rolled 2 and 2", "I rolled 3 and 3", "I rolled 1 and 1", "I rolled 4 and 6", edition="classic")
    assert room.hear("Get out of jail.") is None
    assert room.hear("Get out of jail.", pause=15, over_voice=True) is None
    room.now = room.quiet_at + 1
    assert room.overhear("Get out of jail.", over_voice=False).outcome == "done"


# Whole games


WORDS = {
    "en": {"answers": ["Yes.", "No."], "bid": "{} bids.", "ruin": "Banker, I'm bankrupt.", "yes": "Banker, yes.", "talk": "Who ate my crisps?"},
    "ru": {"answers": ["Да.", "Нет."], "bid": "{} пас.", "ruin": "Банкир, я банкрот.", "yes": "Банкир, да.", "talk": "Кто съел мои чипсы?"},
}  # fmt: skip


@pytest.mark.exhaustive
@pytest.mark.parametrize("language", ["en-US", "ru-RU"])
@pytest.mark.parametrize("edition", ["voice-banking", "classic", "junior-1990", "junior-2006", "junior-2013"])
def test_a_guided_game_needs_no_touch_and_never_obeys_its_own_voice(edition, language):
    box, luck, words = load_edition(edition), random.Random(1), WORDS[language[:2]]
    room = Room(edition=edition, language=language, guided=True, players=box.tokens[:3])
    names = load_language(language).names_on(box)
    reply = room.wait(0)
    for _ in range(60):
        state = reply.state
        if state.over:
            break
        if state.pending and state.pending.kind == "auction":
            tries = [words["bid"].format(names.tokens[luck.choice(list(state.players))].name)]
        elif state.pending:
            streets = [
                f"{names.properties[street].name}." for street in luck.sample(list(box.streets), len(box.streets))
            ]
            tries = [luck.choice(words["answers"]), *streets, "1.", "5.", f"{names.tokens[box.tokens[1]].name}."]
            tries += [words["ruin"]] if state.pending.kind == "debt" else [words["yes"]]
        else:
            tries = [f"{luck.randint(box.options.dice, 6 * box.options.dice)}."]
        assert room.hear(words["talk"], pause=2) is None
        room.now += 4
        taken = next(filter(None, (room.overhear(each) for each in tries)), None)
        assert taken, (reply.speech, tries)
        assert taken.outcome != "not_understood", (reply.speech, taken.heard)
        assert [taken.speech[start:end] for start, end in pieces(taken.speech) if room.echo(start, end)] == []
        room.now, reply = room.quiet_at, taken
        if reply.state.pending and reply.state.pending.kind == "auction":
            reply = room.wait(reply.state.pending.ends_in)
            room.quiet_at = room.now + seconds_for(reply.speech)
    assert reply.version > 10
