"""HTML that is safe whatever a student wrote."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader
from markdown_it import MarkdownIt
from markupsafe import Markup, escape

_MARKDOWN = MarkdownIt("js-default").disable(["image", "link", "autolink", "reference"])


def prose(markdown: str, pictures: Sequence[str] = ()) -> Markup:
    """Markdown as one line of HTML, with no script or link in it, and no image but `pictures`.

    On one line, Formgrader's own Markdown pass leaves it alone. The class keeps MathJax out, whose
    macros can make links.
    """
    html = _MARKDOWN.render(markdown).replace("\n", "&#10;")
    html += "".join(
        f'<img src="{escape(picture)}" alt="A picture in the answer">' for picture in pictures
    )
    return Markup(f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>')


def points(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2):g}"


PAGES = Environment(
    loader=PackageLoader("stepahead_grader"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
PAGES.filters.update(prose=prose, points=points, words=lambda name: name.replace("_", " "))
