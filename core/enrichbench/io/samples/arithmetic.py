"""Contrasts in limma's arithmetic, such as `(A + B)/2 - C`. The text is parsed, and never run."""

import ast
import re
from collections import defaultdict
from collections.abc import Mapping

Weights = dict[str, float]


def level_weights(text: str, levels: Mapping[str, str]) -> Weights | None:
    """The weight of each level in a sum of their multiples, or None if `text` is no such sum.

    `levels` has each level under every way of writing it. A level that is a number is told from a
    coefficient by its place.
    """
    words = [x for x in levels if x in text and re.search(r"[^\W\d]", x)]
    names = {f"_{i}": word for i, word in enumerate(sorted(words, key=len, reverse=True))}
    if names:
        # Levels need not be identifiers, so each is replaced by one.
        codes = {word: name for name, word in names.items()}
        pattern = rf"(?<![\w.])`?({'|'.join(map(re.escape, codes))})`?(?![\w.])"
        text = re.sub(pattern, lambda found: codes[found[1]], text)
    if not re.fullmatch(r"[-+*/()\s\d._]+", text):
        return None
    named = {**levels, **{name: levels[word] for name, word in names.items()}}
    try:
        weights = _weights(ast.parse(text.strip(), mode="eval").body, named)
    except (SyntaxError, ValueError, KeyError, ArithmeticError, RecursionError):
        return None
    return {level: weight for level, weight in weights.items() if abs(weight) > 1e-12}


def _weights(node: ast.expr, levels: Mapping[str, str]) -> Weights:
    match node:
        case ast.Name(name) | ast.Constant(name):
            return {levels[str(name)]: 1.0}
        case ast.UnaryOp(sign, operand):
            return _times(-1 if isinstance(sign, ast.USub) else 1, _weights(operand, levels))
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            total = defaultdict(float, _weights(left, levels))
            for level, weight in _weights(right, levels).items():
                total[level] += weight if isinstance(sign, ast.Add) else -weight
            return total
        case ast.BinOp(left, ast.Div(), right):
            return _times(1 / _number(right), _weights(left, levels))
        case ast.BinOp(left, ast.Mult(), right):
            try:
                return _times(_number(left), _weights(right, levels))
            except (ValueError, KeyError):
                return _times(_number(right), _weights(left, levels))
    raise ValueError("not a sum of levels")


def _number(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as value):
            return float(value)
        case ast.UnaryOp(ast.USub(), operand):
            return -_number(operand)
        case ast.BinOp(left, ast.Div(), right):
            return _number(left) / _number(right)
    raise ValueError("not a coefficient")


def _times(factor: float, weights: Weights) -> Weights:
    return {level: factor * weight for level, weight in weights.items()}
