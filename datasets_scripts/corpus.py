"""Documents together with what reading them brought to light."""

from collections.abc import Iterable

from relweave.datasets_scripts.findings import Findings
from relweave.processing.document import Document


class Corpus(list[Document]):
    """A list of documents that knows its `format`, the `symmetric` relation types it declares, and its `findings`."""

    def __init__(
        self,
        documents: Iterable[Document] = (),
        format: str = "documents",
        symmetric: Iterable[str] = (),
        findings: Findings | None = None,
    ) -> None:
        super().__init__(documents)
        self.format = format
        self.symmetric = set(symmetric)
        self.findings = Findings() if findings is None else findings
