"""What users choose from, and what each model can express. It loads quickly, so that commands can list and inspect."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from relweave.processing.baseline_capacity import handshake_capacity, marker_capacity, relation_tagger_capacity
from relweave.processing.capacity import span_capacity, table_capacity, tagger_capacity
from relweave.processing.labels import Labels


class Design(NamedTuple):
    """Which of a window's labels a model can give back, and whether it types entities."""

    capacity: Callable[[Labels, Collection[str]], Labels]
    typed: bool = True


PRESETS = ("default", "paper")
BACKENDS = ("auto", "torch", "onnx")
GRAPH_FORMATS = ("graphml", "csv", "neo4j", "turtle")
DTYPES = ("auto", "float32", "bfloat16", "float16")

DESIGNS = {
    "unire": {"default": Design(span_capacity), "paper": Design(table_capacity)},
    "react": {"default": Design(span_capacity), "paper": Design(tagger_capacity, typed=False)},
    "casrel": dict.fromkeys(PRESETS, Design(tagger_capacity, typed=False)),
    "tplinker": dict.fromkeys(PRESETS, Design(handshake_capacity, typed=False)),
    "rsan": dict.fromkeys(PRESETS, Design(relation_tagger_capacity, typed=False)),
    "pure": dict.fromkeys(PRESETS, Design(marker_capacity)),
}

MAIN_MODELS = ("unire", "react")
"""Those that training chooses from, in order of preference. The others are baselines."""
