"""What a class votes on while the coming merge is hidden."""

from string import ascii_uppercase

from tessera.language import tr
from tessera.training.history import History
from tessera.ui.panes.training.step_chips import token_chip
from tessera.ui.panes.training.word_tiles import WordTiles
from tessera.ui.widgets.chips import Chip
from tessera.ui.widgets.theme import Theme


class Ballot(WordTiles):
    """The leading pairs without their counts, in alphabetical order, which does not tell the winner."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, tr("Pairs to vote for"))

    def offer(self, history: History, position: int) -> None:
        leaders = sorted(history.steps[position].leaders, key=history.shown_pair)
        choices = {
            number: [
                Chip(f"{letter})", look="note"),
                token_chip(history, pair.left),
                token_chip(history, pair.right),
            ]
            for number, (letter, pair) in enumerate(zip(ascii_uppercase, leaders, strict=False))
        }
        if len(choices) == 1:
            choices = {0: [Chip("?", look="note")]}  # a list of one would be the answer
        self.make_room_for(choices)
        self.show_words(choices)
