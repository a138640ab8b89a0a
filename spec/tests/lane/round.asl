// PTO-TEST: {"id":"LANE-ROUND-TEST-001","source":"spec/lane/rounding.asl","requirements":["LANE-ROUND-001"],"kind":"boundary","summary":"The lane rounds, then flushes","pass_condition":"ties go to even, and both ends of the range are judged after rounding","related_sources":[]}

pure func Rounds(v: integer, least: integer) => integer
begin
    return UInt(LaneRound88(v[87:0], least[11:0]));
end;

func main() => integer
begin
    assert Rounds(0, -5) == 0;
    assert Rounds(-3, -1) == 0xbfc00000;
    assert Rounds(2 ^ 24 + 1, 0) == 0x4b800000;
    assert Rounds(2 ^ 24 + 3, 0) == 0x4b800002;
    assert Rounds(2 ^ 86 + 2 ^ 62 + 1, -86) == 0x3f800001;
    assert Rounds(-(2 ^ 87), -87) == 0xbf800000;

    assert Rounds(2 ^ 25 - 1, -151) == 0x00800000;
    assert Rounds(1 - 2 ^ 24, -150) == 0x80000000;
    assert Rounds(1, -2048) == 0;
    assert Rounds(2 ^ 24 - 1, 104) == 0x7f7fffff;
    assert Rounds(1 - 2 ^ 25, 103) == 0xff800000;
    assert Rounds(1, 2047) == 0x7f800000;
    return 0;
end;
