// PTO-TEST: {"id":"MATRIX-COMMIT-TEST-001","source":"spec/matrix/commit.asl","requirements":["MATRIX-COMMIT-001"],"kind":"atomicity","summary":"A commit publishes everything or nothing","pass_condition":"enabled outputs and all flags appear together, and an illegal command leaves no trace","related_sources":[]}

// Commits a tile from known state, and checks all of the state afterwards.
func Expect(command: MatrixCommand, legal: boolean, result: integer, row_max: integer,
            group_max: integer, flags: Flags)
begin
    var tile: Tile;
    tile[[1]][[0]] = ToWord(-(2 ^ 31));
    tile[[1]][[1]] = ToWord(2049);
    _Result[[1]][[1]] = ToWord(7);
    _RowMax[[1]] = ToWord(7);
    _GroupMax[[1]][[0]] = ToWord(7);
    _SystemRegisters.core_state[36:32] = INVALID;

    let accepted = CommitMatrixResult(tile, command);
    assert accepted == legal;
    assert UInt(_Result[[1]][[1]]) == result;
    assert UInt(_RowMax[[1]]) == row_max;
    assert UInt(_GroupMax[[1]][[0]]) == group_max;
    assert NumericStatusFlags() == (INVALID OR flags);
end;

func main() => integer
begin
    // S32 to BF16, with a scale of 1.
    var command: MatrixCommand;
    command.accumulator_type = TileDataType_S32;
    command.pre_quant_mode = 35[5:0];
    command.quant_params[[0]] = ToWord(0x3f800000);
    command.max_abs = TRUE;
    Expect(command, TRUE, 0x4500, 7, 7, INEXACT);

    command.row_max = TRUE;
    Expect(command, TRUE, 0x4500, 0x7fffffff, 7, INEXACT OR OVERFLOW);
    command.row_max = FALSE;
    command.group_n_code = '0001';
    Expect(command, TRUE, 0x4500, 7, 0x7fffffff, INEXACT OR OVERFLOW);

    command.row_max = TRUE;
    command.quant_params[[0]] = ToWord(0x7fc00000);
    Expect(command, FALSE, 7, 7, 7, NO_FLAGS);
    return 0;
end;
