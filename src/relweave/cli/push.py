"""Publish a checkpoint, a dataset or the metric on the Hugging Face Hub."""

from argparse import ArgumentParser, Namespace

from relweave.cli import options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help=f"a checkpoint folder; 'metric'; or {options.DATA_HELP}")
    parser.add_argument("repo", metavar="REPO", help="the repository, as OWNER/NAME")
    parser.add_argument("--public", action="store_true", help="make a new repository public, not private")
    options.add_reading(parser)


def run(args: Namespace) -> None:
    from relweave.hub.publishing import push
    from relweave.loading import quieten_transformers

    quieten_transformers()
    print(push(args.path, args.repo, private=not args.public, **options.reading(args)))
