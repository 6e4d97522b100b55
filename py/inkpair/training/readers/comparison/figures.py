"""The comparison's tables. Each is a heading row, then rows of text."""

import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np
import onnxruntime
import torch
from rapidfuzz.distance import Levenshtein
from scipy.stats import ttest_rel
from torch import nn
from torch.utils.flop_counter import FlopCounterMode

from inkpair.reading.small.network import INPUT, OUTPUT
from inkpair.training.readers.comparison.runs import Run
from inkpair.training.readers.networks import ARCHITECTURES, FRAME, Design, Network
from inkpair.training.readers.onnx_file import export
from inkpair.training.readers.samples import HEIGHT
from inkpair.training.readers.scoring import Reading, score
from inkpair.training.readers.strings import BANGLA, DEVANAGARI, LATIN

Table = list[list[str]]
Key = Callable[[Run], str]
Confusions = Counter[tuple[str, str]]

NOTHING = "∅"
WIDTH = 128
"""Pixels, of the crop on which costs are counted: about five digits."""
_LOOK_ALIKES = ("৫৬", "০৮", "১৯", "17", "49", "38", "२३", "५४", "0০", "0०", "8৪", "9৭", "9१")
_GROUPS = {"Latin": LATIN, "Devanagari": DEVANAGARI, "Bangla": BANGLA, "nothing": NOTHING}
_TIMINGS = 50


def by_architecture(run: Run) -> str:
    return run.architecture


def by_level(run: Run) -> str:
    return run.level


def grouped(runs: Iterable[Run], key: Key) -> dict[str, list[Run]]:
    groups: dict[str, list[Run]] = {}
    for run in runs:
        groups.setdefault(key(run), []).append(run)
    return groups


def exact(runs: Iterable[Run]) -> list[float]:
    return [score(run.readings).exact for run in runs]


def best(runs: Sequence[Run], key: Key) -> str:
    groups = grouped(runs, key)
    return max(groups, key=lambda name: statistics.mean(exact(groups[name])))


def accuracy(runs: Sequence[Run]) -> Table:
    table = [["Architecture", "Augmentation", "Exact, %", "Character error, %", "Word error, %"]]
    for architecture, own in grouped(runs, by_architecture).items():
        for level, seeds in grouped(own, by_level).items():
            scores = [score(run.readings) for run in seeds]
            columns = zip(
                *((s.exact, s.character_error, s.word_error) for s in scores), strict=True
            )
            table.append([architecture, level, *map(_spread, columns)])
    return table


def paired_tests(runs: Sequence[Run], key: Key) -> Table:
    """Runs come in one order, so two groups pair up by the factors that they share."""
    groups = {name: exact(own) for name, own in grouped(runs, key).items()}
    pairs = list(combinations(groups, 2))
    tests = [ttest_rel(groups[first], groups[second]) for first, second in pairs]
    adjusted = holm([float(np.nan_to_num(test.pvalue, nan=1)) for test in tests])
    table = [["First", "Second", "Pairs", "Exact, first less second", "t", "p", "p (Holm)"]]
    for (first, second), test, p in zip(pairs, tests, adjusted, strict=True):
        gain = statistics.mean(groups[first]) - statistics.mean(groups[second])
        figures = [f"{gain:+.1f}", f"{test.statistic:.2f}", f"{test.pvalue:.2g}", f"{p:.2g}"]
        table.append([first, second, str(len(groups[first])), *figures])
    return table


def holm(values: Sequence[float]) -> list[float]:
    """P-values, raised to allow for how many tests were made."""
    order = np.argsort(values)
    raised = np.maximum.accumulate(np.array(values)[order] * np.arange(len(values), 0, -1))
    return [min(1.0, float(value)) for value in raised[np.argsort(order)]]


def by_length(runs: Sequence[Run]) -> Table:
    counts = Counter(len(reading.truth) for reading in runs[0].readings)
    lengths = sorted(counts)
    table = [["Architecture", *(f"{length} ({counts[length]})" for length in lengths)]]
    for name, own in grouped(runs, by_architecture).items():
        subsets = [[r for r in readings_of(own) if len(r.truth) == length] for length in lengths]
        table.append([name, *(f"{score(subset).exact:.1f}" for subset in subsets)])
    return table


