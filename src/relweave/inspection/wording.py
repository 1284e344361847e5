"""The inspection report in words."""

from typing import Any

from relweave.messages import table


def report_lines(report: dict[str, Any], *, brief: bool = False) -> list[str]:
    """Word the result of `inspect_splits`. The brief form leaves out the counts of each label."""
    lines = []
    for name, split in report["splits"].items():
        lines += [
            f"{name} ({split['format']}): {split['documents']} documents, {split['entities']} entities of "
            f"{len(split['entity_types'])} types, "
            f"{split['relations']} relations of {len(split['relation_types'])} types",
            *(f"  {line}" for line in _split_lines(split, brief)),
        ]
    lines += [f"Shared texts, {pair}: {count}" for pair, count in report["shared_texts"].items() if count]
    if report["symmetric"]:
        lines.append(f"Symmetric: {', '.join(report['symmetric'])}")
    windows = report["windows"]
    lines.append(
        f"Windows: one {'sentence' if windows['by_sentence'] else 'paragraph'} at a time; one of over "
        f"{windows['size']} words is cut, with an overlap of {windows['overlap']}"
    )
    if not brief:
        lines.append(f"Training would choose --model {report['model']} --encoder {report['encoder']}")
    return lines


def _split_lines(split: dict[str, Any], brief: bool) -> list[str]:
    counts = {
        "unannotated documents (neither learnt from nor scored)": split["unannotated_documents"],
        "repeated texts": split["repeated_texts"],
        "documents with overlapping entities": split["documents_with_overlapping_entities"],
        **split["out_of_reach"],
    }
    lines = [*split["repair_notes"], *(f"{what}: {count}" for what, count in counts.items() if count)]
    if split["relations"]:
        shares = ", ".join(f"{name} {share:.1f}%" for name, share in split["overlap_percent"].items())
        lines.append(f"{split['documents_with_relations']} documents have relations: {shares}")
        for preset, recalls in split["best_recall"].items():
            figures = ", ".join(f"{model} {recall:.1f}%" for model, recall in recalls.items())
            lines.append(f"best possible recall, {preset} preset: {figures}")
    if not brief:
        for kind in ("entity", "relation"):
            if split[f"{kind}_types"]:
                lines += ["", *table([(f"{kind} type", "count"), *split[f"{kind}_types"].items()])]
        lines.append("")
    return lines
