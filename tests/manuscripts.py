"""A book-length .docx."""

from html import escape

from tessera.selfcheck.specimens import docx


def book_docx(text, words=120_000):
    paragraphs = []
    for line in filter(str.strip, text.split("\n")):
        style = '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>' * line.startswith("CHAPTER")
        runs = "".join(
            f'<w:r><w:t xml:space="preserve">{escape(line[at : at + 200])}</w:t></w:r>'
            for at in range(0, len(line), 200)
        )
        paragraphs.append(f"<w:p>{style}{runs}</w:p>")
        if (words := words - len(line.split())) <= 0:
            break
    return docx("".join(paragraphs))
