"""The output folder of a run: unfinished state inside it, then the checkpoint in its place."""

import json
import shutil
from pathlib import Path

from relweave.datasets_scripts.errors import InputError
from relweave.sources import CONFIG, TRAINING_STATE


class RunFolder:
    """`out`, with the state of an unfinished run in `out/_training`."""

    def __init__(self, out: Path, overwrite: bool) -> None:
        self.out = out
        self.overwrite = overwrite
        self.state = out / TRAINING_STATE
        self.staged = self.state / "finished"
        self.name = out.resolve().name
        self._fingerprint = self.state / "fingerprint"
        if out.exists() and not out.is_dir():
            raise InputError(f"{out} is a file, not a folder")
        if overwrite or not out.exists():
            return
        if (out / CONFIG).exists():
            raise InputError(f"{out} already holds a checkpoint: choose another folder, or pass --overwrite")
        # An earlier run, killed while it moved its files into place, may have left some.
        if self._fingerprint.exists():
            return
        if taken := [path.name for path in out.iterdir() if path.suffix in (".py", ".md", ".safetensors")]:
            raise InputError(f"{out} holds {taken[0]}, which a checkpoint could replace: choose a folder of its own")

    def begin(self, fingerprint: str) -> None:
        """Make the state folder. The state of a run with other data or settings is removed only if asked."""
        if self._fingerprint.exists() and self._fingerprint.read_text() not in ("", fingerprint):
            if self.last_checkpoint() and not self.overwrite:
                raise InputError(
                    f"{self.out} holds an unfinished run with other data or settings: repeat its command to resume it, "
                    "choose another folder, or pass --overwrite"
                )
            shutil.rmtree(self.state)
        self.state.mkdir(parents=True, exist_ok=True)
        self._fingerprint.write_text(fingerprint)

    def last_checkpoint(self) -> str | None:
        """Return the latest saved state that is whole. `Trainer` writes `trainer_state.json` last."""
        steps = {}
        for path in self.state.glob("checkpoint-*/trainer_state.json"):
            try:
                steps[json.loads(path.read_bytes())["global_step"]] = str(path.parent)
            except ValueError:
                continue
        return steps[max(steps)] if steps else None

    def finish(self) -> None:
        """Move the checkpoint from `staged` into place, and remove the run's state."""
        (self.out / CONFIG).unlink(missing_ok=True)
        for path in sorted(self.staged.iterdir(), key=lambda path: path.name == CONFIG):
            path.replace(self.out / path.name)
        self._fingerprint.unlink()
        shutil.rmtree(self.state)
