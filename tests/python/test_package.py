"""The generated package as its users see it."""

import copy
import enum
import pickle
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from unittest import mock

import pytest

from specparse.links.link import Link, Origin
from tests.python.support import package, rendered

SPEC = """
constant LANES = 4;
type Mode of enumeration { Off, On };
type Other of enumeration { Elsewhere };
type Word of bits(16);
type Control of record { mode: Mode, gain: real, taps: array [[LANES]] of integer{0..9} };
config DEPTH: integer{1..4096} = 2000;
var _PC: Word;
var _Control: Control;
var _Memory: array [[DEPTH]] of bits(8);

readonly func Load(address: integer) => bits(8) begin return _Memory[[address]]; end;
func Step(address: integer) => bits(8)
begin
    _PC = _PC + 2;
    _Control.taps[[1]] = 3;
    _Memory[[1500]] = '00000111';
    return Load(address);
end;
func Get() => Control begin return _Control; end;
func Set(control: Control) begin _Control = control; end;
func Split{N}(x: bits(N), at: integer{0..N-1}) => (bits(1), Mode, real)
begin
    return (x[at], On, Real(at) / 4.0);
end;
func Check(x: Word, flag: boolean)
begin
    assert x == _PC;
end;
"""


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    return package(tmp_path_factory.mktemp("package"), SPEC, hooks=["Load"])


@pytest.fixture
def model(generated):
    return generated.Model()


def test_values_have_their_python_types(generated, model):
    bit, mode, real = model.Split(8, 0b10, at=1)
    assert (bit, real) == (1, Fraction(1, 4))
    assert mode is generated.On is generated.Mode.On
    assert isinstance(mode, enum.IntEnum)
    assert (generated.LANES, generated.Word, model.state.DEPTH) == (4, int, 2000)
    assert model.Get() == generated.Control(mode=generated.Off, gain=0, taps=[0, 0, 0, 0])
    assert model.Get().taps == [0] * 4 != model.Get().taps[:3]
    assert {"Step", "state"} <= set(dir(model))
    assert "On" in dir(generated)
    assert generated.Model.Set.__annotations__ == {"control": generated.Control, "return": None}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda p, m: m.Check(1 << 16, True), r"Check: x: 65536 is not of type bits\(16\)"),
        (lambda p, m: m.Check(-1, True), "bits"),
        (lambda p, m: m.Check(True, True), "bits"),
        (lambda p, m: m.Check(1.0, True), "bits"),
        (lambda p, m: m.Check(1 << 99999, True), "100000 bits"),
        (lambda p, m: m.Check(0, 1), "boolean"),
        (lambda p, m: m.Split(4, 16, 0), r"bits\(4\)"),
        (lambda p, m: m.Split(4, 1, 4), r"integer\{0..3\}"),
        (lambda p, m: m.Set(None), "Control"),
        (lambda p, m: p.Control(mode=p.On), "takes the fields"),
        (lambda p, m: p.Control(mode=p.Elsewhere, gain=1, taps=[0] * 4), "mode"),
        (lambda p, m: p.Control(mode=p.On, gain=0.1, taps=[0] * 4), "gain"),
        (lambda p, m: p.Control(mode=p.On, gain=1, taps=[0] * 5), "taps"),
        (lambda p, m: p.Control(mode=p.On, gain=1, taps=[10] * 4), "taps"),
        (lambda p, m: setattr(m.state, "_PC", -1), "_PC"),
        (lambda p, m: m.state._Memory.__setitem__(3, 256), "bits"),
        (lambda p, m: m.restore(None), "snapshot"),
    ],
)
def test_values_from_python_are_checked(generated, model, call, message):
    with pytest.raises(generated.ArgumentError, match=message):
        call(generated, model)


def test_no_alias_crosses_the_boundary(generated, model):
    taps = [1, 2, 3, 4]
    control = generated.Control(mode=generated.On, gain=Fraction(1, 3), taps=taps)
    model.Set(control)
    taps[0] = control.taps[2] = model.Get().taps[3] = 9
    assert (model.Get().taps, control.taps) == ([1, 2, 3, 4], [1, 2, 9, 4])
    result, read = model.Get(), model.state._Control
    model.Step(0)
    assert (result.taps[1], read.taps[1], model.Get().taps[1]) == (2, 2, 3)
    copy.copy(model.state._Control).taps[0] = 7
    assert model.Get().taps[0] == 1
    assert pickle.loads(pickle.dumps(control)) == control


def test_state_can_be_assigned_whole_or_in_part(generated, model):
    model.state._PC = 6
    model.state._Memory[1999] = 5
    model.state._Memory[10:12] = b"\x01\x02"
    model.state._Control.taps[-1] = 8
    assert (model.Step(1999), model.Load(11), model.state._PC) == (5, 2, 8)
    assert model.Get().taps == [0, 3, 0, 8]
    with pytest.raises(AttributeError, match="config"):
        model.state.DEPTH = 1
    with pytest.raises(AttributeError, match="no global"):
        model.state._Pc = 1


def test_models_share_nothing(generated, model):
    model.Step(0)
    twin = copy.deepcopy(model)
    twin.Step(0)
    fresh = generated.Model()
    assert [each.state._PC for each in (fresh, model, twin)] == [0, 2, 4]
    assert (fresh.Load(1500), fresh.Get().taps[1]) == (0, 0)


def test_snapshots_restore_and_show_changes(generated, model):
    start = model.snapshot()
    for _ in range(2):
        model.Step(0)
        assert model.changes(start) == [
            ("_PC", 0, 2),
            ("_Control.taps[1]", 0, 3),
            ("_Memory[1500]", 0, 7),
        ]
        stepped = model.snapshot()
        model.restore(start)
        assert model.changes(start) == []
    other = generated.Model()
    other.restore(stepped)
    assert other.Load(1500) == 7


