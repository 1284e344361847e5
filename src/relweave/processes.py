"""Working as one of several processes under `torchrun` or `accelerate launch`."""

import atexit
import os
from collections.abc import Callable

import torch
from accelerate import PartialState
from accelerate.utils import broadcast_object_list

from relweave.datasets_scripts.errors import InputError
from relweave.hardware import default_device


def process_count() -> int:
    """How many processes the launcher started."""
    return int(os.environ.get("WORLD_SIZE", 1))


def join_processes() -> PartialState:
    """Connect to the other processes. Without an accelerator, Accelerate has to be told to use the CPU."""
    return PartialState(cpu=default_device().type == "cpu")


def on_first_process[Result](action: Callable[[], Result]) -> Result:
    """Run `action` on the first process while the others wait. All get its result, or its `InputError`."""
    if process_count() == 1:
        return action()
    state = PartialState()
    state.wait_for_everyone()
    outcome: Result | InputError | None = None
    if state.is_main_process:
        try:
            outcome = action()
        except InputError as error:
            outcome = error
    shared: Result | InputError = broadcast_object_list([outcome])[0]
    # The backend's thread may still hold the broadcast's tensors. If Python exits first, the process aborts.
    state.wait_for_everyone()
    if isinstance(shared, InputError):
        raise shared
    return shared


@atexit.register
def _leave_processes() -> None:
    """Stop the backend's threads while Python can still serve them."""
    if torch.distributed.is_available() and torch.distributed.is_initialized():
        torch.distributed.destroy_process_group()
