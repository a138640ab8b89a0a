// PTO-TEST: {"id":"MATRIX-COLUMN-PARAMETERS-TEST-001","source":"spec/matrix/tile.asl","requirements":["MATRIX-COLUMN-PARAMETERS-001"],"kind":"execution","summary":"Parameters apply by column or throughout","pass_condition":"each column takes its own scale and slope only where the mode or activation says so","related_sources":[]}

// Row 0 holds 1 and row 1 holds -1. Column k has the scale 2^k and the slope 2^-k.
func Check(code: integer, relu_mode: bits(3), by_column: boolean)
begin
    var tile: Tile;
    var command: MatrixCommand;
    command.pre_quant_mode = code[5:0];
    command.relu_mode = relu_mode;
    for column = 0 to COLUMNS - 1 do
        tile[[0]][[column]] = ToWord(0x3f800000);
        tile[[1]][[column]] = ToWord(0xbf800000);
        command.quant_params[[column]] = ToWord((127 + column) * 2 ^ 23);
        command.relu_params[[column]] = ToWord((127 - column) * 2 ^ 10);
    end;
    let (result, flags) = ConvertTile(tile, command);
    for column = 0 to COLUMNS - 1 do
        let k = if by_column then column else 0;
        assert FiniteValue{32}(result[[0]][[column]][31:0], Binary32()) == 2.0 ^ k;
        assert FiniteValue{32}(result[[1]][[column]][31:0], Binary32()) == -(2.0 ^ -k);
    end;
    assert flags == NO_FLAGS;
end;

func main() => integer
begin
    Check(27, '010', FALSE);
    Check(38, '011', TRUE);
    return 0;
end;
