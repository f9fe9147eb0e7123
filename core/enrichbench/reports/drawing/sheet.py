"""A figure at a journal's column width, on which panels are placed in inches from the top left."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from enrichbench.reports.palette import BLACK, FAMILIES, HIGHLIGHT, Look, known_family
from enrichbench.reports.words import shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ONE_COLUMN, TWO_COLUMNS = 85 / 25.4, 178 / 25.4
FONT_SIZE, SMALL = 7, 6
# The height of a line of text, in inches.
LINE = 0.135
STYLE: dict[Any, Any] = {
    "font.size": FONT_SIZE,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.parse_math": False,
    "text.color": BLACK,
    "axes.titlesize": FONT_SIZE,
    "axes.titley": 1,
    "axes.titlepad": 4,
    "axes.linewidth": 0.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.linewidth": 0.9,
    "lines.markersize": 3.5,
    "patch.linewidth": 0.5,
    **{f"{axis}tick.labelsize": SMALL for axis in "xy"},
    **{f"{axis}tick.major.size": 2 for axis in "xy"},
    **{f"{axis}tick.major.width": 0.5 for axis in "xy"},
    **{f"{axis}tick.major.pad": 2 for axis in "xy"},
    "svg.fonttype": "none",
    "svg.hashsalt": "enrichbench",
    "pdf.fonttype": 42,
    "savefig.dpi": 300,
}
DASHED: dict[str, Any] = {"color": BLACK, "linewidth": 0.5, "linestyle": (0, (4, 3)), "zorder": 1.5}


class Sheet:
    """A matplotlib figure whose panels and texts are placed in inches from the top left."""

    def __init__(self, height: float, width: float = TWO_COLUMNS) -> None:
        from matplotlib.figure import Figure

        self.width, self.height = width, height
        self.figure = Figure(figsize=(width, height))

    def panel(self, left: float, top: float, width: float, height: float) -> "Axes":
        bottom = self.height - top - height
        box = left / self.width, bottom / self.height, width / self.width, height / self.height
        return self.figure.add_axes(box)

    def text(self, left: float, top: float, text: str, **style: Any) -> None:
        style.setdefault("va", "center")
        self.figure.text(left / self.width, 1 - top / self.height, text, **style)

    def emphasise(self, name: str) -> None:
        """Highlight every text that shows this name, and thicken the lines that carry it."""
        from matplotlib.lines import Line2D
        from matplotlib.text import Text

        for text in self.figure.findobj(Text):
            shown = text.get_text()
            # A long name may have been shortened to fit.
            if len(shown) > 1 and shown == shortened(name, len(shown)):
                text.set(zorder=5, bbox={"facecolor": HIGHLIGHT, "linewidth": 0, "pad": 1})
        for line in self.figure.findobj(Line2D):
            if line.get_label() == name:
                line.set(visible=True, linewidth=2.2, zorder=4)

    def key(self, looks: Mapping[str, Look], top: float = 0.1) -> None:
        """Draw a legend across the sheet. Leave `key_height(looks)` inches free for it."""
        from matplotlib.lines import Line2D

        for (name, left, line), look in zip(
            _key_places(looks, self.width), looks.values(), strict=True
        ):
            down = top + line * LINE
            at = [left / self.width], [1 - down / self.height]
            self.figure.add_artist(Line2D(*at, color=look.colour, marker=look.marker, mew=0, ms=5))
            self.text(left + 0.07, down, name, size=SMALL)

    def colour_bar(
        self, mappable: Any, left: float, top: float, label: str, width: float = 1.5
    ) -> None:
        axes = self.panel(left, top, width, 0.07)
        bar = self.figure.colorbar(mappable, cax=axes, orientation="horizontal")
        bar.minorticks_off()
        axes.locator_params(nbins=4)
        axes.set_title(label, size=SMALL, loc="left")


def _key_places(names: Iterable[str], width: float) -> list[tuple[str, float, int]]:
    """Each name of a key, with its left edge and the number of its line."""
    places, left, line = [], 0.12, 0
    for name in (shortened(each, 40) for each in names):
        needed = text_width(name) + 0.24
        if left + needed - 0.15 > width:
            left, line = 0.12, line + 1
        places.append((name, left, line))
        left += needed
    return places


def key_height(names: Iterable[str], width: float = TWO_COLUMNS) -> float:
    """The inches that a key of these names needs."""
    return max((0.08 + (line + 1) * LINE for _, _, line in _key_places(names, width)), default=0)


def family_key(families: Iterable[str]) -> dict[str, Look]:
    """The looks of these families of methods, in their usual order."""
    shown = set(map(known_family, families))
    return {name: look for name, look in FAMILIES.items() if name in shown}


def text_width(text: str, size: float = SMALL) -> float:
    """The width of a text in inches."""
    return sum(map(_letter_width, text)) * size / 72


@cache
def _letter_width(letter: str) -> float:
    """The width of a letter, as a share of the font's size."""
    from matplotlib.font_manager import findfont, get_font

    font = get_font(findfont("DejaVu Sans"))
    font.set_size(100, 72)
    # FreeType gives it in 65,536ths of a point.
    return font.load_char(ord(letter)).linearHoriAdvance / 65536 / 100


def set_scale(axes: "Axes", axis: str, scale: str, low: float = 0, high: float = 1) -> None:
    """Set the scale, limits and ticks of the axis `x` or `y`.

    `log` runs from `low` to `high`. `share` runs from 0 to `high`, and so does `root`, which
    opens up small rates by taking their square root. `linear` and `count` keep their limits.
    """
    import numpy as np
    from matplotlib import ticker

    target = getattr(axes, f"{axis}axis")
    if scale == "log":
        axes.set(**{f"{axis}scale": "log"})
        axes.set(**{f"{axis}lim": (low / 1.6, high * 1.6)})
        steps = (1, 2, 5) if high / low < 30 else (1,)
        target.set_major_locator(ticker.LogLocator(subs=steps, numticks=7))
        target.set_minor_locator(ticker.NullLocator())
    elif scale == "root":
        functions = (lambda x: np.sign(x) * np.sqrt(np.abs(x)), lambda x: np.sign(x) * x**2)
        getattr(axes, f"set_{axis}scale")("function", functions=functions)
        target.set_ticks([x for x in (0, 0.05, 0.2, 0.5, 1) if x <= high])
        axes.set(**{f"{axis}lim": (-0.001 * high, high * 1.06)})
    elif scale == "share":
        axes.set(**{f"{axis}lim": (-0.03 * high, 1.03 * high)})
        target.set_major_locator(ticker.MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
    else:
        target.set_major_locator(
            ticker.MaxNLocator(5, steps=[1, 2, 5, 10], integer=scale == "count")
        )
    # The default formatter of a log axis writes mathtext, which is switched off.
    target.set_major_formatter(ticker.FuncFormatter(lambda x, _: _tick(x)))


def _tick(value: float) -> str:
    return ("\N{MINUS SIGN}" if value < 0 else "") + f"{abs(value):g}"
