"""Draw what a model does with a sentence: REACT's attention for each head entity, or UniRE's table and its factors.

python examples/pictures.py MODEL "Mary Shelley wrote Frankenstein." picture.png
"""

import sys
from typing import Any

import matplotlib
import torch
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.patches import Patch

import relweave
from relweave.modeling.entity_factor import entity_factor

CHINESE_FONTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "Microsoft YaHei")


def label(axes: Any, title: str, columns: list[str], rows: list[str]) -> None:
    axes.set_title(title)
    axes.set_xticks(range(len(columns)), columns, rotation=60, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(rows)), rows)


def attention(model: Any, inputs: Any, words: list[str]) -> Figure:
    """The weights of eq. 16, as the tail tagger has them while it decodes."""
    tagger = model.relation_head.tail_tagger
    if tagger.attention is None:
        sys.exit("This model has no entity attention.")
    heads, weights = [], []
    fuse = tagger.fuse

    def watched(features: Any, mask: Any, spans: Any) -> Any:
        heads.extend(spans[:, 1:3].tolist())
        return fuse(features, mask, spans)

    tagger.fuse = watched
    tagger.attention.register_forward_hook(lambda _, __, result: weights.extend(result.tolist()))
    model(**inputs)
    if not heads:
        sys.exit("The model finds no head entity in this sentence.")
    figure = Figure((3.5 + 0.4 * len(words), 2 + 0.4 * len(heads)), layout="constrained")
    axes = figure.subplots()
    figure.colorbar(axes.imshow(weights, cmap="Blues", vmin=0, aspect="auto"), label="Weight")
    label(axes, "Entity attention of each head", words, [" ".join(words[start:end]) for start, end in heads])
    return figure


def table(model: Any, inputs: Any, words: list[str]) -> Figure:
    """The likeliest label of each cell, and the factor of Algorithm 1."""
    head, config = model.relation_head, model.config
    vectors, mask = model.word_vectors(**inputs)
    scores = head.biaffine(*head.project(vectors))
    used, cells = scores[0].argmax(2).unique(return_inverse=True)
    names = ["null", *config.entity_types, *config.relation_types]
    palette = matplotlib.colormaps["tab10"]
    colours = [palette(place % 10) if number else (0.96, 0.96, 0.96, 1) for place, number in enumerate(used.tolist())]

    side = 2 + 0.3 * len(words)
    figure = Figure((2 * side + 2, side), layout="constrained")
    left, right = figure.subplots(1, 2)
    left.imshow(torch.tensor(colours)[cells])
    patches = [Patch(color=colour, label=names[number]) for colour, number in zip(colours, used.tolist(), strict=True)]
    figure.legend(handles=patches, loc="outside left center")
    label(left, "Label of each cell", words, words)
    figure.colorbar(right.imshow(entity_factor(scores, mask)[0], cmap="Oranges", vmin=1), label="Factor")
    label(right, "Entity Factor", words, words)
    return figure


@torch.inference_mode()
def main(checkpoint: str, text: str, out: str) -> None:
    extract = relweave.load(checkpoint, backend="torch", dtype="float32", device="cpu")
    draw = {"react": attention, "unire": table}.get(extract.model.config.code.name)
    inputs = extract.processor(text)
    if draw is None or len(inputs["input_ids"]) != 1:
        sys.exit("Give a react or unire model, and one sentence.")
    fonts = ["DejaVu Sans", *(name for name in CHINESE_FONTS if name in font_manager.get_font_names())]
    with matplotlib.rc_context({"font.family": fonts, "text.parse_math": False}):
        draw(extract.model, inputs, inputs.sources[0].text.words()).savefig(out, dpi=110)


if __name__ == "__main__":
    main(*sys.argv[1:])
