"""A gate that each model in a folder must pass before it ships.

Copy it among your own tests, and set the limits below to those of your app:

    MODELS=path/to/models pytest test_gate.py
"""

import os
from pathlib import Path

import numpy as np
import pytest

import tflir

FOLDER = Path(os.environ.get("MODELS", "models"))
PATHS = sorted(FOLDER.rglob("*.tflite"))

OLDEST_RUNTIME = "2.14.0"
OWN_KERNELS: list[str] = []
MOST_MACS = 600_000_000
MOST_ACTIVATION_BYTES = 16 << 20


@pytest.fixture(scope="module", params=PATHS, ids=lambda path: str(path.relative_to(FOLDER)))
def model(request: pytest.FixtureRequest) -> tflir.Model:
    return tflir.load(request.param)


def test_there_are_models() -> None:
    assert PATHS, f"there is no .tflite file in {FOLDER}; set MODELS"


def test_it_runs_in_the_oldest_app(model: tflir.Model) -> None:
    findings = model.check(runtime=OLDEST_RUNTIME, stock=True, allow_custom=OWN_KERNELS)
    errors = [str(finding) for finding in findings if finding.severity == "error"]
    assert not errors, "\n".join(errors)


def test_it_fits_the_budget(model: tflir.Model) -> None:
    cost = model.cost()
    assert cost.macs <= MOST_MACS
    assert cost.peak_activation_bytes <= MOST_ACTIVATION_BYTES, f"the peak is at {cost.peak}"


def test_no_weight_is_nan(model: tflir.Model) -> None:
    damaged = [name for name, array in model.weights.items() if np.isnan(array).any()]
    assert not damaged
