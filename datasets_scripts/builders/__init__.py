"""One `datasets` builder per public dataset. Importing this package imports `datasets`."""

from relweave.datasets_scripts.builders.base import RelationBuilder
from relweave.datasets_scripts.builders.conll04 import Conll04
from relweave.datasets_scripts.builders.duie import Duie
from relweave.datasets_scripts.builders.features import FEATURES, to_dataset
from relweave.datasets_scripts.builders.scierc import Scierc
from relweave.datasets_scripts.builders.webnlg import Webnlg

BUILDERS: dict[str, type[RelationBuilder]] = {"conll04": Conll04, "scierc": Scierc, "webnlg": Webnlg, "duie": Duie}

__all__ = ["BUILDERS", "FEATURES", "RelationBuilder", "to_dataset"]
