"""CoNLL04."""

from relweave.datasets_scripts.builders.base import RelationBuilder
from relweave.datasets_scripts.builders.download import on_github

_MIRROR = "YoumiMa/TablERT", "4eab904878edd5a12dd9dbac021b1f958461dfe2"
_SHA256 = {
    "train": "65c52d5b6134c72c44277c74c5ecb354bf33aa352fc7b856edf6bda0bb436eea",
    "dev": "3965a5110a79671fb74a78c0fd0113c4da6583c3833bd418c1ca414bb491e010",
    "test": "347f45cf181b5641d2373248a1af0592954415234f72536835dde1df1b504556",
}


class Conll04(RelationBuilder):
    """News sentences with 4 entity types and 5 relation types."""

    description = (
        "CoNLL04: news sentences with 4 entity types and 5 relation types, in the split of Gupta et al. (2016) and "
        "the JSON form of SpERT (Eberts and Ulges, 2020)."
    )
    citation = (
        'Roth and Yih, "A Linear Programming Formulation for Global Inference in Natural Language Tasks", CoNLL 2004.'
    )
    license = "None is stated. The text is newswire; the corpus is widely shared for research."
    homepage = "https://aclanthology.org/W04-2401/"
    redistributable = True
    downloads = {
        "default": {
            split: on_github(*_MIRROR, f"data/datasets/conll04/conll04_{split}.json", sha256)
            for split, sha256 in _SHA256.items()
        }
    }
