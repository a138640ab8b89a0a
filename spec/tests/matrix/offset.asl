// PTO-TEST: {"id":"MATRIX-OFFSET-TEST-001","source":"spec/matrix/integer-output.asl","requirements":["MATRIX-OFFSET-001"],"kind":"boundary","summary":"The offset is added after rounding and clamping","pass_condition":"each width clamps at both ends, and the offset moves no tie","related_sources":[]}

func Expect(x: real, step: QuantStep, offset: integer, want: integer, flags: Flags)
begin
    let control = NumericExecutionControl { rounding_mode = NumericRound_RNE, saturating = FALSE };
    let parameter = offset[26:0] :: Ones{37};
    let (word, raised) = IntegerOutput(Finite(x), step, parameter, TileDataType_S32, control);
    assert SInt(word) == want && raised == flags;
end;

func main() => integer
begin
    Expect(2.5, Quant_Offset9, 1, 3, INEXACT);
    Expect(15.0, Quant_Offset5, -16, -1, NO_FLAGS);
    Expect(16.0, Quant_Offset5, 32 + 15, 30, OVERFLOW OR INEXACT);
    Expect(-17.0, Quant_Offset5, 0, -16, OVERFLOW OR INEXACT);
    Expect(300.0, Quant_Offset9, -256, -1, OVERFLOW OR INEXACT);
    Expect(-256.0, Quant_Offset9, 512 + 255, -1, NO_FLAGS);
    Expect(70000.0, Quant_Offset17, -65536, -1, OVERFLOW OR INEXACT);
    Expect(-70000.0, Quant_Offset17, 131072 + 65535, -1, OVERFLOW OR INEXACT);
    return 0;
end;
