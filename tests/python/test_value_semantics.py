"""No alias is ever seen, though aggregates are shared until they are written."""

import pytest

from tests.python.support import machine, printed

TYPES = """
type Row of array [[{length}]] of integer;
type Tile of record {{ count: integer, row: Row }};
type Oops of exception {{ tile: Tile }};
var tiles: array [[3]] of Tile;
var kept: Tile;

func Bump(seen: Tile) => integer
begin tiles[[1]].row[[2]] = 9; return seen.row[[2]]; end;
func Keep() => integer begin kept = tiles[[1]]; return 4; end;
pure func With(tile: Tile, value: integer) => Tile
begin var result = tile; result.row[[2]] = value; result.count = tile.row[[2]]; return result; end;
func Show(tile: Tile) begin tiles[[1]].count = 8; print tile.count; end;
"""

CASES = {
    "assignment": ("var a = tiles[[1]]; a.row[[2]] = 5; print tiles[[1]].row[[2]];", "0"),
    "let": ("tiles[[1]].count = 1; let a = tiles; tiles[[1]].count = 2; print a[[1]].count;", "1"),
    "neighbours": ("tiles[[1]].row[[2]] = 5; print tiles[[0]].row[[2]], kept.row[[2]];", "00"),
    "callee writes": ("tiles[[1]].row[[2]] = 1; print Bump(tiles[[1]]);", "1"),
    "procedure writes": ("tiles[[1]].count = 1; Show(tiles[[1]]);", "1"),
    "right side shares": (
        "tiles[[1]].count = 1; tiles[[1]].count = Keep(); print kept.count;",
        "1",
    ),
    "copy between stores": (
        "kept.count = 1; tiles[[0]] = kept; kept.count = 2; print tiles[[0]].count;",
        "1",
    ),
    "element to element": (
        "tiles[[0]].count = 1; tiles[[1]] = tiles[[0]]; tiles[[0]].count = 2;"
        "print tiles[[1]].count;",
        "1",
    ),
    "update in a loop": (
        "for i = 1 to 3 do kept = With(kept, i); print kept.count; end;",
        "012",
    ),
    "copy in a loop": (
        "var a: Tile; var b: Tile; a.count = 1;"
        "for i = 2 to 4 do a.count = i; print b.count; b = a; end;",
        "023",
    ),
    "tuple": (
        "var pair: (Tile, integer) = (kept, 1); let old = pair; kept.count = 3; pair = (kept, 2);"
        "print old.item0.count, pair.item0.count;",
        "03",
    ),
    "exception": (
        "kept.count = 1; try throw Oops { tile = kept };"
        "catch when e: Oops => kept.count = 2; print e.tile.count; end;",
        "1",
    ),
    "fill": (
        "var a: Row; let b = a; for i = 1 to 3 do a[[i]] = 7; end;"
        "print a[[0]], a[[3]], a[[4]], b[[3]];",
        "0700",
    ),
    "fill at an offset": (
        "kept = tiles[[0]]; for t = 0 to 1 do for i = 1 to 2 do let at = (t + i) as integer{0..3};"
        "tiles[[t]].row[[at]] = 7; end; end;"
        "for i = 0 to 4 do print tiles[[0]].row[[i]], tiles[[1]].row[[i]], kept.row[[i]]; end;",
        "000700770070000",
    ),
    "part to part": (
        "kept.row[[1]] = 1; tiles[[0]].row[[1]] = 3; tiles[[0]].row = kept.row; kept.row[[1]] = 2;"
        "tiles[[0]].row[[0]] = 4; print tiles[[0]].row[[1]], kept.row[[0]];",
        "10",
    ),
    "fresh locals": ("for i = 1 to 2 do var a: Row; print a[[1]]; a[[1]] = i; end;", "00"),
}


@pytest.mark.parametrize("length", [5, 3000])
@pytest.mark.parametrize("case", CASES)
def test_no_alias_is_seen(case, length):
    body, expected = CASES[case]
    main = f"func main() => integer begin {body} return 0; end;"
    assert printed(TYPES.format(length=length) + main) == expected


@pytest.mark.parametrize("length", [4, 1024, 1025, 5000])
def test_an_array_of_any_length_passes_through_a_width_parameter(length):
    text = f"""
        func Mark{{N}}(x: bits(N), given: array [[N]] of integer, at: integer)
            => array [[N]] of integer
        begin var result = given; result[[at]] = given[[0]] + 1; return result; end;
        func main() => integer
        begin
            var a: array [[{length}]] of integer;
            let b = Mark{{{length}}}(Zeros{{{length}}}, a, {length - 1});
            print a[[{length - 1}]], b[[{length - 1}]], b[[{length - 2}]];
            - = Mark{{{length}}}(Zeros{{{length}}}, a, {length});
            return 0;
        end;
    """
    assert printed(text) == "010error on line 3"


def test_reset_gives_fresh_state():
    running = machine("""
        var memory: array [[4096]] of bits(8);
        func Poke() => bits(8) begin memory[[77]] = memory[[77]] + 1; return memory[[77]]; end;
    """)
    assert [running.call("Poke"), running.call("Poke")] == [1, 2]
    running.reset()
    assert running.call("Poke") == 1
