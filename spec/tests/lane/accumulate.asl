// PTO-TEST: {"id":"LANE-ACCUMULATE-TEST-001","source":"spec/lane/row.asl","requirements":["LANE-ACCUMULATE-001"],"kind":"execution","summary":"The lane rounds a block before it adds it","pass_condition":"a digit that the block's rounding drops is missing from the row's sum","related_sources":[]}

// One unit with D = 32 and S = 16, whose value is 32 + 16 b.
pure func Accumulate(b: integer, acc: integer) => integer
begin
    return UInt(Lane{1}(
        (16 * 2 * 129)[23:0], (16 * 129)[11:0], Zeros{24}, Zeros{12}, (16 * 2)[11:0],
        1[15:0], 1[15:0], Zeros{8}, 0x3c00[15:0], b[15:0], 1[7:0], Zeros{12}, 0, acc[31:0]));
end;

func main() => integer
begin
    assert Accumulate(0x3c00, 0x3f800000) == 0x42440000;
    assert Accumulate(0x3c00, 0x80000000) == 0x42400000;
    // 32 + 2^-20 rounds to 32, so adding -32 leaves nothing.
    assert Accumulate(0x0001, 0xc2000000) == 0;
    return 0;
end;
