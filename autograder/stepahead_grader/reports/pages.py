"""HTML that is safe whatever a student wrote."""

import re
from collections.abc import Sequence
from functools import lru_cache

from jinja2 import Environment, PackageLoader
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

from stepahead_grader.reports.maths import mathml

PASTED = re.compile(r"!\[[^\]\n]{0,200}\]\((?:picture|attachment:[^)\n]{0,200})\)")
_MARKDOWN = (
    MarkdownIt("js-default")
    .disable(["image", "link", "autolink", "reference"])
    # As pandoc reads dollars, so that "from $5 to $10" stays text.
    .use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )
)
for _rule in ("math_inline", "math_inline_double", "math_block"):
    _MARKDOWN.add_render_rule(
        _rule, lambda _, tokens, at, *rest: mathml(tokens[at].content, tokens[at].markup == "$$")
    )


def prose(markdown: str, pictures: Sequence[str] = ()) -> Markup:
    """Markdown and its maths as one line of HTML, with no script or link in it, and no image but
    `pictures`.

    On one line, Formgrader's own Markdown pass leaves it alone. The class keeps MathJax out, whose
    macros can make links.
    """
    html = _rendered(markdown) + "".join(
        f'<img src="{escape(picture)}" alt="A picture in the answer">' for picture in pictures
    )
    return Markup(f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>')


@lru_cache(maxsize=64)  # the assignment's own text is on every student's pages
def _rendered(markdown: str) -> str:
    return _MARKDOWN.render(PASTED.sub("(picture)", markdown)).replace("\n", "&#10;")


def points(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2):g}"


PAGES = Environment(
    loader=PackageLoader("stepahead_grader"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
PAGES.filters.update(prose=prose, points=points, words=lambda name: name.replace("_", " "))
