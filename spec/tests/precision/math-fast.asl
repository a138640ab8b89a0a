// PTO-TEST: {"id":"PE-MATH-FAST-TEST-001","source":"spec/precision/math-fast.asl","requirements":["PE-MATH-FAST-001"],"kind":"execution","summary":"math fast cuts its factors","pass_condition":"factors lose their low bits towards zero, and c keeps all of its own","related_sources":[]}

func main() => integer
begin
    let one = 0x3f800000[31:0];
    // 1.00146484375 becomes 1.0009765625, though 1.001953125 is as near.
    assert Fmule(0x3f803000[31:0], one) == 0x3f802000[31:0];
    assert Fmule(one, 0xbf803fff[31:0]) == 0xbf802000[31:0];
    // Pi times 2 is 6.28125.
    assert Fmule(0x40490fdb[31:0], 0x40000000[31:0]) == 0x40c90000[31:0];
    assert Fmule(0x3f802000[31:0], 0x3fc00000[31:0]) == 0x3fc04000[31:0];
    assert Fmule(0x7f800001[31:0], one) == 0x7fc00000[31:0];
    assert Fmule(0x00001fff[31:0], 0x7f800000[31:0]) == 0x7fc00000[31:0];

    assert Fmaces(0x3f800002[31:0], 0x3f803fff[31:0], 0x3f803fff[31:0]) == 0x40002005[31:0];
    return 0;
end;
