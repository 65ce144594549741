"""Each method gives what its command gives."""

import json
import re
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pytest
from support import DATA, FEATURES, FLOAT, INT8, ROOT, command, load, python, run

import tflir

CODEC = DATA / "models/signature_multi_shared_weights.tflite"
LOOPS = DATA / "models/control_while_nested.tflite"
DESCRIBED = DATA / "metadata/metadata_with_normalization.tflite"
SHAPES = ROOT / "examples/firmware/shapes.tflite"
LABELS = SHAPES.with_name("labels.txt")
CARD = "TFLITE_METADATA"

METHODS = {
    "check": tflir.Model.check,
    "compare": tflir.Model.compare,
    "convert": tflir.Model.save,
    "diff": tflir.Model.diff,
    "dump": tflir.Model.dump,
    "embed": tflir.Model.embed,
    "export": tflir.parse,
    "graph": tflir.Model.graph,
    "import": tflir.Model.to_text,
    "inspect": tflir.Model.inspect,
    "join": tflir.Model.join,
    "metadata": tflir.Model.metadata,
    "optimize": tflir.Model.optimize,
    "quantize": tflir.Model.quantize,
    "run": tflir.Model.run,
    "stablehlo": tflir.Model.to_stablehlo,
    "weights": tflir.Weights.save,
}

EDITS = [
    (DESCRIBED, ["--drop-metadata", CARD], lambda model: model.remove_metadata_entry(CARD)),
    (INT8, ["--outputs", FEATURES], lambda model: model.cut(outputs=[FEATURES])),
    (INT8, ["--inputs", "@12"], lambda model: model.cut(inputs=model.main.ops[3].outputs)),
    (INT8, ["--add-output", FEATURES], lambda model: model.add_outputs([FEATURES])),
    (INT8, ["--rename", "keras_tensor=x"], lambda model: model.rename({"keras_tensor": "x"})),
    (INT8, ["--strip"], tflir.Model.strip),
    (INT8, ["--infer-shapes"], tflir.Model.infer_shapes),
    (INT8, ["--batch", "3"], lambda model: model.set_batch(3)),
    (INT8, ["--io-type", "float32"], lambda model: model.set_io_type(np.float32)),
    (SHAPES, ["--static"], tflir.Model.make_static),
    (SHAPES, ["--pixels", "bgr", "--std", "255"], lambda model: model.take_pixels("bgr", std=255)),
    (SHAPES, ["--labels", LABELS], lambda model: model.set_labels(LABELS.read_text().split())),
    (LOOPS, ["--add-signature", "run"], lambda model: model.add_signature("run")),
    (CODEC, ["--keep-signature", "encode"], lambda model: model.keep_signatures(["encode"])),
    (
        CODEC,
        ["--input-shape", "encode:x=3x32"],
        lambda model: model.set_input_shapes({"encode:x": (3, 32)}),
    ),
]


def test_every_command_has_a_method():
    listed = set(re.findall(r"^  ([a-z]+) ", command("--help").decode(), re.MULTILINE))
    assert listed - {"completions", "edit", "help", "translate"} == set(METHODS)


def test_every_edit_has_a_method():
    listed = set(re.findall(r"^ +(?:-\w, )?(--[a-z-]+)", command("edit", "-h").decode(), re.M))
    tested_apart = {"--set-weights", "--requantize", "--set-metadata", "--attach", "--set-member"}
    general = {"--member", "--output", "--buffers", "--force", "--help", "--mean", "--std"}
    assert listed - tested_apart - general == {flags[0] for _, flags, _ in EDITS}


@pytest.mark.parametrize(("path", "flags", "edit"), EDITS, ids=[flags[0] for _, flags, _ in EDITS])
def test_an_edit_writes_the_command_s_bytes(path, flags, edit):
    model = tflir.load(path)
    edit(model)
    assert model.to_bytes() == command("edit", path, "-o", "-", *flags)


