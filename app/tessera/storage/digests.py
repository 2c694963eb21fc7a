"""SHA-256 in hexadecimal. hashlib loads OpenSSL, which the window's first paint need not wait for."""

from pathlib import Path


def digest(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()


def file_digest(path: Path) -> str:
    import hashlib

    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
