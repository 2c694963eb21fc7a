"""Everything about the token or selection at the cursor."""

from PySide6.QtWidgets import QLayout

from tessera.indexing.positions import Position
from tessera.indexing.token_index import Span, TokenIndex
from tessera.language import tr, tr_plural
from tessera.tokenizing.id_lists import spaced_ids
from tessera.tokenizing.inspecting import explain_at, place_on_bytes, variants, word_at
from tessera.tokenizing.protocol import Piece, Tokenizer
from tessera.tokenizing.spelling import readable
from tessera.ui.panes.common.pane import Pane
from tessera.ui.panes.common.picture_button import PictureButton
from tessera.ui.panes.tokens.alignment import Alignment
from tessera.ui.panes.tokens.explanation_view import ExplanationView
from tessera.ui.panes.tokens.nearby_words import NearbyWords
from tessera.ui.panes.tokens.portrait import TokenPortrait
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.cards import card
from tessera.ui.widgets.chips import Chip, ChipView, token_chips
from tessera.ui.widgets.drawings import Picture
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import boxed, column, row, scrolling

_MOST_TOKENS = 24
_MOST_CHARACTERS = 160
# How much of the text on each side is taken to hold the word.
_CONTEXT = 150


class Inspector(Pane):
    """With `steps_only`, for a lesson, it shows just how the word was encoded."""

    def __init__(self, workspace: Workspace, *, steps_only: bool = False) -> None:
        super().__init__(workspace, workspace.tokens_changed, workspace.selection_changed)
        # The ID behind each of the variants' chips. A chip that names a variant has none.
        self._variant_ids: list[int | None] = []
        self._steps_only = steps_only
        self.portrait = TokenPortrait(workspace.theme)
        self.title = label(look="large")
        self.facts = label(look="muted", wrap=True)
        self.alignment = Alignment(workspace.theme)
        self.explanation = ExplanationView(workspace.theme, shows_pieces=steps_only)
        self.variants = ChipView(workspace.theme, tr("Variants"), rows=0)
        self.nearby = NearbyWords(workspace)
        self._lay_out()
        self.variants.activated.connect(self._show_variant)

    def _lay_out(self) -> None:
        self.steps_picture = PictureButton(self.workspace, tr("Picture of the steps"), self._picture_of_steps)
        self.bytes_picture = PictureButton(self.workspace, tr("Picture of the bytes"), self._picture_of_bytes)
        words = column(None, self.title, self.facts, None, spacing=0)
        self._opening = boxed(row(self.portrait, (words, 1), spacing=14))
        steps = card(
            _heading(tr("How the word was encoded"), self.steps_picture), self.explanation, spacing=0
        )
        in_bytes = card(_heading(tr("Characters, bytes and tokens"), self.bytes_picture), self.alignment)
        self._variant_box = card(label(tr("The same word, written differently"), "strong"), self.variants)
        self._nearby_box = card(label(tr("Words to try, from your text"), "strong"), self.nearby)
        self._details = boxed(column(steps, in_bytes, self._variant_box, self._nearby_box))
        in_bytes.setHidden(self._steps_only)
        content = column(self._opening, self._details, None, margin=0 if self._steps_only else 10, spacing=10)
        self.setLayout(column(scrolling(content)))

    def refresh(self) -> None:
        index = self.workspace.document.counted
        places = self.workspace.document.current_tokens()
        if index is None or not places:
            self._show_nothing()
            return
        self._opening.setHidden(self._steps_only)
        self._details.show()
        shown = places[:_MOST_TOKENS]
        chosen = index.numbered(shown.start, shown.stop)
        first_piece = index.tokenizer.piece(int(chosen.ids[0]))
        if len(places) == 1 and first_piece:
            self._describe_one(index.tokenizer, first_piece)
        else:
            self._describe_several(chosen.ids.tolist(), len(places))
        self._show_alignment(index.tokenizer, index.with_whole_characters(chosen))
        self._show_word(index, chosen.start, first_piece)
        self._offer_words(index, places.start)

    def _offer_words(self, index: TokenIndex, place: int) -> None:
        """Where the cursor is on no word, there is little to see, and room to say where there is more."""
        wanted = self._variant_box.isHidden() and not self._steps_only
        if wanted:
            self.nearby.offer(index, place)
        self._nearby_box.setVisible(wanted and bool(self.nearby.chips))

    def _show_nothing(self) -> None:
        self._details.hide()
        self.portrait.show_chip(Chip("?", look="faded"))
        self.portrait.show()
        self.title.setText(tr("No token here"))
        self.facts.setText(tr("Click a word in the text to look inside it."))
        self._opening.show()

    def _describe_one(self, tokenizer: Tokenizer, piece: Piece) -> None:
        [chip] = token_chips(tokenizer, [piece.id])
        self.portrait.show_chip(chip)
        self.portrait.show()
        self.title.setText(tr("ID {id}").format(id=piece.id))
        if piece.id == tokenizer.unknown_id:
            facts = tr("It stands for anything that {tokenizer} does not list.")
        else:
            facts = tr("One of the {size:,} tokens of {tokenizer}.")
        self.facts.setText(facts.format(size=tokenizer.size, tokenizer=tokenizer.name))

    def _describe_several(self, first_ids: list[int], count: int) -> None:
        self.portrait.hide()
        self.title.setText(tr_plural("{count:,} token", "{count:,} tokens", count).format(count=count))
        ids = spaced_ids(first_ids)
        if count > len(first_ids):
            ids += " …"
        self.facts.setText(tr("IDs {ids}").format(ids=ids))

    def _picture_of_steps(self) -> Picture | None:
        tokenizer = self.workspace.tokenizer
        return self.explanation.picture(tokenizer) if tokenizer else None

    def _picture_of_bytes(self) -> Picture | None:
        return self.alignment.picture(self.workspace.tokenizer_name)

    def _show_alignment(self, tokenizer: Tokenizer, span: Span) -> None:
        document = self.workspace.document
        origin = span.start
        span = span.ending_by(Position(origin + _MOST_CHARACTERS))
        text = document.text(origin, span.end) if len(span.ids) else ""

        def characters_to(position: Position) -> int:
            return len(document.text(origin, position))

        ranges = [(characters_to(start), characters_to(end)) for start, end in span.ranges()]
        self.alignment.show_text(text, place_on_bytes(tokenizer, text, span.ids.tolist(), ranges))

    def _show_word(self, index: TokenIndex, position: Position, piece: Piece | None) -> None:
        """Show the steps and the variants of the word that has this piece at this position."""
        document = self.workspace.document
        tokenizer = index.tokenizer
        start, end = index.surroundings(position, _CONTEXT)
        before = document.text(start, position)
        text = before + document.text(position, end)
        if piece and piece.special and piece.id != tokenizer.unknown_id:
            explanation = None
            otherwise = tr("This is a special token. It is recognised whole, not built from parts.")
        elif tokenizer.algorithm.has_steps:
            explanation = explain_at(tokenizer, text, len(before), continues=start > 0)
            otherwise = tr("This word is too long to draw.")
        else:
            explanation = None
            otherwise = tr("This tokenizer has no steps: each token is simply looked up.")
        self.explanation.explain(explanation, otherwise)
        self._list_variants(tokenizer, word_at(text, len(before)))

    def _list_variants(self, tokenizer: Tokenizer, word: str) -> None:
        self._variant_box.setVisible(bool(word))
        self._variant_ids = []
        chips = []
        if word:
            for variant in variants(tokenizer, word):
                chips.append(Chip(readable(variant.text.encode()), look="note", starts_group=True))
                chips += token_chips(tokenizer, variant.ids)
                self._variant_ids += [None, *variant.ids]
        self.variants.set_chips(chips)

    def _show_variant(self, number: int) -> None:
        token_id = self._variant_ids[number]
        if token_id is not None:
            self.workspace.token_requested.emit(token_id)


def _heading(title: str, button: PictureButton) -> QLayout:
    return row((label(title, "strong", wrap=True), 1), button)
