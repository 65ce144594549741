"""Threads, the GIL, and forked workers."""

import multiprocessing
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import chain

import tflir

# Enough ops for the library to share the work among its threads.
LENGTH = 2500
# Only a worker that hangs takes this many seconds.
PATIENCE = 300


@pytest.fixture(scope="module")
def large():
    return chain(LENGTH).to_bytes()


@pytest.fixture
def lets_others_run():
    """Tells whether another thread gets to run during a call, when only the call can allow it."""
    ticks, done = [], threading.Event()

    def tick():
        while not done.is_set():
            ticks.append(None)
            time.sleep(0.0001)

    def observe(call):
        before = len(ticks)
        for _ in range(200):
            call()
            if len(ticks) > before:
                return True
        return False

    interval, thread = sys.getswitchinterval(), threading.Thread(target=tick)
    sys.setswitchinterval(1000)
    thread.start()
    yield observe
    done.set()
    thread.join()
    sys.setswitchinterval(interval)


@pytest.mark.parametrize(
    "method", ["to_bytes", "to_text", "dump", "check", "cost", "inspect", "prune", "infer_shapes"]
)
def test_a_long_call_releases_the_gil(large, lets_others_run, method):
    model = tflir.load(large)
    main = model.main
    assert not lets_others_run(lambda: main.name)
    assert lets_others_run(getattr(model, method))


def test_reading_releases_the_gil(large, lets_others_run):
    text = tflir.load(large).to_text()
    assert lets_others_run(lambda: tflir.load(large))
    assert lets_others_run(lambda: tflir.parse(text))


def test_threads_share_a_model():
    model = tflir.load(chain(40).to_bytes())

    def work(step):
        model.main.ops[step].attributes["fused_activation_function"] = "RELU"
        model.weights[f"step_{step}"] = [-step, -step]
        return tflir.load(model.to_bytes()).weights[f"step_{step}"][0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(40))) == [-step for step in range(40)]
    assert {op.attributes["fused_activation_function"] for op in model.main.ops} == {"RELU"}


def use(model):
    model = model.copy()
    model.weights["step_1"] = model.weights["step_1"] * 2
    model.main.ops[0].attributes["fused_activation_function"] = "RELU"
    model.strip()
    return model.check(), tflir.parse(model.to_text()).to_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_a_forked_worker_uses_what_its_parent_used(large):
    model = tflir.load(large)
    expected = use(model)
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    worker = context.Process(target=lambda: results.put(use(model)), daemon=True)
    worker.start()
    assert results.get(timeout=PATIENCE) == expected
    worker.join()
    assert use(model) == expected


@pytest.mark.parametrize("start", multiprocessing.get_all_start_methods())
def test_models_reports_and_errors_cross_processes(model, start):
    with multiprocessing.get_context(start).Pool(1) as pool:
        assert pool.apply_async(tflir.Model.cost, [model]).get(PATIENCE).macs == model.cost().macs
        with pytest.raises(tflir.Error) as caught:
            pool.apply_async(tflir.load, [b"no model"]).get(PATIENCE)
    assert caught.value.kind == "invalid"
