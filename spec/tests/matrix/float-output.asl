// PTO-TEST: {"id":"MATRIX-FLOAT-OUTPUT-TEST-001","source":"spec/matrix/float-output.asl","requirements":["MATRIX-FLOAT-OUTPUT-001"],"kind":"boundary","summary":"Floating-point results round and signal","pass_condition":"underflow needs a tiny, inexact value, and each type signs its zeros as assigned","related_sources":[]}

func Expect(x: Float, data_type: TileDataType, want: integer, flags: Flags)
begin
    let control = NumericExecutionControl { rounding_mode = NumericRound_RTP, saturating = FALSE };
    let (word, raised) = FloatOutput(x, data_type, control);
    assert UInt(word) == want && raised == flags;
end;

func main() => integer
begin
    let above_one = Finite(1.0 + 2.0 ^ -40);
    Expect(above_one, TileDataType_FP32, 0x3f800001, INEXACT);
    Expect(above_one, TileDataType_FP16, 0x3c01, INEXACT);
    Expect(above_one, TileDataType_BF16, 0x3f81, INEXACT);
    Expect(above_one, TileDataType_E4M3, 0x39, INEXACT);
    Expect(above_one, TileDataType_HiF8, 0x09, INEXACT);
    Expect(Finite(-(2.0 ^ -9)), TileDataType_E4M3, 0x81, NO_FLAGS);
    Expect(Finite(-1.01), TileDataType_E4M3, 0xb8, INEXACT);
    Expect(Finite(-1.0), TileDataType_HiF8, 0x88, NO_FLAGS);
    Expect(Finite(2.0 ^ -14 - 2.0 ^ -40), TileDataType_FP16, 0x0400, UNDERFLOW OR INEXACT);

    let minus_zero = FromSp(0x80000000[31:0]);
    Expect(minus_zero, TileDataType_FP16, 0x8000, NO_FLAGS);
    Expect(minus_zero, TileDataType_E4M3, 0x80, NO_FLAGS);
    Expect(minus_zero, TileDataType_HiF8, 0, NO_FLAGS);
    let speck = Finite(-(2.0 ^ -200));
    Expect(speck, TileDataType_FP16, 0x8000, UNDERFLOW OR INEXACT);
    Expect(speck, TileDataType_E4M3, 0, UNDERFLOW OR INEXACT);
    Expect(speck, TileDataType_HiF8, 0, UNDERFLOW OR INEXACT);
    return 0;
end;
