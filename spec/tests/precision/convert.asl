// PTO-TEST: {"id":"PE-CONVERT-TEST-001","source":"spec/precision/conversions.asl","requirements":["PE-CONVERT-001"],"kind":"boundary","summary":"Conversions between sp and hp","pass_condition":"narrowing rounds to nearest even and widening is exact","related_sources":[]}

func main() => integer
begin
    assert Fs2h(0x3f801000[31:0]) == 0x3c00[15:0];
    assert Fs2h(0x3f801001[31:0]) == 0x3c01[15:0];
    assert Fs2h(0x3f803000[31:0]) == 0x3c02[15:0];
    assert Fs2h(0x80000000[31:0]) == 0x8000[15:0];
    assert Fs2h(0x33800000[31:0]) == 0x0001[15:0];
    assert Fs2h(0xc77ff000[31:0]) == 0xfc00[15:0];
    assert Fs2h(0xff800001[31:0]) == 0x7e00[15:0];

    assert Fh2s(0x3c01[15:0]) == 0x3f802000[31:0];
    assert Fh2s(0x8001[15:0]) == 0xb3800000[31:0];
    assert Fh2s(0x8000[15:0]) == 0x80000000[31:0];
    assert Fh2s(0x7c00[15:0]) == 0x7f800000[31:0];
    assert Fh2s(0xfc01[15:0]) == 0x7fc00000[31:0];
    return 0;
end;
