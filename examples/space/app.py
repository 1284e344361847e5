"""Paste text, and see its entities, relations and graph.

    python examples/space/app.py MODEL

As a Space, it takes the model from the variable RELWEAVE_MODEL. It listens on the loopback address, unless
GRADIO_SERVER_NAME says otherwise, as it does in a Space.
"""

import os
import sys

import gradio

import relweave

MAX_CHARACTERS = 100_000


def build(model: str) -> gradio.Blocks:
    extract = relweave.load(model)

    def show(text: str, threshold: float) -> str:
        if len(text) > MAX_CHARACTERS:
            raise gradio.Error(f"This app takes up to {MAX_CHARACTERS:,} characters. `relweave extract` takes any.")
        return relweave.view([extract({"id": "Your text", "text": text}, threshold=threshold)]).frame()

    with gradio.Blocks(title="relweave", analytics_enabled=False) as app:
        text = gradio.Textbox(label="Text", lines=4, placeholder="Mary Shelley wrote Frankenstein.")
        threshold = gradio.Slider(0, 1, extract.processor.threshold, step=0.01, label="Threshold")
        gradio.Button("Extract", variant="primary").click(show, [text, threshold], gradio.HTML())
    return app


if __name__ == "__main__":
    name = sys.argv[1] if len(sys.argv) > 1 else os.environ.get("RELWEAVE_MODEL")
    if not name:
        sys.exit(__doc__)
    fonts = ["system-ui", "sans-serif"]
    build(name).launch(theme=gradio.themes.Base(font=fonts, font_mono=["monospace"]))
