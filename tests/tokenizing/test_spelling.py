from tessera.tokenizing.spelling import readable


def test_readable_spelling():
    assert readable(" Zoë".encode()) == "·Zoë"
    assert readable(b" \xf0\x9f") == "·‹F0 9F›"
    assert readable(b"\x92a\xe2\x80\n") == "‹92›a‹E2 80›↵"
    assert readable(b"\n") != readable(b"\\n")


def test_a_stray_byte_does_not_swallow_the_next_character():
    assert readable(b"\x92" + "‹".encode()) == "‹92›‹"
    assert readable(b"\x92\0") == "‹92›‹U+0000›"
