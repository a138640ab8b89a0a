// PTO-TEST: {"id":"LANE-BLOCK-BOUNDS-TEST-001","source":"spec/lane/block.asl","requirements":["LANE-BLOCK-BOUNDS-001"],"kind":"boundary","summary":"A block accepts the extreme valid inputs","pass_condition":"sixteen extreme units, scales and exponents give their values without a fault","related_sources":[]}

// Sixteen units with D = 2^26.
pure func Extreme(c: integer, a: integer, e: integer) => integer
begin
    return UInt(Lane{16}(
        Zeros{384}, Zeros{192}, Zeros{384}, Zeros{192}, Zeros{192},
        Replicate{256}(c[15:0]), Zeros{256}, 128[7:0], a[15:0], 0x7bff[15:0], 1[7:0], e[11:0],
        1, Zeros{32}));
end;

func main() => integer
begin
    assert Extreme(-128, 0x3c00, -37) == 0xbf800000;
    assert Extreme(127, 0x0001, -6) == 0x42fe0000;
    assert Extreme(-128, 0x7bff, 2042) == 0xff800000;
    assert Extreme(127, 0x7bff, -2024) == 0;
    return 0;
end;
