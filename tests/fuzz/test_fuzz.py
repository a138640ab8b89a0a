"""Quick seeded runs. With ASLREF set, every comparison of software includes ASLRef."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from tools.fuzz import engines, programs, simulation
from tools.fuzz.__main__ import main
from tools.fuzz.mutate import mutate
from tools.fuzz.shrink import shrink

REGRESSIONS = Path(__file__).with_name("regressions")


@pytest.mark.parametrize("seed", range(60))
def test_engines_agree_on_a_random_program(seed):
    assert engines.compare(programs.software(seed)) is None


@pytest.mark.parametrize("seed", range(12))
def test_verilog_agrees_with_python_on_a_random_function(seed):
    assert simulation.compare(programs.hardware(seed)) is None


@pytest.mark.parametrize("seed", range(10))
def test_damaged_programs_get_a_verdict(seed):
    random, text = Random(seed), programs.hardware(seed)
    for _ in range(30):
        mutant = mutate(text, random)
        assert engines.compare(mutant) is None, mutant


@pytest.mark.parametrize("path", sorted(REGRESSIONS.glob("*/*.asl")), ids=lambda path: path.stem)
def test_a_past_mismatch_stays_fixed(path):
    compare = simulation.compare if path.parent.name == "hardware" else engines.compare
    assert compare(path.read_text()) is None


def test_random_programs_are_well_typed_and_most_run_to_their_end():
    verdicts = Counter()
    for seed in range(30):
        specification, errors = engines.check(programs.software(seed))
        assert errors == []
        verdicts[engines.evaluate(specification).verdict] += 1
    assert verdicts["ok"] >= 20


def test_a_seed_always_gives_the_same_program():
    assert programs.software(5) == programs.software(5) != programs.software(6)


def test_shrinking_keeps_only_what_shows_the_fault():
    def prints_a_fraction(text):
        specification, errors = engines.check(text)
        return not errors and "main" in text and "/" in engines.evaluate(specification).stdout

    text = """
        var unused: integer;
        func main() => integer
        begin
            for i = 1 to 3 do
                if i > 0 then println Abs(0.5 + 2.0); else println "none"; end;
            end;
            return 2 + 3;
        end;
    """
    small = " ".join(shrink(text, prints_a_fraction).split())
    assert small == "func main() => integer begin println 0.5; return 1; end;"


def test_the_command_reports_an_engine_that_is_wrong(monkeypatch):
    assert CliRunner().invoke(main, ["software", "0", "1"]).exit_code == 0
    monkeypatch.setattr(engines, "run_python", lambda *_: engines.Outcome("ok", "wrong"))
    result = CliRunner().invoke(main, ["software", "0", "1", "--attempts", "0"])
    assert result.exit_code == 1
    assert "python: ok" in result.output
