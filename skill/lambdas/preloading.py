"""Loading, for a SnapStart snapshot, everything that a request would otherwise load on first use."""

import encodings.idna  # noqa: F401 - the first connection needs it
from collections.abc import Iterable

from skill.editions.catalogue import edition_ids, load_edition
from skill.editions.house_rules import house_rules
from skill.language.names.vocabulary import Vocabulary
from skill.language.pack import Language
from skill.language.replies.wording import Wording
from skill.language.understanding.setting_up import cues_of
from skill.language.understanding.slips import repair_words
from skill.language.understanding.understand import warm_up
from skill.store.dynamodb import DynamoStore


def preload(store: DynamoStore, languages: Iterable[Language]) -> None:
    store.preload()
    house_rules()
    for language in languages:
        cues_of(language)
        repair_words(language)
        for edition in map(load_edition, edition_ids()):
            warm_up(Vocabulary(language, edition, {}))
            for guided in (False, True):
                wording = Wording(language, edition, {}, guided)
                wording.word("count", 1)
                wording.say("help.playing")  # this reply declines names, which loads the dictionary
