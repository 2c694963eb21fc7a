"""Everything about the token or selection at the cursor."""

import re

from tessera.indexing.positions import Position
from tessera.indexing.token_index import Span, TokenIndex
from tessera.language import tr
from tessera.tokenizing.inspecting import explain_at, place_on_bytes, variants
from tessera.tokenizing.spelling import hex_bytes, piece_text, readable
from tessera.ui.panes.common.pane import Pane, scrolling
from tessera.ui.panes.tokens.alignment import Alignment
from tessera.ui.panes.tokens.explanation_view import ExplanationView
from tessera.ui.state.workspace import Workspace
from tessera.ui.widgets.basics import boxed, column, label
from tessera.ui.widgets.chips import Chip, ChipView, token_chips

_MOST_TOKENS, _MOST_CHARACTERS, _CONTEXT = 24, 160, 150


class Inspector(Pane):
    def __init__(self, workspace: Workspace, *, steps_only: bool = False) -> None:
        super().__init__(workspace, workspace.tokens_changed, workspace.selection_changed)
        self.title, self.facts = label(look="large", wrap=True), label(look="muted", wrap=True)
        self.alignment = Alignment(workspace.theme)
        self.explanation = ExplanationView(workspace.theme)
        self.variants = ChipView(workspace.theme, tr("Variants"), rows=0)
        self._variant_ids: list[int | None] = []
        self._variant_box = boxed(
            column(label(tr("The same word, written differently"), "strong"), self.variants)
        )
        how = boxed(
            column(label(tr("How the word was encoded"), "strong"), self.explanation, self._variant_box)
        )
        self._details = boxed(column(self.alignment, how))
        self.setLayout(column(scrolling(column(self.title, self.facts, self._details, None, margin=12))))
        for widget in (self.title, self.facts, self.alignment):
            widget.setHidden(steps_only)
        self.variants.picked.connect(self._show_variant)

    def refresh(self) -> None:
        document = self.workspace.document
        index, places = document.counted, document.current_tokens()
        self._details.setVisible(bool(index and places))
        if not (index and places):
            self.title.setText(tr("No token here"))
            self.facts.setText(tr("Click a word in the text to look inside it."))
            return
        chosen = index.numbered(places.start, min(places.stop, places.start + _MOST_TOKENS))
        self._show_facts(index, chosen, len(places))
        # Take in the tokens that share a character with these, so that every byte has its token.
        span = chosen
        for _ in range(4):
            span = index.between(span.start, span.end)
        self._show_alignment(index, span)
        self._show_word(index, chosen)

    def _show_facts(self, index: TokenIndex, chosen: Span, count: int) -> None:
        piece = index.tokenizer.piece(int(chosen.ids[0]))
        if count == 1 and piece:
            self.title.setText(piece_text(piece)[:28])
            text = tr("ID {0} in {1}  ·  bytes {2}")
            if piece.id == index.tokenizer.unknown_id:
                text = tr("ID {0} in {1}  ·  stands for anything that is not in the vocabulary")
            self.facts.setText(
                text.format(
                    piece.id, index.tokenizer.name, hex_bytes(piece.data[:40]) + "…" * (len(piece.data) > 40)
                )
            )
        else:
            self.title.setText(tr("{0:,} tokens").format(count))
            self.facts.setText(
                tr("IDs {0}").format(" ".join(map(str, chosen.ids.tolist())) + " …" * (count > _MOST_TOKENS))
            )

    def _show_alignment(self, index: TokenIndex, span: Span) -> None:
        document = self.workspace.document
        in_reach = int(span.ends.searchsorted(span.start + _MOST_CHARACTERS, "right"))
        ids = span.ids[:in_reach].tolist()
        starts = span.starts[:in_reach].tolist()
        ends = span.ends[:in_reach].tolist()
        text = document.text(span.start, ends[-1]) if ends else ""
        ranges = [
            (len(document.text(span.start, start)), len(document.text(span.start, end)))
            for start, end in zip(starts, ends, strict=True)
        ]
        pieces = [piece for piece in map(index.tokenizer.piece, ids) if piece]
        self.alignment.show_text(text, place_on_bytes(text, pieces, ranges))

    def _show_word(self, index: TokenIndex, chosen: Span) -> None:
        document = self.workspace.document
        tokenizer = index.tokenizer
        start = chosen.start
        around = index.between(Position(max(0, start - _CONTEXT)), Position(start + _CONTEXT))
        first = max(around.start, Position(start - 2 * _CONTEXT))
        last = min(around.end, Position(start + 2 * _CONTEXT))
        before = document.text(first, start)
        after = document.text(start, last)
        piece = tokenizer.piece(int(chosen.ids[0]))
        if piece and piece.special and piece.id != tokenizer.unknown_id:
            self.explanation.explain(
                None, tr("This is a special token. It is recognised whole, not built from parts.")
            )
        else:
            simple = tokenizer.algorithm not in ("BPE", "WordPiece", "Unigram")
            otherwise = (
                tr("This tokenizer has no steps: each token is simply looked up.")
                if simple
                else tr("This word is too long to draw.")
            )
            self.explanation.explain(
                explain_at(tokenizer, before + after, len(before), continues=first > 0), otherwise
            )
        inside = len(before) + len(after) - len(after.lstrip(" "))
        word = next(
            (m[0] for m in re.finditer(r"[^\W\d_]{1,40}", before + after) if m.start() <= inside < m.end()),
            "",
        )
        self._variant_box.setVisible(bool(word))
        chips, self._variant_ids = [], []
        for text, ids in variants(tokenizer, word) if word else ():
            chips += [
                Chip(readable(text.encode()), look="note", starts_group=True),
                *token_chips(tokenizer, ids),
            ]
            self._variant_ids += [None, *ids]
        self.variants.set_chips(chips)

    def _show_variant(self, number: int) -> None:
        if (token_id := self._variant_ids[number]) is not None and self.variants.underMouse():
            self.workspace.token_requested.emit(token_id)
