// PTO-TEST: {"id":"MATRIX-INTEGER-SPECIALS-TEST-001","source":"spec/matrix/integer-output.asl","requirements":["MATRIX-INTEGER-SPECIALS-001"],"kind":"boundary","summary":"Special values have fixed integer results","pass_condition":"NaNs and infinities give the assigned integers and flags, with no offset","related_sources":[]}

func Expect(pattern: integer, saturating: boolean, want: integer, flags: Flags)
begin
    let control = NumericExecutionControl {
        rounding_mode = NumericRound_RNE, saturating = saturating
    };
    let (word, raised) = IntegerOutput(
        FromSp(pattern[31:0]), Quant_Offset9, Ones{64}, TileDataType_S8, control);
    assert SInt(word) == want && raised == flags;
end;

func main() => integer
begin
    Expect(0x7f800000, TRUE, 127, OVERFLOW OR INEXACT);
    Expect(0xff800000, TRUE, -128, OVERFLOW OR INEXACT);
    Expect(0x7fc00000, TRUE, 0, INVALID);
    Expect(0x7f800000, FALSE, -128, INVALID);
    Expect(0x7fc00000, FALSE, -128, INVALID);
    return 0;
end;
