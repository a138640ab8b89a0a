// PTO-TEST: {"id":"PE-ADD-MULTIPLY-TEST-001","source":"spec/precision/add-multiply.asl","requirements":["PE-ADD-MULTIPLY-001"],"kind":"execution","summary":"Adds and multiplies round to their own format","pass_condition":"ties go to even and subnormal results are kept","related_sources":[]}

func main() => integer
begin
    assert Faddh(0x3c01[15:0], 0x1000[15:0]) == 0x3c02[15:0];
    assert Faddh(0x0401[15:0], 0x8400[15:0]) == 0x0001[15:0];
    assert Fmulh(0x3c01[15:0], 0xbe00[15:0]) == 0xbe02[15:0];
    assert Fmulh(0x0400[15:0], 0x3800[15:0]) == 0x0200[15:0];

    assert Fadds(0x3f800001[31:0], 0x33800000[31:0]) == 0x3f800002[31:0];
    assert Fadds(0x00800001[31:0], 0x80800000[31:0]) == 0x00000001[31:0];
    assert Fmuls(0x3f800001[31:0], 0xbfc00000[31:0]) == 0xbfc00002[31:0];
    assert Fmuls(0x00800000[31:0], 0x3f000000[31:0]) == 0x00400000[31:0];
    return 0;
end;
