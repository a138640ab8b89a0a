// PTO-TEST: {"id":"PE-MATH-EHALF-TEST-001","source":"spec/precision/math-ehalf.asl","requirements":["PE-MATH-EHALF-001"],"kind":"execution","summary":"math ehalf rounds its results to ep","pass_condition":"an add uses its operands in full, and a multiply-add cuts only its factors","related_sources":[]}

func main() => integer
begin
    let zero = Zeros{32};
    assert Fadde(0x3f801000[31:0], zero) == 0x3f800000[31:0];
    assert Fadde(0x3f803000[31:0], zero) == 0x3f804000[31:0];
    assert Fadde(0x80000000[31:0], zero) == zero;
    assert Fadde(0x7f7ff000[31:0], zero) == 0x7f800000[31:0];
    assert Fadde(0x3f800001[31:0], 0xbf800000[31:0]) == 0x34000000[31:0];
    assert Fadde(0xbf800000[31:0], 0x3f800001[31:0]) == 0x34000000[31:0];

    assert Fmace(0xbf800001[31:0], 0x3f801fff[31:0], 0x3f801fff[31:0]) == 0xb4000000[31:0];
    assert Fmace(0x3f803000[31:0], zero, zero) == 0x3f804000[31:0];
    return 0;
end;
