"""Blocks in reading order, with page breaks, rules and tables."""

from collections.abc import Callable
from itertools import pairwise

from tessera.documents.importers.blocks import Block, Role, scene_break

# A cell of several paragraphs and more characters than this lays out a page, and is no part of a table.
_LONGEST_CELL = 400
_DEEPEST_TABLE = 8


class Flow:
    """A table's row becomes one line, with a tab between its cells."""

    def __init__(self, count: Callable[[int], None]) -> None:
        """`count` is told the length of each block."""
        self.blocks: list[Block] = []
        self._count = count
        self._at_top_of_page = False
        # The scene break for a line under the last paragraph.
        self._line_below: Block | None = None
        # For each open row, the places in `blocks` at which its cells start.
        self._rows: list[list[int]] = []

    def add(self, block: Block) -> None:
        if not (block.text.strip() or block.asides):
            self._at_top_of_page |= block.look.new_page
            return
        if self._at_top_of_page:
            block.look = block.look._replace(new_page=True)
            self._at_top_of_page = False
        self._count(len(block.text))
        self.blocks.append(block)

    def add_paragraph(self, block: Block, *, has_line_below: bool) -> None:
        """A word processor turns a typed --- into a line under the paragraph before it."""
        is_blank = not block.text.strip()
        # Neighbours that both have the line share one, under the last of them.
        if has_line_below and self.blocks and self.blocks[-1] is self._line_below and not self._rows:
            self.blocks.pop()
        self._line_below = None
        is_rule = block.role is Role.SCENE_BREAK and is_blank
        if block.role is Role.SCENE_BREAK:
            block.role = Role.BODY
        self.add(block)
        is_prose = block.role is Role.BODY and not (block.look.bold or block.look.centred)
        if is_rule:
            self.break_scene()
        elif has_line_below and (is_blank or is_prose):
            self._line_below = self.break_scene()

    def break_scene(self) -> Block | None:
        """Gives the new block. There is none in a table, or straight after another break."""
        if self._rows or (self.blocks and self.blocks[-1].role is Role.SCENE_BREAK):
            return None
        block = scene_break()
        self.blocks.append(block)
        return block

    def break_page(self) -> None:
        self._at_top_of_page = True

    def stay_on_page(self) -> None:
        """Take back a page break."""
        self._at_top_of_page = False

    def break_page_before(self, place: int) -> None:
        """For a break that is known only later. `place` is a place in `blocks`."""
        if place < len(self.blocks):
            block = self.blocks[place]
            block.look = block.look._replace(new_page=True)

    def open_row(self) -> None:
        self._rows.append([])

    def open_cell(self) -> None:
        if self._rows:
            self._rows[-1].append(len(self.blocks))

    def close_row(self) -> None:
        starts = self._rows.pop() if self._rows else []
        if not starts or len(self._rows) >= _DEEPEST_TABLE:
            return
        blocks = self.blocks[starts[0] :]
        cells = [self.blocks[start:stop] for start, stop in pairwise([*starts, len(self.blocks)])]
        if not blocks or any(map(_lays_out_page, cells)):
            return
        text = "\t".join(" ".join(block.text.strip() for block in cell) for cell in cells)
        asides = tuple(aside for block in blocks for aside in block.asides)
        # A title in a box of its own is still a title.
        row = blocks[0] if len(cells) == len(blocks) == 1 else Block("", Role.ASIDE)
        for block in blocks:
            block.text = ""  # whoever still holds one must not put its words anywhere else
        row.text = text.lstrip("\t")
        row.asides = asides
        self.blocks[starts[0] :] = [row]


def _lays_out_page(cell: list[Block]) -> bool:
    if any(block.role is Role.HEADING for block in cell):
        return True
    return len(cell) > 1 and sum(len(block.text) for block in cell) > _LONGEST_CELL
