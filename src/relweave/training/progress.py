"""What a user sees during training."""

from typing import Any

from tqdm.auto import tqdm
from transformers import TrainerCallback, TrainerControl, TrainerState, TrainingArguments

from relweave.messages import tell


class Progress(TrainerCallback):
    """A bar over the steps, and a line of scores after each evaluation, all on standard error."""

    def __init__(self, main_score: str) -> None:
        self.main_score = main_score
        self.bar: Any = tqdm(disable=True)
        self.loss = float("nan")

    def on_train_begin(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        hidden = args.disable_tqdm or not state.is_world_process_zero
        self.bar = tqdm(
            desc="Training",
            total=state.max_steps,
            initial=state.global_step,
            unit="step",
            mininterval=1,
            disable=hidden,
        )

    def on_step_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self.bar.update()

    def on_log(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, logs: dict[str, float], **_: Any
    ) -> None:
        self.loss = logs.get("loss", self.loss)
        if f"eval_{self.main_score}" in logs:
            tell(
                f"Epoch {state.epoch or 0:.4g}: loss {self.loss:.4f}, dev entity_f1 {logs['eval_entity_f1']:.1f}, "
                f"{self.main_score} {logs[f'eval_{self.main_score}']:.1f}"
            )

    def on_train_end(self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self.bar.close()
