"""Arguments and printing."""

__all__: list[str] = []

# Known without importing argparse, which would slow the window's start.
COMMAND_NAMES = {
    *("count", "encode", "decode", "text", "cost", "split"),
    *("vocab", "train", "tokenizers", "models", "lessons", "worksheet", "check"),
}
