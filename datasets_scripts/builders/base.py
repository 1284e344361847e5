"""What the builders share: finding the files, reading them, and handing them to `datasets`.

In the module of a builder, `datasets` replaces `Path` with its streaming class, whose derived paths do not open in
release 5.3. So paths are made in `places.py`.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

import datasets

from relweave.datasets_scripts.builders.download import Remote, fetch
from relweave.datasets_scripts.builders.features import FEATURES, to_example
from relweave.datasets_scripts.builders.places import download_folder, own_folder
from relweave.datasets_scripts.corpus import Corpus
from relweave.datasets_scripts.errors import InputError
from relweave.datasets_scripts.files.folders import folder_layout
from relweave.datasets_scripts.files.single import file_source
from relweave.datasets_scripts.labels import Labels
from relweave.datasets_scripts.parsing import parse_corpus
from relweave.datasets_scripts.source import Options, Source


class RelationBuilder(datasets.GeneratorBasedBuilder):
    """A public dataset, from the folder `data_dir` or else downloaded. The first configuration is the default."""

    description: ClassVar[str]
    citation: ClassVar[str]
    license: ClassVar[str]
    homepage: ClassVar[str]
    language: ClassVar[str] = "en"
    redistributable: ClassVar[bool]
    """False where the licence forbids publishing a copy."""
    symmetric: ClassVar[frozenset[str]] = frozenset()
    downloads: ClassVar[dict[str, dict[str, Remote]]]
    """The file of each split of each configuration."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.BUILDER_CONFIGS = [datasets.BuilderConfig(name=name, version="1.0.0") for name in cls.downloads]
        cls.DEFAULT_CONFIG_NAME = next(iter(cls.downloads))

    @classmethod
    def corpora(cls, config: str | None = None, folder: str | Path | None = None) -> dict[str, Corpus]:
        """The splits as corpora, without going through the Arrow cache."""
        name = cls.__name__.lower()
        config = config or cls.DEFAULT_CONFIG_NAME
        if config not in cls.downloads:
            raise InputError(f"{name} has no configuration {config!r}; choose from {', '.join(cls.downloads)}")
        if folder is None:
            splits = cls._download(config, f"Give a folder with your own copy, as {name}:{config}@FOLDER")
        else:
            splits = cls._find(config, own_folder(folder))
        corpora = {split: parse_corpus(sources, Options(), Labels(), name) for split, sources in splits.items()}
        ids = [document["id"] for corpus in corpora.values() for document in corpus]
        ids_repeat = len(set(ids)) < len(ids)
        for split, corpus in corpora.items():
            corpus.symmetric |= cls.symmetric & {r["type"] for d in corpus for r in d.get("relations", ())}
            for document in corpus if ids_repeat else ():
                document["id"] = f"{split}-{document['id']}"
        return cls._select(config, corpora)

    @classmethod
    def _download(cls, config: str, advice: str) -> dict[str, list[Source]]:
        if not cls.downloads[config]:
            raise InputError(f"{cls.__name__.lower()} cannot be downloaded. {cls.license} {advice}")
        cache = download_folder(cls.__name__.lower(), config)
        return {
            split: [file_source(fetch(remote, cache / f"{split}.json", advice), Options())]
            for split, remote in cls.downloads[config].items()
        }

    @classmethod
    def _find(cls, config: str, folder: Path) -> dict[str, list[Source]]:
        """The files of each split in the user's folder."""
        return {split or "train": sources for split, sources in folder_layout(folder, Options()).splits.items()}

    @classmethod
    def _select(cls, config: str, corpora: dict[str, Corpus]) -> dict[str, Corpus]:
        """The configuration's part of what was read."""
        return corpora

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(
            description=self.description,
            citation=self.citation,
            homepage=self.homepage,
            license=self.license,
            features=FEATURES,
        )

    def _split_generators(self, dl_manager: Any) -> list[datasets.SplitGenerator]:
        return [
            datasets.SplitGenerator("validation" if split == "dev" else split, {"corpus": corpus})
            for split, corpus in self.corpora(self.config.name, self.config.data_dir).items()
        ]

    def _generate_examples(self, corpus: Corpus) -> Iterator[tuple[int, dict[str, Any]]]:
        yield from enumerate(map(to_example, corpus))
