// PTO-TEST: {"id":"MATRIX-FLOAT-OVERFLOW-TEST-001","source":"spec/matrix/float-output.asl","requirements":["MATRIX-FLOAT-OVERFLOW-001"],"kind":"boundary","summary":"Floating-point results overflow","pass_condition":"wide types judge after rounding and eight-bit ones before, even towards zero","related_sources":[]}

func Expect(x: real, data_type: TileDataType, saturating: boolean, want: integer, flags: Flags)
begin
    let control = NumericExecutionControl {
        rounding_mode = NumericRound_RTZ, saturating = saturating
    };
    let (word, raised) = FloatOutput(Finite(x), data_type, control);
    assert UInt(word) == want && raised == flags;
end;

func main() => integer
begin
    let overflow = OVERFLOW OR INEXACT;
    Expect(65535.0, TileDataType_FP16, FALSE, 0x7bff, INEXACT);
    Expect(65536.0, TileDataType_FP16, FALSE, 0x7c00, overflow);
    Expect(-65536.0, TileDataType_FP16, TRUE, 0xfbff, overflow);
    Expect(2.0 ^ 200, TileDataType_FP32, TRUE, 0x7f7fffff, overflow);
    Expect(448.0, TileDataType_E4M3, FALSE, 0x7e, NO_FLAGS);
    Expect(-448.5, TileDataType_E4M3, FALSE, 0x7f, overflow);
    Expect(-448.5, TileDataType_E4M3, TRUE, 0xfe, overflow);
    Expect(32768.0, TileDataType_HiF8, FALSE, 0x6e, NO_FLAGS);
    Expect(-32768.5, TileDataType_HiF8, FALSE, 0xef, overflow);
    Expect(32768.5, TileDataType_HiF8, TRUE, 0x6e, overflow);
    return 0;
end;
