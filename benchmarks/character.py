"""How varied and how short the banker is over whole games: `make bench`. Exits 1 if a target is missed.

`python -m benchmarks.character "classic, guided" ru-RU [brief]` prints one of the games, to be read through.
"""

import re
import sys
from collections import Counter
from functools import cache
from itertools import product
from statistics import fmean

from msgspec.structs import replace

from benchmarks.whole_games import Family, Transcript
from skill.banker.requests import Setup
from skill.editions.catalogue import load_edition
from skill.language.pack import DEFAULT_LANGUAGE, language_codes, load_language
from skill.language.replies.wording import Wording

COMMONEST = 6
MOST_SHARE = 0.25
MOST_WORDS_A_TURN, MOST_WHEN_BRIEF, MOST_IN_JUNIOR = 33, 15, 25
SEEDS = (1, 2, 3)


def game(box: str, players: int, *, guided: bool = False, computers: int = 0) -> Setup:
    tokens = load_edition(box).tokens[:players]
    return Setup(box, players=tokens, guided=guided, computers=tokens[players - computers :])


GAMES = {
    "classic": game("classic", 4),
    "classic, guided": game("classic", 4, guided=True),
    "Voice Banking": game("voice-banking", 3),
    "Voice Banking, guided": game("voice-banking", 3, guided=True),
    "Junior 2013": game("junior-2013", 3),
    "Junior 2013, with a computer": game("junior-2013", 2, guided=True, computers=1),
    "Junior 1990, with a computer": game("junior-1990", 2, guided=True, computers=1),
}


def played(setup: Setup, language: str) -> list[Transcript]:
    return [Family(replace(setup, language=language, seed=seed)).play() for seed in SEEDS]


def words_in(text: str) -> list[str]:
    return [word for word in text.split() if any(map(str.isalnum, word))]


@cache
def names_and_numbers(box: str, code: str) -> re.Pattern[str]:
    """Each name in every form that the language gives it, each number with its currency, and lists of them."""
    language, edition = load_language(code), load_edition(box)
    wording = Wording(language, edition, {})
    cases = ("", "gent", "datv", "accs", "ablt", "loct") if language.style.morphology else ("",)
    names = {wording.word("player", token, case) for token in edition.tokens for case in cases}
    places = (*cases, "at", "to") if cases[1:] else cases
    names |= {wording.word("space", space.id, case) for space in edition.spaces for case in places}
    colours = (language.names.colours[colour].name for colour in edition.colours)
    currency = wording.replies["format.currency"][:-1]
    number = r"[$£]?\d+(,\d{3})*" + (rf"( {currency}\w*)?" if currency else "")
    one = "|".join([*map(re.escape, sorted(names, key=len, reverse=True)), *(rf"{c[:-2]}\w+" for c in colours), number])
    return re.compile(rf"(?<!\w)({one})((, |,? and | и )({one}))*(?!\w)", re.IGNORECASE)


def share_of_commonest(game: Transcript, masked: re.Pattern[str]) -> float:
    sentences = Counter(each for reply in game.replies for each in re.split(r"(?<=[.!?]) ", masked.sub("_", reply)))
    return sum(count for _, count in sentences.most_common(COMMONEST)) / sentences.total()


def words_a_turn(games: list[Transcript]) -> float:
    return sum(len(words_in(reply)) for game in games for reply in game.replies) / sum(game.turns for game in games)


def main() -> bool:
    print(f"Whole games, {len(SEEDS)} of each. The share is that of the {COMMONEST} commonest sentences, at its worst:")
    is_met = True
    for (name, setup), language in product(GAMES.items(), language_codes()):
        games, masked = played(setup, language), names_and_numbers(setup.edition, language)
        share = max(share_of_commonest(game, masked) for game in games)
        figures = [(share < MOST_SHARE, f"share {share:.0%} (target under {MOST_SHARE:.0%})")]
        if setup.edition.startswith("junior"):
            words = fmean(len(words_in(reply)) for game in games for reply in game.replies)
            figures.append((words <= MOST_IN_JUNIOR, f"{words:.1f} words a reply ({MOST_IN_JUNIOR})"))
        if setup.guided:
            words, brief = words_a_turn(games), words_a_turn(played(replace(setup, brief=True), language))
            figures.append((words <= MOST_WORDS_A_TURN, f"{words:.1f} words a turn ({MOST_WORDS_A_TURN})"))
            figures.append((brief <= MOST_WHEN_BRIEF, f"{brief:.1f} when brief ({MOST_WHEN_BRIEF})"))
        print(f"  {name}, {language}: {', '.join(text if met else f'MISSED {text}' for met, text in figures)}")
        is_met &= all(met for met, _ in figures)
    return is_met


def show(name: str, language: str = DEFAULT_LANGUAGE, style: str = "") -> None:
    setup = replace(GAMES[name], language=language, seed=SEEDS[0], brief=style == "brief")
    print(*Family(setup).play().replies, sep="\n")


if __name__ == "__main__":
    if sys.argv[1:]:
        show(*sys.argv[1:])
    elif not main():
        sys.exit(1)
