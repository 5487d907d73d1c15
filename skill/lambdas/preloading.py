"""Everything that a request would otherwise load on first use, for a SnapStart snapshot."""

import encodings.idna  # noqa: F401 - the first connection needs it

from skill.editions.catalogue import edition_ids, load_edition
from skill.editions.house_rules import house_rules
from skill.language.pack import language_codes, load_language
from skill.language.understanding import warm_up
from skill.language.vocabulary import Vocabulary
from skill.language.wording import Wording
from skill.store.dynamodb import DynamoStore


def preload(store: DynamoStore) -> None:
    store.preload()
    house_rules()
    for language in map(load_language, language_codes()):
        for edition in map(load_edition, edition_ids()):
            warm_up(Vocabulary(language, edition, {}))
            for guided in (False, True):
                Wording(language, edition, {}, guided).word("count", 1)
