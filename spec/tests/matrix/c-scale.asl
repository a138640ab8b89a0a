// PTO-TEST: {"id":"MATRIX-C-SCALE-TEST-001","source":"spec/matrix/scaling.asl","requirements":["MATRIX-C-SCALE-001"],"kind":"state-transition","summary":"C-scaling divides by a power of two","pass_condition":"exact results record nothing, and subnormal ones round to even and record underflow","related_sources":[]}

func Expect(value: integer, exponent: integer, want: integer)
begin
    let scaled = TileProfileMatrixCScale(ToWord(value), exponent[7:0]);
    assert UInt(scaled) == want;
end;

func main() => integer
begin
    Expect(0x12345678c0400000, 3, 0xbec00000);
    Expect(0x7f000000, 255, 0x00200000);
    Expect(0x123456787f800001, 3, 0x123456787f800001);
    Expect(0xff800000, 3, 0xff800000);
    Expect(0x1234567880000000, 3, 0x1234567880000000);
    assert NumericStatusFlags() == NO_FLAGS;

    Expect(0x00000003, 1, 2);
    Expect(0x80000001, 1, 0x80000000);
    Expect(0x3f800000, 0, 0x3f800000);
    assert NumericStatusFlags() == (UNDERFLOW OR INEXACT);
    return 0;
end;
