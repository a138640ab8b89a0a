// PTO-TEST: {"id":"LANE-VALUE-TEST-001","source":"spec/lane/block.asl","requirements":["LANE-VALUE-001"],"kind":"execution","summary":"A block's value is exact until its one rounding","pass_condition":"both terms count, cancel exactly, and keep the smallest scale's digits","related_sources":[]}

// Two units with z = 8: unit 0 has D = 32 and S = 16, unit 1 has D = 96 and S = -32.
pure func Block(c: bits(16), n: bits(16), a: integer, b: integer, m: integer, e: integer) => integer
begin
    return UInt(LaneValue{2, 1}(
        (16 * 5 * 126)[23:0] :: (16 * 10 * 129)[23:0], (16 * 126)[11:0] :: (16 * 129)[11:0],
        Ones{48}, Ones{24}, (16 * 5)[11:0] :: (16 * 10)[11:0], c, n,
        8[7:0], a[15:0], b[15:0], m[7:0], e[11:0], 0));
end;

func main() => integer
begin
    // 3 * 2^-2 * (1 * (-2 * 96 + 1 * 32) + 0.5 * (1 * -32 - 3 * 16)) = -150
    assert Block(0xfe01[15:0], 0x01fd[15:0], 0x3c00, 0x3800, 3, -2) == 0xc3160000;
    // -1 * 32 + 2 * 16 = 0, which is +0.
    assert Block(0x0001[15:0], 0x0001[15:0], 0xbc00, 0x4000, 255, 0) == 0;
    // 1 * 32 + 3 * 2^-24 * 16 lies three quarters of the way to the next number.
    assert Block(0x0001[15:0], 0x0001[15:0], 0x3c00, 0x0003, 1, 0) == 0x42000001;
    return 0;
end;