@pytest.mark.parametrize("by_value", [False, True])
def test_the_halves_of_a_model_are_joined(model, by_value):
    head, tail = model.copy(), model.copy()
    head.cut(outputs=[FEATURES])
    tail.cut(inputs=[FEATURES])
    head.join(tail, connect={head.main.outputs[0]: tail.main.inputs[0]} if by_value else None)
    image = np.random.default_rng(0).integers(-128, 128, (1, 8, 8, 8), np.int8)
    np.testing.assert_array_equal(run(head, image), run(model, image))
    assert len(tail.main.ops) == 4


def test_members_are_set_as_the_command_sets_them(tmp_path):
    bundle, new = DATA / "bundles/two_models.task", tmp_path / "new.task"
    tflir.set_members(bundle, {"first.tflite": INT8, "notes": LABELS.read_bytes()}, new)
    flags = ["--set-member", f"first.tflite={INT8}", "--set-member", f"notes={LABELS}"]
    assert new.read_bytes() == command("edit", bundle, "-o", "-", *flags)
    tflir.set_members(new, {"extra.tflite": tflir.load(FLOAT)}, new)
    assert not tflir.load(new, member="extra.tflite").diff(tflir.load(FLOAT))


def test_budgets(model):
    arena = model.cost().micro_arena_bytes
    assert model.check(runtime=["2.14.0", "micro"], max_arena=arena, deny=["warnings"]) == []
    ops = [op.name for op in model.inspect().ops if op.name != "TANH"]
    findings = model.check(max_size=1000, max_arena=arena - 1, allow_ops=ops)
    assert [finding.kind for finding in findings] == ["size", "arena", "unlisted-op"]


def test_a_model_is_joined_with_itself(model):
    with pytest.warns(tflir.ModelWarning, match="serving_default_2"):
        model.join(model, side_by_side=True)
    assert model.to_bytes() == command("join", INT8, INT8, "-o", "-", "--side-by-side")


@pytest.mark.filterwarnings("ignore::tflir.ModelWarning")
def test_stripping_makes_no_file_larger(any_path):
    model = tflir.load(any_path)
    model.strip()
    assert len(model.to_bytes()) <= any_path.stat().st_size


def test_an_edit_that_fails_changes_nothing(model):
    before = model.to_text()
    with pytest.raises(tflir.Error, match=FEATURES):
        model.cut(outputs=[FEATURES[:-1]])
    with pytest.raises(tflir.Error, match="RESHAPE"):
        model.set_input_shapes({model.main.inputs[0]: [1, 64, 64, 8]})
    assert model.to_text() == before


@pytest.mark.parametrize(
    ("arguments", "method"),
    [
        (["import"], tflir.Model.to_text),
        (["import", "--plain"], lambda model: model.to_text(plain=True)),
        (["import", "--generic"], lambda model: model.to_text(generic=True)),
        (["import", "--weights", "elided"], lambda model: model.to_text(weights="elided")),
        (["stablehlo"], tflir.Model.to_stablehlo),
        (["dump"], tflir.Model.dump),
        (["dump", "--json"], tflir.Model.to_json),
    ],
)
def test_a_text_is_the_command_s(model, arguments, method):
    assert method(model) == command(*arguments, INT8).decode()


@pytest.mark.parametrize("buffers", ["auto", "inline", "appended"])
def test_saving_is_converting(model, buffers):
    converted = command("convert", INT8, "-o", "-", "--buffers", buffers)
    assert model.to_bytes(buffers=buffers) == converted


