"""Whether a full stop ends a sentence."""

import regex

# They stand before a name or a number, so they end no sentence.
_ABBREVIATIONS = """Mr Mrs Ms Mx Messrs Dr Prof St Mt Ft Rev Revd Fr Hon Capt Cpt Col Gen Lt Lieut Maj Sgt
    Cpl Pvt Adm Cmdr Gov Sen Rep Pres Supt Insp Det Mme Mlle MM Mgr Hr Frl Sr Sra Srta Dra Dña Sig Nr Vol
    Fig Ch vs cf viz ca pp bzw vgl"""
_ABBREVIATED = regex.compile(
    rf"(?<![\p{{L}}’'])(?:{'|'.join(_ABBREVIATIONS.split())}|(?!I\.)\p{{Lu}}|(?:\p{{L}}\.)+\p{{L}})\.\s+$",
    regex.REVERSE,
)
_GOES_ON = regex.compile(r"[ \t]*[\p{Ll}\d]")
_REACH = 20


def follows_abbreviation(text: str, place: int) -> bool:
    """Whether the white space that ends here comes after "Mrs.", an initial, or their like."""
    return bool(_ABBREVIATED.match(text[max(0, place - _REACH) : place]))


def starts_sentence(text: str, place: int) -> bool:
    """For a place after a full stop or its like. `"Why?" she asked` is one sentence."""
    return not follows_abbreviation(text, place) and not _GOES_ON.match(text, place)
