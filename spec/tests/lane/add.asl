// PTO-TEST: {"id":"LANE-ADD-TEST-001","source":"spec/lane/adder.asl","requirements":["LANE-ADD-001"],"kind":"boundary","summary":"The lane's adder has no subnormals","pass_condition":"subnormal operands and results are zeros, and special values are canonical","related_sources":[]}

pure func Adds(a: integer, b: integer) => integer
begin
    return UInt(LaneAdd(a[31:0], b[31:0]));
end;

func main() => integer
begin
    assert Adds(0x3f800000, 0x40000000) == 0x40400000;
    assert Adds(0x3f800001, 0x33800000) == 0x3f800002;
    assert Adds(0xbf800000, 0x3f800000) == 0;
    assert Adds(0x00800000, 0x007fffff) == 0x00800000;
    assert Adds(0x007fffff, 0x00800000) == 0x00800000;
    assert Adds(0x80000001, 0x80000000) == 0x80000000;
    assert Adds(0x80800001, 0x00800000) == 0x80000000;
    assert Adds(0x7f7fffff, 0x7f7fffff) == 0x7f800000;
    assert Adds(0x7f800000, 0xff800000) == 0x7fc00000;
    assert Adds(0xff800001, 0x3f800000) == 0x7fc00000;
    return 0;
end;
