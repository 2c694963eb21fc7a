from tessera.tokenizing.spelling import readable


def test_readable_spelling():
    assert readable(" Zoë".encode()) == "·Zoë"
    assert readable(b" \xf0\x9f") == "·‹F0 9F›"
    assert readable(b"\x92a\xe2\x80\n") == "‹92›a‹E2 80›↵"
    assert readable(b"\n") != readable(b"\\n")
