// PTO-TEST: {"id":"LANE-SUM-BOUNDS-TEST-001","source":"spec/lane/sums.asl","requirements":["LANE-SUM-BOUNDS-001"],"kind":"boundary","summary":"A unit accepts the extreme valid sums","pass_condition":"sixteen extreme elements give their sums without a fault","related_sources":[]}

// Sixteen equal elements.
func Check(w: integer, z: integer, h: integer, l: integer, two: boolean)
begin
    let (p_hi, s_hi) = ((16 * w * h)[23:0], (16 * h)[11:0]);
    let (p_lo, s_lo) = ((16 * w * l)[23:0], (16 * l)[11:0]);
    let q = (16 * w)[11:0];
    let (d, s) = if two then UnitSums{2}(p_hi, s_hi, p_lo, s_lo, q, z[7:0], 1)
        else UnitSums{1}(p_hi, s_hi, p_lo, s_lo, q, z[7:0], 0);
    let x = if two then 256 * (h - 128) + l else h - 128;
    assert d == 16 * (w - z) * x && s == 16 * x;
end;

func main() => integer
begin
    Check(0, 128, 1, 255, FALSE);
    Check(0, 128, 255, 255, FALSE);
    Check(128, 0, 255, 0, FALSE);
    Check(255, 128, 1, 0, FALSE);
    Check(0, 128, 0, 0, TRUE);
    Check(128, 0, 0, 0, TRUE);
    Check(192, 64, 255, 255, TRUE);
    return 0;
end;
