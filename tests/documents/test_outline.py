from tessera.documents.manuscript import Manuscript
from tessera.documents.outline import outline


def test_outline():
    text = (
        "Title\n\n# Part\n\nChapter 12\n\nChapter one was dull, she said.\n\n* * *\n\nLater "
        "on\n\n```\n# code\n```\n\nEnd\n===\n"
    )
    titles = [section.title for section in outline(Manuscript(text))]
    assert "Chapter one was dull, she said." not in titles and "code" not in titles and "End" in titles
