// PTO-TEST: {"id":"PE-FUSED-TEST-001","source":"spec/precision/fused.asl","requirements":["PE-FUSED-001"],"kind":"execution","summary":"A fused multiply-add rounds once","pass_condition":"it keeps the digits that a split multiply-add loses","related_sources":[]}

func main() => integer
begin
    // With u the last place of 1, (1 + u)^2 - (1 + 2u) is u^2.
    let (ah, ch) = (0x3c01[15:0], 0xbc02[15:0]);
    assert Fmach(ch, ah, ah) == 0x0010[15:0];
    assert IsZero(Faddh(ch, Fmulh(ah, ah)));

    let (a, c) = (0x3f800001[31:0], 0xbf800002[31:0]);
    assert Fmacs(c, a, a) == 0x28800000[31:0];
    assert IsZero(Fadds(c, Fmuls(a, a)));

    // The product may be out of range when the sum is not.
    assert Fmach(0xfbff[15:0], 0x7bff[15:0], 0x4000[15:0]) == 0x7bff[15:0];
    return 0;
end;
