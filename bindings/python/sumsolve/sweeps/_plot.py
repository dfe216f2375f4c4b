"""A sweep's results as a picture."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm, ListedColormap
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from .._text import printable
from ._period import Period
from ._questions import Question
from ._row import Row, Status

_MOST_CLASSES, _LONGEST_LABEL, _MOST_LABELLED_CELLS = 16, 28, 400
_GREY = "#999999"
_COLOURS = {"L": "#7fb2e5", "R": "#f08f8f", "N": "#9bd49b", "P": "#f5d67b", "Win": "#9bd49b", "Loss": "#f08f8f"}


def _label(value: object, longest: int = _LONGEST_LABEL) -> str:
    """Text that matplotlib does not take for mathematics."""
    text = printable(str(value))
    return (text if len(text) <= longest else text[: longest - 1] + "…").replace("$", r"\$")


def _is_number(value: object) -> bool:
    return type(value) in (int, float, Fraction)


def _coordinates(values: Sequence[Any]) -> list[Any]:
    return [float(value) for value in values] if all(map(_is_number, values)) else [_label(value) for value in values]


def _classes(rows: Sequence[Row], question: Question) -> list[str]:
    """The label of each solved row. The rarest results share one."""
    texts = [str(row.result) if _is_number(row.result) else question.kind.write(row.result) for row in rows]
    common = dict(Counter(texts).most_common(_MOST_CLASSES))
    return [_label(text) if text in common else "other" for text in texts]


def _whole_ticks(axis: Any, values: Sequence[Any]) -> None:
    if all(type(value) is int for value in values):
        axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def draw_sequence(
    axes: Axes, name: str, places: Sequence[Any], rows: Sequence[Row], question: Question, period: Period | None
) -> None:
    """The result against one parameter."""
    xs = _coordinates(places)
    solved = [(x, row) for x, row in zip(xs, rows, strict=True) if row.status is Status.SOLVED]
    results = [row.result for _, row in solved]
    if all(map(_is_number, results)):
        ys: list[Any] = [float(result) for result in results]
        _whole_ticks(axes.yaxis, results)
    else:
        ys = _classes([row for _, row in solved], question)
    axes.plot([x for x, _ in solved], ys, marker="o", markersize=4, linestyle="none")
    axes.margins(y=0.12)
    if unsolved := [x for x, row in zip(xs, rows, strict=True) if row.status is not Status.SOLVED]:
        along_the_axis = axes.get_xaxis_transform()
        axes.plot(unsolved, [0.03] * len(unsolved), "x", color=_GREY, transform=along_the_axis, label="no result")
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    if period:
        axes.set_title(_label(period, 90), fontsize="medium")
        axes.axvspan(period.start - 0.5, period.start + period.period - 0.5, color="#fdf0c8", zorder=0)
    _whole_ticks(axes.xaxis, places)
    axes.grid(axis="y", color="#e4e4e4")
    axes.set(xlabel=_label(name), ylabel=_label("nim value" if question.name == "N" else question.name))


def draw_grid(axes: Axes, names: Sequence[str], rows: Sequence[Row], question: Question) -> None:
    """A cell for each pair of parameters, with the first parameter downwards."""
    downs, acrosses = ({str(row.parameters[name]): None for row in rows} for name in names)
    down, across = ({text: at for at, text in enumerate(axis)} for axis in (downs, acrosses))
    solved = [row for row in rows if row.status is Status.SOLVED]
    labels = _classes(solved, question)
    is_numeric = bool(solved) and all(_is_number(row.result) for row in solved)
    palette = colormaps["tab20"]
    colours = {label: _COLOURS.get(label, palette(at)) for at, label in enumerate(dict.fromkeys(labels))}
    shades = {label: at for at, label in enumerate(colours)}
    image = [[float("nan")] * len(across) for _ in down]
    for row, label in zip(solved, labels, strict=True):
        y, x = down[str(row.parameters[names[0]])], across[str(row.parameters[names[1]])]
        image[y][x] = float(row.result) if is_numeric else shades[label]
        text = str(row.result) if is_numeric else label
        if len(rows) <= _MOST_LABELLED_CELLS and len(text) * len(across) <= 60:
            axes.text(x, y, text, ha="center", va="center", fontsize="small")
    style: dict[str, Any] = {"aspect": "auto", "interpolation": "nearest"}
    if is_numeric:
        axes.figure.colorbar(axes.imshow(image, cmap="coolwarm_r", norm=CenteredNorm(), alpha=0.7, **style), ax=axes)
    elif solved:
        axes.imshow(image, cmap=ListedColormap(list(colours.values())), vmin=-0.5, vmax=len(colours) - 0.5, **style)
        keys = [Patch(color=colour) for colour in colours.values()]
        axes.legend(keys, list(colours), loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    for axis, ticks in (axes.yaxis, down), (axes.xaxis, across):
        step = len(ticks) // 20 + 1
        axis.set_ticks(range(0, len(ticks), step), [_label(text) for text in list(ticks)[::step]])
    title = question.name + " (blank: no result)" * (len(solved) < len(rows))
    axes.set(xlabel=_label(names[1]), ylabel=_label(names[0]), title=_label(title, 90))
