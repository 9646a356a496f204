"""Code and prose as sets of short overlapping pieces, which renaming and reformatting leave
alone."""

import ast
import builtins
import re
import unicodedata
from collections.abc import Iterator, Sequence

from stepahead.notebook.cells import Cell

Piece = tuple[str, ...]
CODE_RUN, PROSE_RUN = 7, 4
WORD = re.compile(r"[\u3040-\u9fff]|[^\W_]+")  # Chinese and Japanese have no spaces
SAY_NOTHING = (ast.Import, ast.ImportFrom, ast.Pass)
SKIPPED = {"annotation", "returns", "ctx", "type_comment", "type_params"}


def _runs(words: Sequence[str], length: int) -> Iterator[Piece]:
    return zip(*(words[start:] for start in range(length)))


def prose_pieces(text: str) -> set[Piece]:
    return set(_runs(WORD.findall(unicodedata.normalize("NFKC", text).casefold()), PROSE_RUN))


def comments_in(source: str) -> str:
    return " ".join(re.findall(r"(?m)#(.*)$", source))


def code_pieces(source: str) -> set[Piece]:
    """No piece spans two statements, so their order does not matter either."""
    found, waiting = set[Piece](), list(Cell("code", source).statements)
    while waiting:
        statement = waiting.pop()
        is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
        if not is_text and not isinstance(statement, SAY_NOTHING):
            words = _words(statement, waiting)
            found.update(_runs(words, min(CODE_RUN, len(words))))
    return found


def _words(statement: ast.stmt, inner: list[ast.stmt]) -> list[str]:
    """Its tree in order, without the names of variables. Statements inside it go to `inner`."""
    words, stack = list[str](), list[ast.AST]([statement])
    while stack:
        match node := stack.pop():
            case ast.stmt() if node is not statement:
                inner.append(node)
                continue
            case ast.Attribute(attr=word) | ast.keyword(arg=str(word)):
                words.append(word)
            case ast.Constant(value):  # by its hash, 1.0 is 1
                words.append("text" if isinstance(value, str | bytes) else str(hash(value or 0)))
            case ast.Name(id=word) if word in vars(builtins):
                words.append(word)
            case _:
                words.append(type(node).__name__.removeprefix("Ann"))
        for name, value in reversed([*ast.iter_fields(node)]):
            if name not in SKIPPED:
                children = reversed(value) if isinstance(value, list) else [value]
                stack += [child for child in children if isinstance(child, ast.AST)]
    return words