def test_a_hook_is_replaced_in_one_model(generated, model):
    def load(address):
        model.state._PC = 100
        return address + 1

    model.Load = load
    assert (model.Step(4), model.state._PC, generated.Model().Step(4)) == (5, 100, 0)
    with pytest.raises(generated.ArgumentError, match="result") as raised:
        model.Step(255)
    assert [frame.function for frame in raised.value.stack] == ["Load", "Step"]
    model.replace("Load", None)
    assert model.Step(4) == 0
    with pytest.raises(KeyError):
        generated.Model(hooks={"Load": {}.__getitem__}).Step(1)
    with pytest.raises(AttributeError, match="--hook Get"):
        model.Get = print


def test_patching_tools_can_undo_a_hook(model, monkeypatch):
    with mock.patch.object(model, "Load", return_value=9):
        assert model.Step(0) == 9
    assert model.Step(0) == 0
    monkeypatch.setattr(model, "Load", lambda address: 8)
    assert model.Step(0) == 8
    monkeypatch.undo()
    assert model.Step(0) == 0


def test_a_subclass_has_attributes_of_its_own(generated):
    class Bench(generated.Model):
        def __init__(self):
            super().__init__()
            self.loads = []
            self.Load = lambda address: self.loads.append(address) or 1

    bench = Bench()
    assert (bench.Step(5), bench.loads) == (1, [5])
    assert copy.copy(bench).loads is bench.loads is not copy.deepcopy(bench).loads
    del bench.loads
    assert not hasattr(bench, "loads")
    for name in ("Step", "state"):
        with pytest.raises(AttributeError):
            setattr(bench, name, print)


def test_a_snapshot_can_be_copied_and_pickled(generated, model):
    model.Step(0)
    for saved in (copy.deepcopy(model.snapshot()), pickle.loads(pickle.dumps(model.snapshot()))):
        other = generated.Model()
        other.restore(saved)
        assert other.changes(model.snapshot()) == []
        other.state._Memory[0] = 1
        assert other.changes(saved) == [("_Memory[0]", 0, 1)]


def test_a_loop_calls_a_pure_hook_in_every_pass(tmp_path):
    text = """
    pure func Bound() => integer begin return 3; end;
    func Count() => integer
    begin
        var passes: integer = 0;
        while passes < Bound() looplimit 20 do passes = passes + 1; end;
        return passes;
    end;
    """
    falling = iter(range(9, 0, -1))
    model = package(tmp_path, text, hooks=["Bound"]).Model(hooks={"Bound": falling.__next__})
    assert model.Count() == 5


def test_a_pure_hook_is_never_remembered(tmp_path):
    text = """
        var seen: integer;
        pure func Gain(x: bits(2)) => integer begin return 1; end;
        pure func Twice(x: bits(2)) => integer begin return Gain(x) + Gain(x); end;
        func Run() => integer begin return seen + Twice('01') + seen; end;
    """
    model = package(tmp_path, text, hooks=["Gain"]).Model()
    assert model.Run() == 2

    def gain(x):
        model.state.seen += 10
        return 3

    model.replace("Gain", gain)
    assert model.Run() == 26


def test_an_error_names_its_place_and_contracts(generated, model):
    with pytest.raises(generated.AslError) as raised:
        model.Check(5, True)
    assert str(raised.value).splitlines() == [
        "test.asl:27: assertion failed: x == _PC",
        "  x = 0x0005",
        "  _PC = 0x0000",
        "  in Check (test.asl:27)",
        "  contracts: C-001, C-002",
    ]
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
    with pytest.raises(generated.AslError, match="index 2000") as raised:
        model.Step(2000)
    assert [(frame.function, frame.line) for frame in raised.value.stack] == [
        ("Load", 11),
        ("Step", 17),
    ]


def test_each_function_carries_its_source_and_contracts():
    files, places = rendered(SPEC)
    path, first, last = places["Get"]
    lines = files[path].splitlines()[first - 1 : last]
    assert path == "model/units/unit_a.py"
    assert lines[:2] == ["# test.asl:19", "# ndf: implements=C-001,C-002"]
    assert lines[-1] == "    return s._Control"
    assert files == rendered(SPEC).files


def test_text_stays_text(tmp_path):
    hostile = '../"""\nraise SystemExit\r# \\ é'
    text = r'func Say() begin print "\"\"\" \\ \n {x} %s"; assert FALSE; end;'
    origin = Origin(hostile, (Link(hostile, "owns"),))
    generated = package(tmp_path, text, origin=origin, path=hostile)
    output = []
    with pytest.raises(generated.AslError) as raised:
        generated.Model(write=output.append).Say()
    assert output == ['""" \\ \n {x} %s']
    assert (raised.value.file, raised.value.contracts) == (hostile, (hostile,))


def test_the_package_needs_only_the_standard_library(generated):
    folder = Path(generated.__file__).parents[1]
    script = f"import {generated.__name__} as p; print(p.Model().Step(1500))"
    command = [sys.executable, "-S", "-O", "-c", script]
    assert subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout == "7\n"


def test_the_type_stub_catches_a_wrong_argument(generated):
    folder = Path(generated.__file__).parents[1]
    (folder / "bench.py").write_text(
        f"from {generated.__name__} import Control, Model, On\n"
        "model = Model()\n"
        "model.Set(Control(mode=On, gain=1, taps=[model.state._Memory[0]]))\n"
        "model.Set(On)\n"
    )
    command = [sys.executable, "-m", "mypy", "--strict", "bench.py"]
    report = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    assert re.findall(r"^(\S+): error", report, re.MULTILINE) == ["bench.py:4"]
