"""WebNLG, as adapted for extraction."""

from relweave.datasets_scripts.builders.base import RelationBuilder
from relweave.datasets_scripts.builders.download import Remote, on_github

_MIRROR = "EduKgs/entity_relation", "fba4533ea2595eadbb5435e9580e56584ad25b57"


def _files(folder: str, **sha256: str) -> dict[str, Remote]:
    return {
        split: on_github(*_MIRROR, f"data/{folder}/{split.replace('dev', 'val')}_triples.json", checksum)
        for split, checksum in sha256.items()
    }


class Webnlg(RelationBuilder):
    """`star` marks only the last word of each entity, and `exact` the whole span."""

    description = (
        "WebNLG: sentences with DBpedia triples, adapted for extraction by Zeng et al. (2018), in the format of CasRel "
        "(Wei et al., 2020). `star` has 171 relation types and marks the last word of each entity; `exact` "
        "(Yu et al., 2020) has 216 and marks whole spans."
    )
    citation = (
        'Gardent, Shimorina, Narayan and Perez-Beltrachini, "Creating Training Corpora for NLG Micro-Planners", '
        "ACL 2017."
    )
    license = "CC BY-NC-SA 4.0, as commonly cited: non-commercial use only."
    homepage = "https://aclanthology.org/P17-1017/"
    redistributable = True
    downloads = {
        "star": _files(
            "WebNLG-star",
            train="1e807587524c3aeb2ca3963c7b00e7e822ed21f9491a6dde2ce011c6cee84fe2",
            dev="4426b1720db34a4c66b08d21884225fd1cc5102801f08ad10a5828973afaeb94",
            test="cc0b6160fb7f0f51f987ff105105607f1ba3bef3c64f380a81a3e0587d3ead53",
        ),
        "exact": _files(
            "WebNLG",
            train="8c3dc0ac35f335753899e270b6b1c410a1305239bf27a2a9af99587c9a3966d5",
            dev="a79cd7cd424e919cc7d483eccf1a62f7aeab158e74ee3ceb7d8f11aed88a4add",
            test="d343f72899e7d92137499b9675768d68c736d02fa72c295c782ee5eb0361bf1d",
        ),
    }
