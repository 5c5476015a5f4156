"""Time genewren's HMM engine beside hmmlearn on one thread, and print a Markdown table."""

import json
import logging
import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import hmmlearn
import numpy as np
from hmmlearn.hmm import CategoricalHMM
from numpy.typing import NDArray

LENGTH = 1_500_000
TASKS = ("likelihood", "posterior", "viterbi", "baum-welch")
ROUNDS = 3
# The slower of hmmlearn's two implementations is found on this many symbols, and dropped.
TRIAL_LENGTH = 50_000

Model = dict[str, Any]
Symbols = NDArray[np.int64]


def random_model(states: int, symbols: int, random: np.random.Generator) -> Model:
    """Return a dense model that changes state about every tenth step."""
    moves = random.dirichlet(np.ones(states), states)
    return {
        "version": 1,
        "kind": "categorical",
        "states": [f"k{i}" for i in range(states)],
        "symbols": [f"x{i}" for i in range(symbols)],
        "initial": [1 / states] * states,
        "transition": (0.9 * np.eye(states) + 0.1 * moves).tolist(),
        "emission": random.dirichlet(np.ones(symbols), states).tolist(),
    }


def draw(model: Model, random: np.random.Generator) -> Symbols:
    moves = np.cumsum(model["transition"], axis=1)[:, :-1]
    path = np.zeros(LENGTH, dtype=np.int64)
    for i, u in enumerate(random.random(LENGTH - 1), 1):
        path[i] = moves[path[i - 1]].searchsorted(u)
    symbols = np.zeros(LENGTH, dtype=np.int64)
    for state, row in enumerate(model["emission"]):
        here = path == state
        symbols[here] = random.choice(len(row), here.sum(), p=row)
    return symbols


def time_hmmlearn(model: Model, symbols: Symbols, task: str, implementation: str) -> tuple[float, float]:
    """Return CPU seconds, and the figure that the timer gives for the task."""
    peer = CategoricalHMM(
        len(model["states"]),
        n_features=len(model["symbols"]),
        implementation=implementation,
        init_params="",
        n_iter=1,
    )
    peer.startprob_ = np.array(model["initial"])
    peer.transmat_ = np.array(model["transition"])
    peer.emissionprob_ = np.array(model["emission"])
    column = symbols.reshape(-1, 1)
    before = time.process_time()
    if task == "likelihood":
        figure = peer.score(column)
    elif task == "posterior":
        figure = peer.predict_proba(column)[len(column) // 2, 0]
    elif task == "viterbi":
        figure = peer.decode(column)[0]
    else:
        figure = peer.fit(column).transmat_[0, 0]
    return time.process_time() - before, figure


def compare(timer: list[str], model: Model, symbols: Symbols, task: str) -> str:
    """Return a cell of the table, from the best round of each program."""
    better = min(
        ("scaling", "log"),
        key=lambda name: time_hmmlearn(model, symbols[:TRIAL_LENGTH], task, name)[0],
    )
    ours = theirs = math.inf
    for _ in range(ROUNDS):
        seconds, expected = time_hmmlearn(model, symbols, task, better)
        theirs = min(theirs, seconds)
        answer = subprocess.check_output(timer, input=f"{task}\n" * 2, text=True)
        seconds, figure = map(float, answer.splitlines()[-1].split())
        ours = min(ours, seconds)
        if not math.isclose(figure, expected, rel_tol=1e-8, abs_tol=1e-8):
            sys.exit(f"{task}: genewren gives {figure}, and hmmlearn {expected}")
    scale = 1e9 / LENGTH
    return f"**{theirs / ours:.1f}×** ({ours * scale:.1f}, {theirs * scale:.0f})"


def main() -> None:
    logging.disable(logging.WARNING)
    random = np.random.default_rng(1)
    examples = Path(__file__).parents[2] / "examples" / "models"
    models = {
        "2, 2 (S/N)": json.loads((examples / "sn.json").read_text()),
        "2, 2": random_model(2, 2, random),
        "8, 64": random_model(8, 64, random),
        "32, 64": random_model(32, 64, random),
    }
    print(f"Speed-up over hmmlearn {hmmlearn.__version__} (ns a symbol: ours, its)\n")
    print("| States, symbols | Likelihood | Posterior | Viterbi | Baum-Welch iteration |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        model_file, symbol_file = Path(scratch, "model.json"), Path(scratch, "symbols")
        program = str(Path(scratch, "timer"))
        subprocess.run(["go", "build", "-o", program, "."], cwd=Path(__file__).parent, check=True)
        for name, model in models.items():
            symbols = draw(model, random)
            model_file.write_text(json.dumps(model))
            symbols.astype(np.uint8).tofile(symbol_file)
            timer = [program, str(model_file), str(symbol_file)]
            cells = [compare(timer, model, symbols, task) for task in TASKS]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
