// PTO-TEST: {"id":"LANE-SLIM-TEST-001","source":"spec/lane/slim.asl","requirements":["LANE-SLIM-001"],"kind":"execution","summary":"A block with one scale needs no multipliers","pass_condition":"the slim value equals the full one with c = 1 and n = 0","related_sources":[]}

func main() => integer
begin
    let p_hi = 0x0230af024338[47:0];
    let s_hi = 0x839808[23:0];
    let p_lo = 0x02c3e201f4d6[47:0];
    let s_lo = 0x9b66d1[23:0];
    let q = 0x436474[23:0];
    let (z, a, m, e) = (4[7:0], 0xd73d[15:0], 17[7:0], (-9)[11:0]);
    for two = 0 to 1 do
        let slim = LaneSlimValue{2, 2}(p_hi, s_hi, p_lo, s_lo, q, z, a, m, e, two);
        assert !IsZero(slim);
        assert slim == LaneValue{2, 2}(
            p_hi, s_hi, p_lo, s_lo, q, 0x0101[15:0], Zeros{16}, z, a, a, m, e, two);
    end;
    return 0;
end;
