// PTO-TEST: {"id":"MATRIX-ACTIVATE-TEST-001","source":"spec/matrix/activation.asl","requirements":["MATRIX-ACTIVATE-001"],"kind":"boundary","summary":"Activation is exact and keeps special values","pass_condition":"only a zero multiplier changes a negative zero or infinity","related_sources":[]}

pure func Activated(pattern: integer, multiplier: real) => integer
begin
    return UInt(ToSp(Activate(FromSp(pattern[31:0]), multiplier)));
end;

func main() => integer
begin
    assert Value(Activate(Finite(-1.1), 1.1)) == -1.21;
    assert Activated(0xbf800000, -2.0) == 0x40000000;
    assert Activated(0xbf800000, 0.0) == 0;
    assert Activated(0x80000000, 0.0) == 0;
    assert Activated(0xff800000, 0.0) == 0;
    assert Activated(0x7f800000, 0.0) == 0x7f800000;
    assert Activated(0xffc00000, 0.0) == 0x7fc00000;
    assert Activated(0xff800000, -2.0) == 0xff800000;
    assert Activated(0x80000000, -2.0) == 0x80000000;
    return 0;
end;
