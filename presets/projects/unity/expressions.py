"""The value of a C# expression that is made of literals, constants and layers' names."""

import ast
import operator
import re
from collections.abc import Callable, Mapping

from presets.model.rules import union

Value = int | str | None  # None if it is computed
_LONGEST = 2000
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.LShift: lambda value, count: value << (count & 31),
}
# Python has the same operators in the same order. It lacks casts and suffixes, and its escapes differ.
_FOREIGN = re.compile(
    r'@?("[^"]*")|\(\s*(?:u?int|LayerMask)\s*\)|\bunchecked\b|\b(0[xX][\da-fA-F]+|\d+)[uUlL]+\b|(\s+)'
)
_ARRAY = re.compile(r"new\s*(?:string\s*)?\[\d*\]\s*\{([^{}]*)\}")  # as GetMask's argument
_UNITY = {"true": 1, "false": 0, "Physics.IgnoreRaycastLayer": 4, "Physics2D.IgnoreRaycastLayer": 4}


class Evaluator:
    def __init__(self, slots: Mapping[str, int], constant: Callable[[str], Value]) -> None:
        self._slots, self._constant = slots, constant
        self.unknown_names: list[str] = []  # that were asked for, and that no layer has

    def number(self, expression: str) -> int | None:
        return value if isinstance(value := self.value(expression), int) else None

    def value(self, expression: str) -> Value:
        text = _FOREIGN.sub(lambda found: found[1] or found[2] or " ", _ARRAY.sub(r"\1", expression)).strip()
        # A digit before a letter would make Python warn.
        if (
            len(text) > _LONGEST
            or "\\" in text
            or re.search(r"\b(?!0[xXbB])\d+[a-zA-Z]", re.sub('"[^"]*"', "", text))
        ):
            return None
        try:
            return self._of(ast.parse(text, mode="eval").body)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None

    def _of(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value=int() | str() as value):
                return value
            case ast.Name() | ast.Attribute():
                name = ast.unparse(node)
                return _UNITY[name] if name in _UNITY else self._constant(name)
            case ast.UnaryOp(op=ast.Invert() | ast.USub()) if isinstance(
                inner := self._of(node.operand), int
            ):
                return ~inner if isinstance(node.op, ast.Invert) else -inner
            case ast.BinOp() if type(node.op) in _OPERATORS:
                left, right = self._of(node.left), self._of(node.right)
                if isinstance(left, int) and isinstance(right, int):
                    return _OPERATORS[type(node.op)](left, right)
            case ast.Call(args=[_, *_]):
                return self._call(ast.unparse(node.func), [self._of(argument) for argument in node.args])
        return None

    def _call(self, function: str, arguments: list[Value]) -> Value:
        names = [name for name in arguments if isinstance(name, str)]
        if len(names) < len(arguments) or not re.fullmatch(
            r"(.*LayerMask\.)?(NameToLayer|GetMask)", function
        ):
            return None
        self.unknown_names += [name for name in names if name not in self._slots]
        if function.endswith("NameToLayer"):
            return self._slots.get(names[0])
        return union(1 << self._slots[name] for name in names if name in self._slots) or None
