// PTO-TEST: {"id":"PE-DOT-STORE-TEST-001","source":"spec/precision/dot-product.asl","requirements":["PE-DOT-STORE-001"],"kind":"boundary","summary":"Storing an accumulator rounds only out of range","pass_condition":"normal values keep every bit, and others overflow or become subnormal","related_sources":[]}

pure func Stored(x: real) => integer
begin
    return UInt(Fstdpas(ToAccumulator(Finite(x))));
end;

func main() => integer
begin
    assert Stored(1.0 + 2.0 ^ -23) == 0x3f800001;
    assert Stored(2.0 ^ 128 - 2.0 ^ 104) == 0x7f7fffff;
    assert Stored(-(2.0 ^ 128)) == 0xff800000;
    assert Stored(1.5 * 2.0 ^ -149) == 2;
    assert Stored(-(2.0 ^ -298)) == 0x80000000;
    return 0;
end;
