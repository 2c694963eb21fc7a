"""PDFs with every line placed by hand. The type is Courier, so a line's width is known from its length."""

import textwrap
from dataclasses import dataclass, field

LEFT = 72
TOP = 700
SIZE = 10
PITCH = 12
# In characters, and in the size of the type.
COLUMNS = 60
LETTER = 0.6
WIDTH = COLUMNS * LETTER * SIZE
FIRST_SPARE_CODE = 128


@dataclass
class Page:
    """Each method gives the page back, so that calls can be chained."""

    # Where the next line goes.
    height: float = TOP
    texts: list = field(default_factory=list)
    drawing: str = ""

    def put(self, text, left, height, size=SIZE, bold=False):
        self.texts.append((text, left, height, size, bold))
        return self

    def lines(self, *lines, indent=0, size=SIZE, bold=False):
        for line in lines:
            self.put(line, LEFT + indent * LETTER * SIZE, self.height, size, bold)
            self.height -= PITCH * size / SIZE
        return self

    def paragraphs(self, *paragraphs):
        for paragraph in paragraphs:
            first, *others = textwrap.wrap(paragraph, COLUMNS, initial_indent="   ")
            self.lines(first.lstrip(), indent=3).lines(*others)
        return self

    def centred(self, text, size=SIZE, bold=False):
        indent = (COLUMNS - len(text) * size / SIZE) / 2
        return self.lines(text, indent=indent, size=size, bold=bold)

    def gap(self):
        self.height -= PITCH
        return self

    def title(self, *lines, size=16, bold=True):
        for line in lines:
            self.centred(line, size, bold)
        return self.gap()

    def row(self, *cells, bold=False):
        for column, cell in enumerate(cells):
            self.put(cell, LEFT + 120 * column, self.height, bold=bold)
        return self.gap()

    def raised(self, number):
        """At the end of the last line."""
        text, left, height, size, _ = self.texts[-1]
        return self.put(number, left + len(text) * LETTER * size, height + 4, size=6)

    def head(self, text, size=8):
        return self.put(text, LEFT + 100, TOP + 40, size)

    def foot(self, text, size=SIZE):
        return self.put(text, LEFT + WIDTH / 2, 40, size)

    def stroke(self, left, bottom, width, height):
        self.drawing += f"{left} {bottom} {width} {height} re f\n"
        return self

    def rule(self):
        return self.stroke(LEFT, self.height, WIDTH, 0.5).gap()


def pdf_of(*pages, bookmarks=()):
    """A bookmark is a title and the index of its page."""
    unusual = sorted({letter for page in pages for text, *_ in page.texts for letter in text if letter > "~"})
    codes = {ord(letter): FIRST_SPARE_CODE + place for place, letter in enumerate(unusual)}
    fonts = f"/Font<</Plain{_font('Courier', unusual)}/Bold{_font('Courier-Bold', unusual)}>>"
    page_ids = [4 + 2 * place for place in range(len(pages))]
    first_bookmark = 4 + 2 * len(pages)
    kids = " ".join(f"{number} 0 R" for number in page_ids)
    objects = [
        "<</Type/Catalog/Pages 2 0 R/Outlines 3 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 500 800]/Resources<<{fonts}>>>>",
        f"<</First {first_bookmark} 0 R>>" if bookmarks else "<<>>",
    ]
    for number, page in zip(page_ids, pages, strict=True):
        content = page.drawing + "".join(_shown(codes, *text) for text in page.texts)
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {number + 1} 0 R>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    for place, (title, page) in enumerate(bookmarks):
        following = f"/Next {first_bookmark + place + 1} 0 R" if place + 1 < len(bookmarks) else ""
        objects.append(f"<</Title({title})/Parent 3 0 R/Dest[{page_ids[page]} 0 R/Fit]{following}>>")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def _font(name, unusual):
    names = "".join(f"/uni{ord(letter):04X}" for letter in unusual)
    encoding = f"/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[{FIRST_SPARE_CODE}{names}]>>"
    widths = f"/FirstChar 0/LastChar 255/Widths[{'600 ' * 256}]"
    return f"<</Type/Font/Subtype/Type1/BaseFont/{name}{encoding}{widths}>>"


def _shown(codes, text, left, height, size, bold):
    font = "Bold" if bold else "Plain"
    return (
        f"BT /{font} {size} Tf {left} {height} Td <{text.translate(codes).encode('latin-1').hex()}> Tj ET\n"
    )
