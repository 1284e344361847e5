"""The code that travels inside a checkpoint, so that `trust_remote_code=True` loads it without this package."""

import re
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

TASK = "relation-extraction"

_ENTRY = "auto_relweave"
_PIPELINE = "RelationExtractionPipeline"
_IMPORT = re.compile(r"^from (?:relweave\.\w+)?\.(\w+) import", re.MULTILINE)


class ModelCode(NamedTuple):
    """The classes of one model. They live in `configuration_NAME`, `modeling_NAME` and `processing_NAME`."""

    name: str
    config: str
    model: str
    processor: str

    @property
    def auto_map(self) -> dict[str, str]:
        """Every Auto class points at one entry module, so that they all share one copy of the code."""
        classes = {"AutoConfig": self.config, "AutoModel": self.model, "AutoProcessor": self.processor}
        return {auto: f"{_ENTRY}.{name}" for auto, name in classes.items()}

    @property
    def custom_pipelines(self) -> dict[str, Any]:
        """The config entry through which `transformers.pipeline` finds the task."""
        return {TASK: {"impl": f"{_ENTRY}.{_PIPELINE}", "pt": ["AutoModel"], "type": "text"}}

    def export(self, folder: str | PathLike[str]) -> None:
        """Write the entry module and all that it imports side by side, the only layout that transformers loads."""
        classes = {
            f"configuration_{self.name}": self.config,
            f"modeling_{self.name}": self.model,
            f"processing_{self.name}": self.processor,
            "pipeline": _PIPELINE,
        }
        imports = "".join(f"from .{module} import {name}\n" for module, name in classes.items())
        sources = {_ENTRY: f'"""What the Auto classes of transformers load."""\n\n{imports}'}
        pending = set(classes)
        while pending:
            module = pending.pop()
            sources[module] = _IMPORT.sub(r"from .\1 import", _read_module(module))
            pending |= set(_IMPORT.findall(sources[module])) - sources.keys()

        Path(folder).mkdir(parents=True, exist_ok=True)
        for module, source in sources.items():
            Path(folder, f"{module}.py").write_text(source, encoding="utf-8")


def _read_module(module: str) -> str:
    """Read a module from beside this one, where a checkpoint's code has it, or from the package's other folders."""
    here = Path(__file__).parent
    paths = (folder / f"{module}.py" for folder in (here, here.parent / "modeling", here.parent / "processing"))
    return next(path for path in paths if path.is_file()).read_text(encoding="utf-8")
