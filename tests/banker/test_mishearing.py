"""How the table chooses among a recording's transcripts. They come as text with chances, so no model is needed."""

import pytest

from skill.banker.requests import NotForTheBanker, Request, Spoken
from skill.language.transcripts import Transcript
from tests.support import rooms


class Room(rooms.Room):
    def __init__(self, *lines, **setup):
        super().__init__(*lines, edition="classic", **setup)

    def hear(self, chances, overheard=False, after=12):
        self.now += after
        transcripts = tuple(Transcript(*each) for each in chances.items())
        spoken = Spoken("", round(self.now * 1000), 1000, overheard=overheard, transcripts=transcripts)
        return self.banker.handle(self.table, Request(None, spoken, None if overheard else "dog", page="phone"))


def roll_due():
    return Room("dog goes first", guided=True)


def offered():
    return Room("dog goes first", "I rolled 3", guided=True)


def test_wordings_of_one_move_add_up():
    reply = Room().hear({"Buy Baltic.": 0.4, "Buy Baltic Avenue.": 0.3, "I buy Baltic.": 0.28})
    assert (reply.heard, reply.state.players["dog"].cash) == ("Buy Baltic.", 1440)


@pytest.mark.parametrize(("doubt", "outcome"), [(0.02, "done"), (0.3, "asked")])
def test_a_close_second_makes_a_question(doubt, outcome):
    reply = Room().hear({"Pay Cat fifty.": 1 - doubt, "Pay Cat fifteen.": doubt})
    assert (reply.outcome, "$50" in reply.speech) == (outcome, True)


def test_words_that_the_recogniser_only_guessed_at_are_confirmed():
    assert Room().hear({"Buy Baltic.": 0.2}).outcome == "asked"


def test_a_roll_that_is_due_outweighs_a_word_that_sounds_like_it():
    heard = {"Poor.": 0.6, "Four.": 0.4}
    assert (roll_due().hear(heard).speech, Room().hear(heard).prompt) == ("Did Dog roll 4?", None)
    assert roll_due().hear({"Four.": 0.7, "Poor.": 0.3}).speech.startswith("Dog rolls 4")


def test_it_does_not_outweigh_a_word_that_was_clearly_said():
    reply = offered().hear({"Down.": 0.98, "No.": 0.02})
    assert (reply.heard, reply.state.pending.kind) == ("Down.", offered().hear({"Down.": 1}).state.pending.kind)
    assert reply.state.pending.kind != "auction"


def test_a_yes_that_may_be_a_no_buys_nothing():
    assert offered().hear({"Yeah.": 0.7, "Nah.": 0.3}).state.players["dog"].cash == 1500


def test_a_clearly_named_street_is_not_swapped_for_one_that_is_for_sale():
    reply = Room("cat buys Baltic").hear({"Buy Baltic.": 0.9, "Buy Atlantic.": 0.1})
    assert (reply.outcome, reply.state.players["dog"].cash) == ("refused", 1500)


def test_an_open_microphone_takes_a_command_that_was_likely_addressed():
    heard = {"Banker, Dog buys Baltic.": 0.9, "Thank her, Dog buys Baltic.": 0.1}
    assert Room().hear(heard, overheard=True).state.players["dog"].cash == 1440


@pytest.mark.parametrize(
    "heard",
    [
        {"Thank her, Dog buys Baltic.": 0.95, "Banker, Dog buys Baltic.": 0.05},
        {"Thank her, pass GO.": 0.6, "Banker, pass GO.": 0.3},
        {"Poor.": 0.55, "Four.": 0.45},
        {"Five.": 0.3, "Nine.": 0.2},
        {"Banker.": 0.4},
        {"Banker, buy Baltic.": 0.03},
        {"Banker, flibber jabber.": 0.2},
        {"": 1},
    ],
)
def test_it_leaves_alone_what_may_be_talk_or_another_roll(heard):
    with pytest.raises(NotForTheBanker):
        roll_due().hear(heard, overheard=True)


def test_it_asks_about_words_that_were_clearly_a_roll_but_not_clearly_which():
    reply = roll_due().hear({"Five.": 0.6, "Nine.": 0.4}, overheard=True)
    assert (reply.speech, reply.state.players["dog"].position) == ("Did Dog roll 5?", 0)


def test_the_name_alone_is_answered_if_it_was_heard_clearly():
    assert Room().hear({"Banker.": 0.96}, overheard=True).speech == "Yes?"


def test_an_addressed_sentence_in_doubt_gets_a_reply():
    assert (
        Room()
        .hear({"Banker, Dog wants to buy Baltic.": 0.02, "Banker, Dog wants to buy Atlantic.": 0.01}, overheard=True)
        .outcome
        == "asked"
    )
    assert Room().hear({"Banker, sort out my stuff.": 0.5}, overheard=True).outcome == "not_understood"


def test_only_the_chosen_words_are_kept():
    room = Room()
    room.hear({"Buy Baltic.": 0.98, "My secret diary.": 0.02})
    stored = b"".join(room.store.entries(room.table, 0, 100))
    assert (b"Buy Baltic." in stored, b"diary" in stored) == (True, False)


def test_of_two_wordings_of_one_move_the_one_that_makes_sense_is_taken():
    garbled = "What Baltic Avenue for Oriental."
    heard = {garbled: 0.6, "Swap Baltic Avenue for Oriental.": 0.35}
    alone, both = (Room("dog buys Baltic", "cat buys Oriental").hear(each) for each in ({garbled: 1}, heard))
    assert (alone.state.pending.kind, both.heard) == ("question", "Swap Baltic Avenue for Oriental.")


@pytest.mark.parametrize("rival", ["Pay the bank too.", "Paid the bang tool."])
@pytest.mark.parametrize(("chance", "cash"), [(0.45, 1498), (0.2, 1500)])
def test_a_whole_request_outweighs_words_that_lack_a_part_or_mean_nothing(rival, chance, cash):
    reply = Room().hear({"Pay the bank two.": chance, rival: 1 - chance})
    assert (reply.state.players["dog"].cash, "$2" in reply.speech) == (cash, True)


@pytest.mark.parametrize(("name", "expected"), [("Маша", ["Маша", "Машенька"]), ("Петя", ["Петя"])])
def test_the_recogniser_is_told_of_a_pet_name_that_sounds_like_a_token(name, expected):
    room = Room(f"Шарика зовут {name}", language="ru-RU")
    assert room.banker.microphones.occasion(room.table, room.key, None).vocabulary.own_names() == expected
