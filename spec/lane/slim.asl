// PTO-UNIT: {"id":"LANE-SLIM","surface":"lane","classification":["slim"],"depends_on":["NUM-FORMATS","LANE-ROUNDING","LANE-SUMS","LANE-BLOCK"]}
// Blocks with one weight scale, such as those of Q8_0 and Q4_0.

// NDF-BEGIN: LANE-SLIM-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// A block with one scale MUST have the value that [[LANE-VALUE-001]] gives when
// every c is 1 and every n is 0.
// NDF-END: LANE-SLIM-001

pure func LaneSlimValue{UNITS: integer {1..16}, WORDS: integer {1..2}}(
    p_hi: bits(24 * UNITS), s_hi: bits(12 * UNITS),
    p_lo: bits(24 * UNITS), s_lo: bits(12 * UNITS), q: bits(12 * UNITS),
    z: bits(8), a: bits(16), m: bits(8), e: bits(12),
    two: integer {0..WORDS - 1}) => bits(32)
begin
    var sum_d: integer = 0;
    for u = 0 to UNITS - 1 do
        let (d, -) = UnitSums{WORDS}(
            p_hi[24 * u +: 24], s_hi[12 * u +: 12],
            p_lo[24 * u +: 24], s_lo[12 * u +: 12], q[12 * u +: 12], z, two);
        sum_d = sum_d + d;
    end;
    let term = FiniteValue{16}(a, Binary16()) * Real(sum_d);
    return LaneRound(ActivationScale(m, e) * term);
end;
