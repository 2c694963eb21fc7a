"""Special tokens of the rank files, which do not list their own."""

END_OF_TEXT = "<|endoftext|>"


def _numbered(first: int, names: str) -> dict[str, int]:
    """Consecutive IDs for names written without their <| |>. A dash skips an ID."""
    return {f"<|{name}|>": first + place for place, name in enumerate(names.split()) if name != "-"}


GPT2 = {END_OF_TEXT: 50256}
CL100K = _numbered(100257, "endoftext fim_prefix fim_middle fim_suffix") | {"<|endofprompt|>": 100276}
O200K = {END_OF_TEXT: 199999, "<|endofprompt|>": 200018}
QWEN3 = _numbered(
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


def harmony() -> dict[str, int]:
    named = _numbered(
        199998, "startoftext endoftext - - return constrain - channel start end message - - - call"
    )
    reserved = (token_id for token_id in range(200000, 201088) if token_id not in named.values())
    return O200K | named | {f"<|reserved_{token_id}|>": token_id for token_id in reserved}
