// PTO-TEST: {"id":"MATRIX-MAXIMA-TEST-001","source":"spec/matrix/maxima.asl","requirements":["MATRIX-MAXIMA-001"],"kind":"execution","summary":"Rows and groups reduce to their maxima","pass_condition":"each group covers exactly its columns, and a row also covers its initial value","related_sources":[]}

func main() => integer
begin
    // Row 0 rises from 0 to 23, and row 1 falls from -1 to -24.
    var tile: Tile;
    for column = 0 to COLUMNS - 1 do
        tile[[0]][[column]] = ToWord(column);
        tile[[1]][[column]] = ToWord(-1 - column);
    end;
    var command: MatrixCommand;
    command.accumulator_type = TileDataType_S32;
    command.row_max_in[[0]] = ToWord(5);
    command.row_max_in[[1]] = ToWord(-(2 ^ 31));

    let (rows, row_flags) = RowMaxima(tile, command);
    assert SInt(rows[[0]]) == 23 && SInt(rows[[1]]) == -1 && row_flags == NO_FLAGS;

    command.group_n_code = '0001';
    let (eights, -) = GroupMaxima(tile, command);
    for group = 0 to 2 do
        assert SInt(eights[[0]][[group]]) == 8 * group + 7;
        assert SInt(eights[[1]][[group]]) == -1 - 8 * group;
    end;
    command.group_n_code = '0010';
    let (sixteens, -) = GroupMaxima(tile, command);
    assert SInt(sixteens[[0]][[0]]) == 15 && SInt(sixteens[[0]][[1]]) == 23;
    assert IsZero(sixteens[[0]][[2]]);

    command.max_abs = TRUE;
    command.row_max_init = TRUE;
    let (sizes, size_flags) = RowMaxima(tile, command);
    assert SInt(sizes[[0]]) == 23 && SInt(sizes[[1]]) == 2 ^ 31 - 1 && size_flags == OVERFLOW;

    tile[[0]][[0]] = ToWord(-(2 ^ 31));
    command.group_n_code = '0011';
    let (whole, whole_flags) = GroupMaxima(tile, command);
    assert SInt(whole[[1]][[0]]) == 24 && IsZero(whole[[1]][[1]]) && whole_flags == OVERFLOW;
    return 0;
end;
