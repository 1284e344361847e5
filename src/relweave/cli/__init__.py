"""The `relweave` command: one module a subcommand."""
