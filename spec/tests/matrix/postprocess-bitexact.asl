// PTO-TEST: {"id":"PTO-MATRIX-POSTPROCESS-BITEXACT-TEST-001","source":"spec/matrix/conversion.asl","requirements":["PTO-MATRIX-POSTPROCESS-BITEXACT-001"],"kind":"execution","summary":"An element is activated exactly and then converted","pass_condition":"the multiplier applies before the one rounding, and special values come out canonical","related_sources":[]}

// The scale is 1 + 2^-10 and the slope 2^-4.
func Expect(value: integer, code: integer, relu_mode: bits(3), want: integer, flags: Flags)
begin
    let control = NumericExecutionControl { rounding_mode = NumericRound_RTZ, saturating = FALSE };
    let output_type = DecodeMode(code[5:0], TileDataType_FP32).output_type;
    let (scale, slope) = (ToWord(0x3f802000), ToWord(0x3d800000 >> 13));
    let (word, raised) = TileProfileMatrixPostProcessWithFlags(
        ToWord(value), code[5:0], relu_mode, '0000', output_type, scale, slope, control);
    assert word == ToWord(want) && raised == flags;
    assert word == TileProfileMatrixPostProcess(
        ToWord(value), code[5:0], relu_mode, '0000', output_type, scale, slope, control);
end;

func main() => integer
begin
    // 1 + 2^-11 alone would round down to 1; scaled, it is just past a tie.
    Expect(0x3f801000, 32, '010', 0x3c02, INEXACT);
    // -2^17 is too large for FP16 until the slope has been applied.
    Expect(0xc8000000, 32, '010', 0xf000, NO_FLAGS);
    Expect(0xc8000000, 32, '000', 0xfc00, OVERFLOW OR INEXACT);
    Expect(0xff800000, 32, '001', 0, NO_FLAGS);
    Expect(0xff800001, 32, '001', 0x7e00, INVALID);
    Expect(-31, 3, '010', -1, INEXACT);
    Expect(0x3f880000, 25, '000', 0x09, INEXACT);

    // The maxima come from the accumulators, not from the results that ReLU has cleared.
    var tile: Tile;
    var command: MatrixCommand;
    for column = 0 to COLUMNS - 1 do
        tile[[0]][[column]] = ToWord(0xbf800001);
    end;
    command.accumulator_type = TileDataType_FP32;
    command.pre_quant_mode = 1[5:0];
    command.relu_mode = RELU_PLAIN;
    command.row_max = TRUE;
    command.group_n_code = '0001';
    let legal = CommitMatrixResult(tile, command);
    assert legal && IsZero(_Result[[0]][[0]]);
    assert _RowMax[[0]] == ToWord(0xbf800001) && _GroupMax[[0]][[2]] == ToWord(0xbf800001);
    return 0;
end;
