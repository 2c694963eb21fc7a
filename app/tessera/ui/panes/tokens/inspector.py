"""Everything about the token or selection at the cursor."""

from tessera.indexing.positions import Position
from tessera.indexing.token_index import Span, TokenIndex
from tessera.language import tr, tr_plural
from tessera.tokenizing.id_lists import spaced_ids
from tessera.tokenizing.inspecting import explain_at, place_on_bytes, variants, word_at
from tessera.tokenizing.protocol import Piece, Tokenizer
from tessera.tokenizing.spelling import hex_bytes, piece_text, readable
from tessera.ui.panes.common.pane import Pane
from tessera.ui.panes.tokens.alignment import Alignment
from tessera.ui.panes.tokens.explanation_view import ExplanationView
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.chips import Chip, ChipView, token_chips
from tessera.ui.widgets.labels import label
from tessera.ui.widgets.layouts import boxed, column, scrolling

_MOST_TOKENS = 24
_MOST_CHARACTERS = 160
_MOST_BYTES = 40
_LONGEST_TITLE = 28
# How much of the text on each side is taken to hold the word.
_CONTEXT = 150


class Inspector(Pane):
    """With `steps_only`, for a lesson, it shows just how the word was encoded."""

    def __init__(self, workspace: Workspace, *, steps_only: bool = False) -> None:
        super().__init__(workspace, workspace.tokens_changed, workspace.selection_changed)
        # The ID behind each of the variants' chips. A chip that names a variant has none.
        self._variant_ids: list[int | None] = []
        self.title = label(look="large", wrap=True)
        self.facts = label(look="muted", wrap=True)
        self.alignment = Alignment(workspace.theme)
        self.explanation = ExplanationView(workspace.theme)
        self.variants = ChipView(workspace.theme, tr("Variants"), rows=0)
        self._lay_out()
        for widget in (self.title, self.facts, self.alignment):
            widget.setHidden(steps_only)
        self.variants.picked.connect(self._show_variant)

    def _lay_out(self) -> None:
        variants_heading = label(tr("The same word, written differently"), "strong")
        self._variant_box = boxed(column(variants_heading, self.variants))
        steps_heading = label(tr("How the word was encoded"), "strong")
        steps = boxed(column(steps_heading, self.explanation, self._variant_box))
        self._details = boxed(column(self.alignment, steps))
        content = column(self.title, self.facts, self._details, None, margin=12)
        self.setLayout(column(scrolling(content)))

    def refresh(self) -> None:
        index = self.workspace.document.counted
        places = self.workspace.document.current_tokens()
        if index is None or not places:
            self._details.hide()
            self.title.setText(tr("No token here"))
            self.facts.setText(tr("Click a word in the text to look inside it."))
            return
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

    def _describe_one(self, tokenizer: Tokenizer, piece: Piece) -> None:
        self.title.setText(piece_text(piece)[:_LONGEST_TITLE])
        data = hex_bytes(piece.data[:_MOST_BYTES])
        if len(piece.data) > _MOST_BYTES:
            data += "…"
        if piece.id == tokenizer.unknown_id:
            facts = tr("ID {id} in {tokenizer}  ·  stands for anything that is not in the vocabulary")
        else:
            facts = tr("ID {id} in {tokenizer}  ·  bytes {bytes}")
        self.facts.setText(facts.format(id=piece.id, tokenizer=tokenizer.name, bytes=data))

    def _describe_several(self, first_ids: list[int], count: int) -> None:
        self.title.setText(tr_plural("{count:,} token", "{count:,} tokens", count).format(count=count))
        ids = spaced_ids(first_ids)
        if count > len(first_ids):
            ids += " …"
        self.facts.setText(tr("IDs {ids}").format(ids=ids))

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
        if token_id is not None and self.variants.underMouse():
            self.workspace.token_requested.emit(token_id)