@pytest.mark.parametrize(
    ("name", "file", "write"),
    [
        ("stablehlo", "model.mlir", tflir.Model.save_stablehlo),
        ("embed", "model.cc", tflir.Model.embed),
        ("weights", "model.safetensors", lambda model, path: model.weights.save(path)),
        ("graph", "model.svg", lambda model, path: path.write_bytes(model.graph().encode())),
        ("graph", "model.dot", lambda model, path: path.write_bytes(model.graph("dot").encode())),
    ],
)
def test_a_file_is_the_command_s(model, tmp_path, name, file, write):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    ours.mkdir()
    theirs.mkdir()
    write(model, ours / file)
    command(name, INT8, "-o", theirs / file)
    assert contents(ours) == contents(theirs)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_inspect_and_cost(model):
    summary = model.inspect()
    assert (summary.minimum_runtime, summary.file_bytes) == ("1.14.0", INT8.stat().st_size)
    scores = summary.signatures[0].outputs["output_0"]
    assert (scores.dtype, scores.shape) == ("int8", (1, 4))
    assert (scores.quantization.scale, scores.quantization.zero_point) == (1 / 256, -128)
    dense = model.inspect_operators()[4]
    assert (dense.site.name, dense.version, dense.inputs[2]) == ("FULLY_CONNECTED", 4, None)
    assert dense.options["weights_format"] == "DEFAULT"
    assert model.cost().subgraphs[0].operators[4].macs == 32 * 64


def test_every_model_gives_reports(any_path):
    model = tflir.load(any_path)
    count = sum(subgraph.operators for subgraph in model.inspect().subgraphs)
    assert len(model.inspect_operators()) == count
    assert sum(len(subgraph.operators) for subgraph in model.cost().subgraphs) == count


def test_check(model):
    assert model.check(runtime="2.14.0") == []
    finding = model.check(runtime="1.5")[0]
    assert (finding.severity, finding.kind) == ("error", "too-new")
    assert finding.message in str(finding)
    assert model.check(runtime="1.5", allow=["too-new"]) == []


def test_check_knows_the_app_s_kernels():
    model = load("custom_attrs_extract_patches")
    codes = [op.custom_code for op in model.main.ops if op.custom_code]
    assert any(finding.severity == "error" for finding in model.check(stock=True))
    assert model.check(stock=True, allow_custom=codes) == []


def test_diff(model):
    changed = model.copy()
    changed.main.ops[0].attributes["fused_activation_function"] = "RELU6"
    (difference,) = model.diff(changed)
    assert (difference.change, difference.field) == ("changed", "options.fused_activation_function")
    assert difference.old.operator == 0
    assert model.diff(tflir.load(FLOAT))


def test_metadata_is_a_dict(model):
    assert model.metadata() is None
    described = tflir.load(DESCRIBED)
    assert described.metadata() == json.loads(command("metadata", DESCRIBED, "--exact"))

    labels = {"name": "labels.txt", "type": "TENSOR_AXIS_LABELS"}
    outputs = [{"name": "scores", "associated_files": [labels]}]
    subgraph = {"input_tensor_metadata": [{"name": "image"}], "output_tensor_metadata": outputs}
    metadata = {"name": "Pets", "subgraph_metadata": [subgraph]}
    model.set_metadata(metadata, files={"labels.txt": b"cat\ndog\nfish\nbird\n"})
    saved = tflir.load(model.to_bytes())
    assert saved.metadata()["subgraph_metadata"] == [subgraph]
    assert saved.inspect().card.outputs[0].labels[0].first == ["cat", "dog", "fish"]


def test_files_are_attached_and_extracted(model, tmp_path):
    model.attach({"notes.txt": b"hello"})
    assert model.attached_files() == {"notes.txt": b"hello"}
    assert model.extract_files(tmp_path) == [tmp_path / "notes.txt"]
    assert contents(tmp_path) == {"notes.txt": b"hello"}


def test_any_metadata_entry_can_be_set(model):
    model.set_metadata_entry("build", b"\x0042")
    assert tflir.load(model.to_bytes()).metadata_entry("build") == b"\x0042"


def test_the_package_brings_the_command(tmp_path):
    script = Path(sysconfig.get_path("scripts"), "tflir")
    piped = subprocess.run([script, "import", "-"], input=INT8.read_bytes(), capture_output=True)
    assert piped.stdout.startswith(b"module ")
    assert python("-m", "tflir", "check", INT8, "--runtime", "1.5").returncode == 1
    assert python("-m", "tflir", "unknown").returncode == 2
