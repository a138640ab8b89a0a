// PTO-TEST: {"id":"MATRIX-SHIFT-TEST-001","source":"spec/matrix/integer-output.asl","requirements":["MATRIX-SHIFT-001"],"kind":"boundary","summary":"Shift modes round down and clamp","pass_condition":"shifts of 1 to 16 are arithmetic, clamp at both ends, and ignore the activation","related_sources":[]}

func Expect(value: integer, shift: integer, want: integer, flags: Flags)
begin
    let control = NumericExecutionControl { rounding_mode = NumericRound_RTP, saturating = FALSE };
    let (word, raised) = TileProfileMatrixPostProcessWithFlags(
        Ones{32} :: value[31:0], 13[5:0], RELU_PLAIN, '0000', TileDataType_S16,
        Ones{28} :: (shift - 1)[3:0] :: Ones{32}, Zeros{64}, control);
    assert SInt(word) == want && raised == flags;
end;

func main() => integer
begin
    Expect(7, 1, 3, NO_FLAGS);
    Expect(-7, 1, -4, NO_FLAGS);
    Expect(-(2 ^ 31), 16, -32768, NO_FLAGS);
    Expect(65535, 1, 32767, NO_FLAGS);
    Expect(65536, 1, 32767, OVERFLOW OR INEXACT);
    Expect(-65537, 1, -32768, OVERFLOW OR INEXACT);
    return 0;
end;
