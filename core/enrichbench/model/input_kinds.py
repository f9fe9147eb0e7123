"""What an analyst may have to start from."""

from typing import Literal, get_args

InputKind = Literal["matrix", "table", "list"]
INPUT_KINDS: tuple[InputKind, ...] = get_args(InputKind)
"""From the fullest to the poorest. Each can be made of the one before it."""
