"""SciERC."""

from relweave.datasets_scripts.builders.base import RelationBuilder
from relweave.datasets_scripts.builders.download import on_github

_MIRROR = "JerryHao2001/thesis-tanl", "c1ee14be86f986a5cb48a4d5df8cf590362ce487"
_SHA256 = {
    "train": "a1e656c4de5d5552c1fba0e5416ad10541e711e0723cec71ffa11179aa33060d",
    "dev": "56e16fa779f8315ad49826223c206803022f9a2148f8dc14ba8436748cca0a8a",
    "test": "82aaf0bf709c4da8bcaf28463e18fc6671eb7fe739f7312226dc18f3efff9989",
}


class Scierc(RelationBuilder):
    """Whole abstracts of computer science papers."""

    description = "SciERC: 500 abstracts of computer science papers with 6 entity types and 7 relation types."
    citation = (
        'Luan, He, Ostendorf and Hajishirzi, "Multi-Task Identification of Entities, Relations, and Coreference for '
        'Scientific Knowledge Graph Construction", EMNLP 2018.'
    )
    license = "None is stated. The authors offer the corpus as a public download."
    homepage = "http://nlp.cs.washington.edu/sciIE/"
    redistributable = True
    symmetric = frozenset({"COMPARE", "CONJUNCTION"})
    downloads = {
        "default": {split: on_github(*_MIRROR, f"data/scierc/{split}.json", sha) for split, sha in _SHA256.items()}
    }
