// PTO-TEST: {"id":"PE-DOT-STEP-TEST-001","source":"spec/precision/dot-product.asl","requirements":["PE-DOT-STEP-001"],"kind":"execution","summary":"A dot-product step rounds twice","pass_condition":"the product is rounded before it is added, and neither overflows nor underflows","related_sources":[]}

func main() => integer
begin
    let one = 0x3f800000[31:0];
    let a = 0x3f800001[31:0];
    let start = Fdps(Zeros{34}, 0xbf800002[31:0], one);
    assert start == '1 0111111111' :: 2[22:0];
    // A fused multiply-add would leave 2^-46.
    assert IsZero(Fdps(start, a, a));
    assert Fdps(start, 0xb3800000[31:0], one) == start;

    assert Value(FromAccumulator(Fdps(Zeros{34}, 0x7f000000[31:0], 0x7f000000[31:0]))) == 2.0 ^ 254;
    assert Value(FromAccumulator(Fdps(Zeros{34}, 1[31:0], 1[31:0]))) == 2.0 ^ -298;
    return 0;
end;
