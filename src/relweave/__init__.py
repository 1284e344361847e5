"""Joint entity and relation extraction. Names load on first use, so that the commands start quickly."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from relweave.auto import ReactConfig as ReactConfig
    from relweave.auto import ReactForRelationExtraction as ReactForRelationExtraction
    from relweave.auto import ReactProcessor as ReactProcessor
    from relweave.auto import RelationExtractionPipeline as RelationExtractionPipeline
    from relweave.auto import UnireConfig as UnireConfig
    from relweave.auto import UnireEntityFactorForTableFilling as UnireEntityFactorForTableFilling
    from relweave.auto import UnireProcessor as UnireProcessor
    from relweave.datasets_scripts.errors import InputError as InputError
    from relweave.datasets_scripts.reading import read as read
    from relweave.datasets_scripts.reading import read_splits as read_splits
    from relweave.graphs.merging import to_graph as to_graph
    from relweave.graphs.writing import write_graph as write_graph
    from relweave.hub.publishing import push as push
    from relweave.loading import load as load
    from relweave.metrics.scoring import score as score
    from relweave.optimizing import optimize as optimize
    from relweave.training.arguments import RelationExtractionArguments as RelationExtractionArguments
    from relweave.training.distilling import distill as distill
    from relweave.training.run import train as train
    from relweave.training.trainer import RelationExtractionTrainer as RelationExtractionTrainer
    from relweave.views.page import view as view

_MODULES = {
    "InputError": "datasets_scripts.errors",
    "ReactConfig": "auto",
    "ReactForRelationExtraction": "auto",
    "ReactProcessor": "auto",
    "RelationExtractionArguments": "training.arguments",
    "RelationExtractionPipeline": "auto",
    "RelationExtractionTrainer": "training.trainer",
    "UnireConfig": "auto",
    "UnireEntityFactorForTableFilling": "auto",
    "UnireProcessor": "auto",
    "distill": "training.distilling",
    "load": "loading",
    "optimize": "optimizing",
    "push": "hub.publishing",
    "read": "datasets_scripts.reading",
    "read_splits": "datasets_scripts.reading",
    "score": "metrics.scoring",
    "to_graph": "graphs.merging",
    "train": "training.run",
    "view": "views.page",
    "write_graph": "graphs.writing",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_MODULES)
