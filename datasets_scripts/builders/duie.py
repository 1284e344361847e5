"""DuIE, from the user's own copy."""

from pathlib import Path

from relweave.datasets_scripts.builders.base import RelationBuilder
from relweave.datasets_scripts.corpus import Corpus
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.files.folders import walk
from relweave.datasets_scripts.files.single import file_source
from relweave.datasets_scripts.sampling import sample_capped
from relweave.datasets_scripts.source import Options, Source

TRAIN_CAP = 230
TEST_CAP = 46
SEED = 0


class Duie(RelationBuilder):
    """`full` is the train and dev files as they are; `balanced` caps each relation type as the REACT paper does."""

    description = (
        "DuIE: Chinese sentences from Baidu Baike and Baidu News with typed triples. `balanced` keeps at most "
        f"{TRAIN_CAP} relations of each type for training, and {TEST_CAP} each for dev and test."
    )
    citation = 'Li et al., "DuIE: A Large-Scale Chinese Dataset for Information Extraction", NLPCC 2019.'
    license = "Baidu's participant agreement does not allow redistribution."
    homepage = "https://ai.baidu.com/broad/introduction"
    language = "zh"
    redistributable = False
    downloads = {"full": {}, "balanced": {}}

    @classmethod
    def _find(cls, config: str, folder: Path) -> dict[str, list[Source]]:
        """The official test files have no labels. The sample repeats other rows, so only `balanced` uses it."""
        files = [path for path in walk(folder, set()) if path.suffix == ".json"]
        words = {"train": ("train", "sample") if config == "balanced" else ("train",), "dev": ("dev",)}
        splits = {}
        for split, names in words.items():
            paths = [path for name in names for path in files if name in path.name.lower()]
            if not paths:
                raise InputError(f"{folder}: no DuIE {split} file, such as duie_{split}.json or {split}_data.json")
            splits[split] = [file_source(path, Options()) for path in dict.fromkeys(paths)]
        return splits

    @classmethod
    def _select(cls, config: str, corpora: dict[str, Corpus]) -> dict[str, Corpus]:
        """Test is drawn from the dev file, and dev from what is left of it. No text is in two splits."""
        if config != "balanced":
            return corpora
        held_out = {document["text"] for document in corpora["dev"]}
        train = sample_capped([one for one in corpora["train"] if one["text"] not in held_out], TRAIN_CAP, SEED)
        test = sample_capped(corpora["dev"], TEST_CAP, SEED)
        tested = {document["text"] for document in test}
        dev = sample_capped([one for one in corpora["dev"] if one["text"] not in tested], TEST_CAP, SEED)
        return {"train": Corpus(train, "duie"), "dev": Corpus(dev, "duie"), "test": Corpus(test, "duie")}
