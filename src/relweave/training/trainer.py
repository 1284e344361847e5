"""The Hugging Face `Trainer`, taught to learn from documents and to score by extracting from their raw text."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from accelerate.utils import gather_object
from transformers import PrinterCallback, ProgressCallback, Trainer, TrainingArguments
from transformers.trainer_utils import PredictionOutput

from relweave.configuration.checkpoint_upload import CARD, upload_checkpoint
from relweave.hub.model_card import Provenance, model_card
from relweave.metrics.scoring import CRITERIA, score
from relweave.modeling.modeling_base import RelationExtractionModel
from relweave.processing.document import Document
from relweave.processing.pipeline import RelationExtractionPipeline
from relweave.processing.processing_base import RelationExtractionProcessor
from relweave.training.arguments import own_argument
from relweave.training.batches import TrainingBatches
from relweave.training.calibrating import calibrate
from relweave.training.progress import Progress
from relweave.training.rates import freeze, learning_rates
from relweave.training.rewriting import Rewriter
from relweave.training.unrelated import UnrelatedSentences

HISTORY = "history.json"
"""The dev scores of each evaluation during training."""

_MEASURED_ROWS = 32
_CURVES = ("epoch", *(f"{criterion}_f1" for criterion in CRITERIA))


class RelationExtractionTrainer(Trainer):
    """A `Trainer` whose `train_dataset` and `eval_dataset` are documents, and whose `processing_class` is required.

    Attributes:
        dev_scores: The scores on `eval_dataset` when `train` ended.
    """

    dev_scores: dict[str, Any] | None = None

    def __init__(
        self,
        model: RelationExtractionModel,
        args: TrainingArguments,
        *,
        processing_class: RelationExtractionProcessor,
        train_dataset: Sequence[Document] = (),
        provenance: Provenance | None = None,
        **kwargs: Any,
    ) -> None:
        rows = processing_class.training_rows(train_dataset)
        freeze(model, own_argument(args, "freeze_embeddings"), own_argument(args, "frozen_layers"))
        self.provenance = provenance or Provenance()
        self.training_documents = train_dataset
        super().__init__(model, args, processing_class.collate, rows, processing_class=processing_class, **kwargs)
        self.remove_callback(PrinterCallback)
        self.remove_callback(ProgressCallback)
        self.add_callback(Progress(model.config.main_score))
        if rows:
            model.measure_encoder(processing_class.collate(rows[:: math.ceil(len(rows) / _MEASURED_ROWS)]))
        model.relation_head.observe_training_batches(processing_class.collate([row]) for row in rows)

    def train(self, *args: Any, **kwargs: Any) -> Any:
        """Train, calibrate the scores on `eval_dataset`, and with `push_to_hub` upload the result."""
        result = super().train(*args, **kwargs)
        if self.eval_dataset:
            self.dev_scores = self.scores(self.eval_dataset, calibrating=True)
        if self.args.push_to_hub:
            self.push_to_hub()
        return result

    def get_train_dataloader(self) -> TrainingBatches:
        args = self.args
        processor, rows = self.processing_class, self.train_dataset
        unrelated = UnrelatedSentences(self.training_documents, rows, processor, own_argument(args, "unrelated_share"))
        return TrainingBatches(
            Rewriter(rows, processor.max_tokens, own_argument(args, "swapped_entities"), unrelated),
            self.data_collator,
            step_size=self.get_total_train_batch_size(args),
            seed=args.seed if args.data_seed is None else args.data_seed,
            process=args.process_index,
            processes=args.world_size,
            accumulation=args.gradient_accumulation_steps,
        )

    def get_resumed_dataloader(self, dataloader: TrainingBatches, num_batches: int) -> TrainingBatches:
        return dataloader.after(num_batches)

    def create_optimizer(self, model: torch.nn.Module | None = None) -> torch.optim.Optimizer:
        """Give the head, and each layer of the encoder, a learning rate of its own."""
        if self.optimizer is None:
            top_rate = self.args.learning_rate
            head_rate = own_argument(self.args, "head_learning_rate") or top_rate
            rates = learning_rates(self.model, top_rate, own_argument(self.args, "layer_decay"), head_rate)
            groups: dict[tuple[float, float], list[torch.nn.Parameter]] = {}
            for weight, rate in rates.items():
                groups.setdefault((rate, self.args.weight_decay if weight.ndim > 1 else 0.0), []).append(weight)
            optimizer, settings = self.optimizer_cls_and_kwargs or self.get_optimizer_cls_and_kwargs(
                self.args, self.model
            )
            self.optimizer: torch.optim.Optimizer | None = optimizer(
                [{"params": weights, "lr": rate, "weight_decay": decay} for (rate, decay), weights in groups.items()],
                **settings,
            )
        return self.optimizer

    def compute_loss(self, model: torch.nn.Module, inputs: dict[str, Any], **_: Any) -> torch.Tensor:
        self.model.relation_head.set_training_progress(self.state.global_step / self.state.max_steps)
        tensors = dict(inputs)
        weight = tensors.pop("loss_weight")
        return model(**tensors)["loss"] * weight

    def extract(self, documents: Sequence[Document], calibrating: bool = False) -> list[Document]:
        """Extract from each document once, sharing them out over the processes. Every process gets all results.

        If `calibrating`, the processor's scores are first fitted to the documents' labels.
        """
        args, processor = self.args, self.processing_class
        pipeline = RelationExtractionPipeline(self.model.eval(), processor=processor, device=args.device)
        shares = gather_object([pipeline.candidates(list(documents)[args.process_index :: args.world_size])])
        candidates = [shares[index % args.world_size][index // args.world_size] for index in range(len(documents))]
        if calibrating:
            calibrate(processor, self.model.config, documents, candidates)
        return processor.select(candidates)

    def scores(self, documents: Sequence[Document], calibrating: bool = False) -> dict[str, Any]:
        """Return all that `relweave.score` gives for the model on these documents."""
        return score(documents, self.extract(documents, calibrating), self.model.config.symmetric_relations)

    def predict(
        self, test_dataset: Sequence[Document], ignore_keys: Any = None, metric_key_prefix: str = "test"
    ) -> PredictionOutput:
        """The `predictions` are documents."""
        found = self.extract(test_dataset)
        scores = score(test_dataset, found, self.model.config.symmetric_relations)
        return PredictionOutput(found, None, _metrics(scores, metric_key_prefix))

    def evaluate(
        self, eval_dataset: Sequence[Document] | None = None, ignore_keys: Any = None, metric_key_prefix: str = "eval"
    ) -> dict[str, float]:
        documents = self.eval_dataset if eval_dataset is None else eval_dataset
        scores = self.scores(documents, calibrating=self.is_in_train and eval_dataset is None)
        metrics = _metrics(scores, metric_key_prefix)
        # On a tie the later epoch wins. On a small dev set, ties are common and the first epoch is untrained.
        deciding = f"eval_{self.args.metric_for_best_model}".replace("eval_eval_", "eval_")
        if self.is_in_train and metrics.get(deciding) == self.state.best_metric:
            self.state.best_metric = None
        self.log(metrics)
        self.control: Any = self.callback_handler.on_evaluate(self.args, self.state, self.control, metrics)
        return metrics

    def save_finished(self, folder: Path, name: str, scores: dict[str, Any] | None) -> None:
        """Write the model, its processor, its history and a card that calls it `name` and has these dev scores."""
        self.save_model(str(folder), _internal_call=True)
        if self.args.should_save:
            card = model_card(
                name, self.model, self.processing_class, self.args, self.training_documents, self.provenance, scores
            )
            card.save(folder / CARD)
            history = [
                {key.removeprefix("eval_"): round(value, 2) for key, value in entry.items() if key.endswith(_CURVES)}
                for entry in self.state.log_history
                if "eval_entity_f1" in entry
            ]
            (folder / HISTORY).write_text(json.dumps(history, indent=1) + "\n", encoding="utf-8")

    def push_to_hub(
        self,
        commit_message: str = "End of training",
        token: str | None = None,
        revision: str | None = None,
        private: bool | None = None,
    ) -> Any:
        """Upload the finished checkpoint and nothing else of `output_dir`. Every process must call this."""
        args = self.args
        repo_id = args.hub_model_id or Path(args.output_dir).resolve().name
        with TemporaryDirectory() as scratch:
            self.save_finished(Path(scratch), repo_id, self.scores(self.eval_dataset) if self.eval_dataset else None)
            if not self.is_world_process_zero():
                return None
            return upload_checkpoint(
                Path(scratch),
                repo_id,
                private=args.hub_private_repo if private is None else private,
                token=token or args.hub_token,
                revision=revision or args.hub_revision,
                commit_message=commit_message,
            )

    def init_hf_repo(self, token: str | None = None, private: bool | None = None) -> None:
        """Make the repository before training, so that a wrong token fails early. It is private by default."""
        super().init_hf_repo(token, (self.args.hub_private_repo if private is None else private) is not False)

    def _push_from_checkpoint(self, checkpoint_folder: str) -> None:
        """Do nothing: unfinished states hold pickles and local paths, and are not published."""

    def _save(self, output_dir: str | None = None, state_dict: Any = None) -> None:
        """Save as `Trainer` does, but for its pickle of the arguments, which holds local paths."""
        super()._save(output_dir, state_dict)
        Path(output_dir or self.args.output_dir, "training_args.bin").unlink(missing_ok=True)


def _metrics(scores: dict[str, Any], prefix: str) -> dict[str, float]:
    return {f"{prefix}_{name}": value for name, value in scores.items() if name != "per_type"}
