"""Special tokens of the rank files, which do not list their own."""

from enum import Enum, auto

_END_OF_TEXT = "<|endoftext|>"
_END_OF_PROMPT = "<|endofprompt|>"


class Family(Enum):
    """Models that share their special tokens."""

    GPT2 = auto()
    CL100K = auto()
    O200K = auto()
    HARMONY = auto()
    QWEN = auto()
    LLAMA3 = auto()
    LLAMA4 = auto()


def of_family(family: Family) -> dict[str, int]:
    match family:
        case Family.GPT2:
            return {_END_OF_TEXT: 50256}
        case Family.CL100K:
            return _numbered(100257, "endoftext fim_prefix fim_middle fim_suffix") | {_END_OF_PROMPT: 100276}
        case Family.O200K:
            return {_END_OF_TEXT: 199999, _END_OF_PROMPT: 200018}
        case Family.HARMONY:
            return _harmony()
        case Family.QWEN:
            return _qwen3()
        case Family.LLAMA3:
            return _llama3()
        case Family.LLAMA4:
            return _llama4()


def _numbered(first: int, names: str) -> dict[str, int]:
    """Consecutive IDs for names written without their <| |>. A dash skips an ID."""
    return {f"<|{name}|>": first + place for place, name in enumerate(names.split()) if name != "-"}


def _reserved(numbers: range, prefix: str = "") -> str:
    return " ".join(f"{prefix}reserved_special_token_{number}" for number in numbers)


def _harmony() -> dict[str, int]:
    named = _numbered(
        199998, "startoftext endoftext - - return constrain - channel start end message - - - call"
    )
    unnamed = (token_id for token_id in range(200000, 201088) if token_id not in named.values())
    reserved = {f"<|reserved_{token_id}|>": token_id for token_id in unnamed}
    return of_family(Family.O200K) | named | reserved


def _qwen3() -> dict[str, int]:
    names = """endoftext im_start im_end object_ref_start object_ref_end box_start box_end quad_start quad_end
        vision_start vision_end vision_pad image_pad video_pad - - fim_prefix fim_middle fim_suffix fim_pad
        repo_name file_sep"""
    tags = {
        "<tool_call>": 151657,
        "</tool_call>": 151658,
        "<tool_response>": 151665,
        "</tool_response>": 151666,
        "<think>": 151667,
        "</think>": 151668,
    }
    return _numbered(151643, names) | tags


def _llama3() -> dict[str, int]:
    names = [
        "begin_of_text end_of_text",
        _reserved(range(2)),
        "finetune_right_pad_id step_id start_header_id end_header_id eom_id eot_id python_tag image",
        _reserved(range(2, 246)),
    ]
    return _numbered(128000, " ".join(names))


def _llama4() -> dict[str, int]:
    names = [
        "begin_of_text end_of_text fim_prefix fim_middle fim_suffix header_start header_end eom eot step",
        _reserved(range(6), "text_post_train_"),
        "python_start python_end finetune_right_pad",
        _reserved(range(8, 69), "text_post_train_"),
        "image_start image_end",
        _reserved(range(2), "vision_"),
        "tile_x_separator tile_y_separator",
        _reserved(range(2, 6), "vision_"),
        "image",
        _reserved(range(6, 7), "vision_"),
        "patch",
        _reserved(range(7, 1048), "vision_"),
        _reserved(range(8), "reasoning_"),
        "reasoning_thinking_start reasoning_thinking_end",
        _reserved(range(904)),
    ]
    return _numbered(200000, " ".join(names))
