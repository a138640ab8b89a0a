// PTO-TEST: {"id":"MATRIX-INTEGER-OUTPUT-TEST-001","source":"spec/matrix/integer-output.asl","requirements":["MATRIX-INTEGER-OUTPUT-001"],"kind":"boundary","summary":"Integer results clamp or wrap","pass_condition":"the range is judged after rounding, with the right flags at both ends","related_sources":[]}

func Expect(x: real, mode: NumericRoundingMode, saturating: boolean, want: integer, flags: Flags)
begin
    let control = NumericExecutionControl { rounding_mode = mode, saturating = saturating };
    let (word, raised) = IntegerOutput(Finite(x), Quant_Scale, Ones{64}, TileDataType_S8, control);
    assert SInt(word) == want && raised == flags;
end;

func main() => integer
begin
    Expect(127.0, NumericRound_RNE, FALSE, 127, NO_FLAGS);
    Expect(-128.0, NumericRound_RNE, TRUE, -128, NO_FLAGS);
    Expect(127.5, NumericRound_RTZ, FALSE, 127, INEXACT);
    Expect(127.5, NumericRound_RNE, TRUE, 127, OVERFLOW OR INEXACT);
    Expect(127.5, NumericRound_RNE, FALSE, -128, OVERFLOW OR INEXACT);
    Expect(-129.0, NumericRound_RNE, TRUE, -128, OVERFLOW OR INEXACT);
    Expect(-129.0, NumericRound_RNE, FALSE, 127, OVERFLOW OR INEXACT);
    return 0;
end;
