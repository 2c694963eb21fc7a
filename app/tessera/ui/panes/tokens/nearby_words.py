"""Words near the cursor that are worth a look, for when it is on none."""

from tessera.indexing.token_index import TokenIndex
from tessera.language import tr
from tessera.tokenizing.inspecting import most_divided_words
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.chips import ChipView, token_chips

_TOKENS_SEARCHED = 500
_WORDS_OFFERED = 8


class NearbyWords(ChipView):
    """A click on one, or Enter, selects that token in the text."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.theme, tr("Words to try"), rows=0)
        self._workspace = workspace
        # The place in the text of each chip's token.
        self._places: list[int] = []
        self.activated.connect(self._select)

    def offer(self, index: TokenIndex, around: int) -> None:
        first = max(0, min(around, index.total - _TOKENS_SEARCHED))
        ids = index.numbered(first, first + _TOKENS_SEARCHED).ids.tolist()
        chips = []
        self._places = []
        for word in most_divided_words(index.tokenizer, ids, _WORDS_OFFERED):
            own = token_chips(index.tokenizer, ids[word.start : word.stop])
            chips += [chip._replace(caption="", starts_group=place == 0) for place, chip in enumerate(own)]
            self._places += [first + place for place in word]
        self.set_chips(chips)

    def _select(self, number: int) -> None:
        place = self._places[number]
        self._workspace.document.select_tokens(range(place, place + 1))
