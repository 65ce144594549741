"""Reading and writing, and the errors and warnings that they give."""

import copy
import pickle
import shutil
import warnings

import pytest
from support import DATA, FEATURES, INT8, ROOT, command

import tflir

BROKEN_RULE = """func.func @main(%x: tensor<4xf32>) -> tensor<5xf32> {
  %y = "tfl.tanh"(%x) : (tensor<4xf32>) -> tensor<5xf32>
  return %y : tensor<5xf32>
}"""


def test_a_model_survives_bytes_and_text(any_path):
    model = tflir.load(any_path)
    assert not tflir.load(model.to_bytes()).diff(model)
    assert not tflir.parse(model.to_text()).diff(model)


@pytest.mark.parametrize("form", [bytes, bytearray, memoryview])
def test_bytes_of_any_kind_are_a_source(model, form):
    assert not tflir.load(form(INT8.read_bytes())).diff(model)


def test_a_bundle_needs_a_member():
    bundle = DATA / "bundles/nested.task"
    assert "detector.tflite" in tflir.members(bundle)
    assert tflir.members(INT8) == []
    assert tflir.load(bundle, member="detector.tflite").main.ops
    with pytest.raises(tflir.Error, match=r"member=.*detector\.tflite"):
        tflir.load(bundle)
    with pytest.raises(tflir.Error, match="absent"):
        tflir.load(bundle, member="absent")


def test_a_model_is_saved_over_its_own_file(tmp_path):
    path = shutil.copy(INT8, tmp_path)
    model = tflir.load(path)
    model.cut(outputs=[FEATURES])
    model.save(path)
    assert len(tflir.load(path).main.ops) == 4
    assert model.to_bytes() == (tmp_path / INT8.name).read_bytes()


def test_without_a_map_the_file_can_be_overwritten(model, tmp_path):
    path = tmp_path / "model.tflite"
    shutil.copy(INT8, path)
    unmapped = tflir.load(path, mmap=False)
    path.write_bytes(b"")
    assert not unmapped.diff(model)


def test_text_links_to_the_weights(tmp_path):
    path = shutil.copy(INT8, tmp_path)
    model = tflir.load(path)
    model.save_text(tmp_path / "model.mlir", weights="linked")
    assert (tmp_path / "model.mlir").stat().st_size < len(model.to_text())
    assert not tflir.parse(tmp_path / "model.mlir").diff(model)


def test_json_is_read_back(model):
    assert not tflir.parse(model.to_json()).diff(model)


def test_a_name_that_is_not_utf8_is_kept():
    model = tflir.load(DATA / "models/odd_name_not_utf8.tflite")
    constant = model.main.ops[0].inputs[1]
    assert constant.name == b"caf\xe9 \xff".decode(errors="surrogateescape")
    constant.name += "!"
    assert b"caf\xe9 \xff!" in model.to_bytes()


@pytest.mark.parametrize(
    "duplicate",
    [tflir.Model.copy, copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))],
)
def test_a_copy_is_changed_apart(model, duplicate):
    model.main.ops[0].attributes["fused_activation_function"] = "RELU6"
    other = duplicate(model)
    assert not other.diff(model)
    other.cut(outputs=[FEATURES])
    assert (len(model.main.ops), len(other.main.ops)) == (8, 4)


def test_the_system_s_errors_are_python_s(model, tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        tflir.load(tmp_path / "absent.tflite")
    assert caught.value.filename == str(tmp_path / "absent.tflite")
    with pytest.raises(FileNotFoundError):
        model.save(tmp_path / "absent/model.tflite")
    with pytest.raises(IsADirectoryError):
        tflir.load(tmp_path)


def test_an_error_has_a_kind_and_a_place(tmp_path):
    path = tmp_path / "model.mlir"
    path.write_text(BROKEN_RULE.replace("(%x) :", "(%z) :"))
    with pytest.raises(tflir.Error, match="%z") as caught:
        tflir.parse(path)
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.kind, error.place.file, error.place.line) == ("invalid", str(path), 2)
        assert error.message in str(error)