def certainty(runs: Sequence[Run]) -> Table:
    table = [["Architecture", "Readings", "Count", "Confidence", "Entropy, bits"]]
    for name, own in grouped(runs, by_architecture).items():
        for verdict in ("right", "wrong"):
            if chosen := [r for r in readings_of(own) if r.right == (verdict == "right")]:
                columns = [[r.confidence for r in chosen], [r.entropy for r in chosen]]
                table.append([name, verdict, str(len(chosen)), *(_spread(c, 3) for c in columns)])
    return table


def count_confusions(readings: Iterable[Reading]) -> Confusions:
    """How often each written character was read as each, by the shortest alignment."""
    return Counter(pair for reading in readings for pair in _aligned(reading.truth, reading.text))


def by_character(confusions: Confusions) -> Table:
    table = [["Written", "Count", "Right, %", "Most often read as"]]
    for written in sorted({written for written, _ in confusions} - {NOTHING}):
        read = Counter({got: count for (was, got), count in confusions.items() if was == written})
        total, right = read.total(), read.pop(written, 0)
        slips = ", ".join(f"{got} ({count})" for got, count in read.most_common(3))
        table.append([written, str(total), f"{100 * right / total:.1f}", slips])
    return table


def by_group(confusions: Confusions) -> Table:
    slips: Confusions = Counter()
    for (written, read), count in confusions.items():
        slips[_group_of(written), _group_of(read)] += count * (written != read)
    groups = sorted({group for pair in slips for group in pair})
    rows = [[written, *(str(slips[written, read]) for read in groups)] for written in groups]
    return [["Written", *(f"As {group}" for group in groups)], *rows]


def look_alikes(confusions: Confusions) -> Table:
    def rate(written: str, read: str) -> str:
        total = sum(count for (was, _), count in confusions.items() if was == written)
        return f"{confusions[written, read]} of {total}"

    rows = [[f"{a} and {b}", rate(a, b), rate(b, a)] for a, b in map(tuple, _LOOK_ALIKES)]
    return [["Pair", "First read as second", "Second read as first"], *rows]


def costs(alphabet: str, channels: int) -> Table:
    table = [["Architecture", "Parameters", "ONNX, MB", "MFLOPs", "Latency, ms"]]
    for name in ARCHITECTURES:
        network = Network(Design(name, alphabet, channels)).eval()
        content, parameters = export(network), sum(each.numel() for each in network.parameters())
        figures = [len(content) / 1e6, count_flops(network) / 1e6, 1000 * _latency(content)]
        table.append([name, f"{parameters:,}", *(f"{figure:.2f}" for figure in figures)])
    return table


def count_flops(network: Network) -> int:
    """PyTorch's counter misses its fused LSTM, in which each weight is used once a frame."""
    with torch.no_grad(), FlopCounterMode(display=False) as counter:
        network(torch.zeros(1, 1, HEIGHT, WIDTH))
    cells = [module for module in network.modules() if isinstance(module, nn.LSTM)]
    fused = sum(each.numel() for cell in cells for each in cell.parameters() if each.ndim == 2)
    return int(counter.get_total_flops()) + 2 * fused * WIDTH // FRAME


def readings_of(runs: Iterable[Run]) -> list[Reading]:
    return [reading for run in runs for reading in run.readings]


def _latency(content: bytes) -> float:
    """The best of many, which other programs disturb least."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session, times = onnxruntime.InferenceSession(content, options), []
    for _ in range(_TIMINGS):
        began = time.perf_counter()
        session.run([OUTPUT], {INPUT: np.zeros((HEIGHT, WIDTH), np.uint8)})
        times.append(time.perf_counter() - began)
    return min(times)


def _aligned(truth: str, text: str) -> Iterator[tuple[str, str]]:
    for block in Levenshtein.opcodes(truth, text):
        written, read = (
            truth[block.src_start : block.src_end],
            text[block.dest_start : block.dest_end],
        )
        yield from zip(written or NOTHING * len(read), read or NOTHING * len(written), strict=True)


def _group_of(character: str) -> str:
    return next((name for name, members in _GROUPS.items() if character in members), "other")


def _spread(values: Sequence[float], places: int = 1) -> str:
    deviation = statistics.stdev(values) if len(values) > 1 else 0
    return f"{statistics.mean(values):.{places}f} ± {deviation:.{places}f}"
