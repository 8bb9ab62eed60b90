"""A class's code, which lets a student in, and the secrets by which pages are known again."""

import hashlib
import re
import secrets

#: No two of these look alike on a projector. Ten of them make 6 × 10¹⁴ codes.
LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 10


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH))


def new_key() -> str:
    return secrets.token_urlsafe(24)


def is_code(text: str) -> bool:
    return re.fullmatch(f"[{LETTERS}]{{{LENGTH}}}", text) is not None


def digest(secret: str) -> str:
    """What is stored in a secret's place."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
