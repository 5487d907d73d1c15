"""Which page listens after a token's button or hands-free, and how long the button's light stays on."""

import pytest

from skill.banker.requests import Press, Request, Spoken
from skill.ledger.errors import NotAllowed
from skill.ledger.formats import Key
from tests.support.rooms import Room


class Hat(Room):
    def press(self, button):
        return self.banker.handle(self.table, Request(None, Press(button)))

    def offer(self, player, page="laptop"):
        return self.banker.microphones.set_talking(self.table, self.key, page, player, True, pressed=True)

    def speak(self, player, text, seconds=2):
        """Press, and say the words into the laptop."""
        assert self.press(player).pressed == player
        assert self.offer(player)
        self.now += seconds
        assert self.light() is not None
        spoken = Spoken("", round(self.now * 1000), seconds * 1000, text, sure=True)
        return self.banker.handle(self.table, Request(None, spoken, player, page="laptop"))

    def light(self):
        return self.banker.watching.light(self.table, self.key).seat

    def panel(self):
        return self.banker.watching.panel(self.table, self.key, None)

    def hands_free(self, page, wanted=True, key=None):
        self.banker.microphones.set_hands_free(self.table, key or self.key, page, wanted)
        return self.panel().hands_free_page


def test_a_whole_game_is_played_with_buttons_and_one_microphone():
    hat = Hat(players=[])
    assert [hat.press(token).pressed for token in ("dog", "cat")] == [None, None]
    assert hat.speak("dog", "start the game").state.started
    assert "Which one" in hat.speak("dog", "buy Saint").speech
    assert "Dog buys St. James Place" in hat.speak("dog", "James").speech
    hat.speak("cat", "auction off Baltic")
    assert [hat.press(token).pressed for token in ("dog", "cat")] == [None, None]
    hat.now += 30
    assert "Baltic Avenue" in hat.banker.look(hat.table).reply.speech
    assert "Dog pays Cat" in hat.speak("dog", "pay rent on Baltic").speech
    assert hat.speak("cat", "end the game").outcome == "asked"
    assert hat.speak("dog", "yes").state.over


def by_a_press(hat, text):
    return hat.speak("dog", text)


def by_holding_the_phone(hat, text):
    hat.hold()
    return hat.hear(text, after=2)


def after_calling(hat, text):
    for words in ("Banker!", text):
        hat.now += 3
        spoken = Spoken("", round(hat.now * 1000), 1000, words, sure=True, overheard=True, over_voice=False)
        reply = hat.banker.handle(hat.table, Request(None, spoken, page="laptop"))
    return reply


def at_the_second_try(hat, text):
    assert by_a_press(hat, "").outcome == "not_understood"
    return by_a_press(hat, text)


@pytest.mark.parametrize("speak", [by_a_press, by_holding_the_phone, after_calling, at_the_second_try])
def test_opening_a_microphone_does_not_come_between_a_move_and_its_correction(speak):
    hat = Hat("dog pays the bank 50", edition="classic")
    assert speak(hat, "I changed my mind").state.players["dog"].cash == 1500
    hat.say("dog pays cat 50")
    assert speak(hat, "sorry, I meant Dog pays the bank 20").outcome == "asked"
    assert [player.cash for player in hat.say("yes").state.players.values()] == [1480, 1500]


def test_a_move_is_not_taken_back_unasked_once_something_else_was_answered():
    hat = Hat("dog buys Boardwalk", "who is winning", edition="classic")
    assert by_a_press(hat, "I changed my mind").outcome == "asked"


@pytest.mark.parametrize(("text", "seconds"), [("buy Baltic", 12), ("lovely weather", 1), ("", 1)])
def test_the_light_stays_on_until_the_words_end_and_no_longer(text, seconds):
    hat = Hat()
    assert hat.speak("cat", text, seconds).floor is None
    assert hat.light() is None


def test_a_press_opens_one_microphone_and_none_once_it_is_over():
    hat = Hat()
    hat.press("dog")
    assert [hat.offer("cat"), hat.offer("dog"), hat.offer("dog", page="tv")] == [False, True, False]
    hat.now += 21
    assert (hat.light(), hat.offer("dog")) == (None, False)


def test_a_smart_speaker_takes_over_the_listening_until_a_shared_screen_is_talked_to():
    hat = Hat()
    hat.hands_free("laptop")
    hat.say("dog passes go", smart_speaker=True)
    assert (hat.panel().has_speaker, hat.panel().hands_free_page) == (True, None)
    phone = hat.banker.devices.issue_key(hat.table, hat.key, Key(player="dog"))
    hat.banker.microphones.set_talking(hat.table, phone, "phone", None, True)
    assert hat.panel().has_speaker
    hat.hold(page="laptop")
    assert not hat.panel().has_speaker


def test_the_last_shared_screen_to_ask_is_the_hands_free_one():
    hat = Hat()
    assert [hat.hands_free("laptop"), hat.hands_free("tv"), hat.hands_free("laptop", False)] == ["laptop", "tv", "tv"]
    assert hat.hands_free("tv", False) is None
    with pytest.raises(NotAllowed):
        hat.hands_free("phone", key=hat.banker.devices.issue_key(hat.table, hat.key, Key(player="dog")))


@pytest.mark.parametrize("words", ["I bid 150", "raise it by 100", "I pass", "withdraw the bid", "close the auction"])
@pytest.mark.parametrize("ending", ["time", "undo"])
def test_a_question_about_a_bid_ends_with_its_auction(words, ending):
    hat = Hat("auction off Baltic", "cat bids 50", players=["dog", "cat", "t-rex"])
    assert hat.hear(words, sure=False, after=8).outcome == "asked"
    if ending == "time":
        hat.now += 3
        hat.banker.look(hat.table)
    else:
        hat.say("undo", player="cat")
    assert (hat.panel().question, hat.panel().reply.state.pending) == (None, None)
