// PTO-TEST: {"id":"LANE-SUMS-TEST-001","source":"spec/lane/sums.asl","requirements":["LANE-SUMS-001"],"kind":"execution","summary":"A unit recovers its signed sums","pass_condition":"D and S equal the sums taken over the elements, for every offset and both word counts","related_sources":[]}

func Check(z: integer, two: integer {0..1})
begin
    var p_hi, s_hi, p_lo, s_lo, q, sum_d, sum_s: integer;
    for i = 0 to 15 do
        let w = (37 * i + 5) MOD 129;
        let h = (91 * i + 7) MOD 255 + 1;
        let l = (53 * i + 200) MOD 256;
        let x = if two == 1 then 256 * (h - 128) + l else h - 128;
        p_hi = p_hi + w * h;
        p_lo = p_lo + w * l;
        s_hi = s_hi + h;
        s_lo = s_lo + l;
        q = q + w;
        sum_d = sum_d + (w - z) * x;
        sum_s = sum_s + x;
    end;
    let (d, s) = UnitSums{2}(p_hi[23:0], s_hi[11:0], p_lo[23:0], s_lo[11:0], q[11:0], z[7:0], two);
    assert d == sum_d && s == sum_s;
end;

func main() => integer
begin
    for two = 0 to 1 do
        Check(0, two);
        for k = 0 to 7 do
            Check(2 ^ k, two);
        end;
    end;
    return 0;
end;
