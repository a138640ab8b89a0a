// PTO-TEST: {"id":"MATRIX-FLOAT-SPECIALS-TEST-001","source":"spec/matrix/float-output.asl","requirements":["MATRIX-FLOAT-SPECIALS-001"],"kind":"boundary","summary":"Special values have canonical results","pass_condition":"NaNs lose their sign and payload, and infinities overflow only where they must","related_sources":[]}

func Expect(pattern: integer, data_type: TileDataType, saturating: boolean,
            want: integer, flags: Flags)
begin
    let control = NumericExecutionControl {
        rounding_mode = NumericRound_RNE, saturating = saturating
    };
    let (word, raised) = FloatOutput(FromSp(pattern[31:0]), data_type, control);
    assert UInt(word) == want && raised == flags;
end;

func main() => integer
begin
    Expect(0xffc12345, TileDataType_FP32, FALSE, 0x7fc00000, NO_FLAGS);
    Expect(0x7f800001, TileDataType_BF16, FALSE, 0x7fc0, INVALID);
    Expect(0x7f800001, TileDataType_FP16, TRUE, 0, INVALID);
    Expect(0xff800000, TileDataType_FP16, FALSE, 0xfc00, NO_FLAGS);
    Expect(0xff800000, TileDataType_HiF8, FALSE, 0xef, NO_FLAGS);
    Expect(0xff800000, TileDataType_BF16, TRUE, 0xff7f, OVERFLOW OR INEXACT);
    Expect(0xff800000, TileDataType_E4M3, FALSE, 0x7f, OVERFLOW OR INEXACT);
    Expect(0xff800000, TileDataType_E5M2, FALSE, 0x7e, NO_FLAGS);
    Expect(0x80000000, TileDataType_E5M2, TRUE, 0, NO_FLAGS);
    return 0;
end;
