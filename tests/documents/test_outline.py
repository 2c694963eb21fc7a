from tessera.documents.outline import outline


def test_outline():
    text = (
        "Title\n\n# Part\n\nChapter 12\n\nChapter one was dull, she said.\n\n* * *\n\nLater "
        "on\n\n```\n# code\n```\n\nEnd\n===\n"
    )
    assert [(s.title[:8], s.level) for s in outline(text)] == [
        ("", 6),
        ("Part", 1),
        ("Chapter ", 2),
        ("Later on", 9),
        ("End", 1),
    ]
