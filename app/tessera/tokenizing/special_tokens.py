"""Special tokens of the rank files, which do not list their own."""

from functools import partial

_END_OF_TEXT = "<|endoftext|>"


def _numbered(first: int, names: str) -> dict[str, int]:
    """Consecutive IDs for names written without their <| |>. A dash skips an ID."""
    return {f"<|{name}|>": first + place for place, name in enumerate(names.split()) if name != "-"}


_GPT2 = {_END_OF_TEXT: 50256}
_CL100K = _numbered(100257, "endoftext fim_prefix fim_middle fim_suffix") | {"<|endofprompt|>": 100276}
_O200K = {_END_OF_TEXT: 199999, "<|endofprompt|>": 200018}
_QWEN3 = _numbered(
    151643,
    """endoftext im_start im_end object_ref_start object_ref_end box_start box_end quad_start quad_end
    vision_start vision_end vision_pad image_pad video_pad - - fim_prefix fim_middle fim_suffix fim_pad
    repo_name file_sep""",
) | {
    "<tool_call>": 151657,
    "</tool_call>": 151658,
    "<tool_response>": 151665,
    "</tool_response>": 151666,
    "<think>": 151667,
    "</think>": 151668,
}


def _harmony() -> dict[str, int]:
    named = _numbered(
        199998, "startoftext endoftext - - return constrain - channel start end message - - - call"
    )
    reserved = (token_id for token_id in range(200000, 201088) if token_id not in named.values())
    return _O200K | named | {f"<|reserved_{token_id}|>": token_id for token_id in reserved}


def _reserved(kind: str, numbers: range) -> str:
    return "".join(f" {kind}reserved_special_token_{number} " for number in numbers)


def _llama3() -> dict[str, int]:
    named = "finetune_right_pad_id step_id start_header_id end_header_id eom_id eot_id python_tag image"
    return _numbered(
        128000, "begin_of_text end_of_text" + _reserved("", range(2)) + named + _reserved("", range(2, 246))
    )


def _llama4() -> dict[str, int]:
    text, vision = partial(_reserved, "text_post_train_"), partial(_reserved, "vision_")
    return _numbered(
        200000,
        "begin_of_text end_of_text fim_prefix fim_middle fim_suffix header_start header_end eom eot step"
        f"{text(range(6))}python_start python_end finetune_right_pad{text(range(8, 69))}"
        f"image_start image_end{vision(range(2))}tile_x_separator tile_y_separator{vision(range(2, 6))}"
        f"image{vision(range(6, 7))}patch{vision(range(7, 1048))}{_reserved('reasoning_', range(8))}"
        f"reasoning_thinking_start reasoning_thinking_end{_reserved('', range(904))}",
    )


def of_family(family: str) -> dict[str, int]:
    long_lists = {"harmony": _harmony, "llama3": _llama3, "llama4": _llama4}
    if family in long_lists:
        return long_lists[family]()
    return {"gpt2": _GPT2, "cl100k": _CL100K, "o200k": _O200K, "qwen": _QWEN3}.get(family, {})