def test_a_model_of_a_newer_schema_is_shown_but_not_written():
    with pytest.warns(tflir.ModelWarning, match="AddOptions") as caught:
        model = tflir.load(DATA / "newer-schema/unknown_field.tflite")
    assert caught[0].message.kind == "unknown-field"
    assert model.inspect().ops[0].name == "ADD"
    assert [array.shape for array in model.weights.values()] == [(4,)]
    for use in model.to_bytes, model.to_text, model.strip, lambda: model.main:
        with pytest.raises(tflir.Error) as refusal:
            use()
        assert refusal.value.kind == "unsupported"


def test_input_past_a_limit_says_so():
    with pytest.raises(tflir.Error) as caught:
        tflir.parse("module attributes {a = " + "[" * 1000)
    assert caught.value.kind == "limit"


@pytest.mark.parametrize("size", [0, 3, 8, 100, 4000])
def test_a_truncated_model_is_an_error(size):
    with pytest.raises(tflir.Error):
        tflir.load(INT8.read_bytes()[:size])


def test_a_warning_points_at_the_caller_and_at_the_text():
    model = tflir.parse(BROKEN_RULE)
    with pytest.warns(tflir.ModelWarning) as caught:
        model.to_bytes()
    (warning,) = caught
    assert warning.filename == __file__
    assert (warning.message.kind, warning.message.place.line) == ("rule", 2)


def test_a_warning_that_is_an_error_writes_nothing(tmp_path):
    with warnings.catch_warnings():
        warnings.simplefilter("error", tflir.ModelWarning)
        with pytest.raises(tflir.ModelWarning):
            tflir.parse(BROKEN_RULE).save(tmp_path / "model.tflite")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda model: tflir.load(3), TypeError),
        (lambda model: tflir.parse("model.mlir"), ValueError),
        (lambda model: model.cut(outputs=FEATURES), TypeError),
        (lambda model: model.diff(INT8), TypeError),
        (lambda model: model.check(runtime="newest"), ValueError),
        (lambda model: model.check(allow=["everything"]), ValueError),
        (lambda model: model.to_bytes(buffers="outside"), ValueError),
        (lambda model: model.to_text(weights="none"), ValueError),
        (lambda model: model.set_batch(-1), ValueError),
        (lambda model: model.graph("png"), ValueError),
        (lambda model: model.functions["absent"], KeyError),
        (lambda model: model.metadata_entry("absent"), KeyError),
    ],
)
def test_a_wrong_argument_is_a_built_in_error(model, call, error):
    with pytest.raises(error):
        call(model)


def test_the_version_is_the_crate_s():
    assert f'version = "{tflir.__version__}"' in (ROOT / "Cargo.toml").read_text()
    assert command("--version").decode() == f"tflir {tflir.__version__}\n"


def test_a_member_is_saved_into_its_bundle(tmp_path):
    bundle = shutil.copyfile(DATA / "bundles/two_models.task", tmp_path / "b.task")
    model = tflir.load(bundle, member="first.tflite")
    model.strip()
    model.save(bundle)
    assert tflir.members(bundle) == ["first.tflite", "second.tflite"]
    assert not tflir.load(bundle, member="first.tflite").diff(model)
    assert tflir.load(DATA / "bundles/two_models.task", member="first.tflite").diff(model)


@pytest.mark.parametrize("method", ["save_text", "save_stablehlo"])
def test_only_a_model_replaces_its_source(tmp_path, method):
    path = shutil.copyfile(INT8, tmp_path / "model.tflite")
    model = tflir.load(path)
    model.strip()
    with pytest.raises(tflir.Error, match="would replace the input"):
        getattr(model, method)(path)
    assert path.read_bytes() == INT8.read_bytes()
    model.save(path)
