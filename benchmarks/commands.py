"""Start-up times of the commands that need no model, and the throughput of reading and scoring.

python benchmarks/commands.py
"""

from statistics import median

from measuring import data_folder, run_command, timed

import relweave


def main() -> None:
    small = data_folder() / "conll04" / "conll04_dev.json"
    for words in (["--help"], ["convert", small], ["inspect", small]):
        print(f"relweave {words[0]}: {median(run_command(*words).seconds for _ in range(5)):.2f} s")
    seconds, corpus = timed(lambda: relweave.read(data_folder() / "webnlg_exact"))
    print(f"Reading WebNLG: {len(corpus) / seconds:.0f} documents a second")
    print(f"Scoring it: {len(corpus) / timed(lambda: relweave.score(corpus, corpus))[0]:.0f} documents a second")


if __name__ == "__main__":
    main()
