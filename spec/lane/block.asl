// PTO-UNIT: {"id":"LANE-BLOCK","surface":"lane","classification":["block"],"depends_on":["NUM-FORMATS","LANE-ROUNDING","LANE-SUMS"]}
// A block is UNITS units that share the binary16 weight scales a and b, and the
// activation scale m 2^e. Each vector holds a field a unit, unit 0 lowest.

// NDF-BEGIN: LANE-VALUE-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// With each unit's D and S from [[LANE-SUMS-001]] and its signed multipliers c
// and n, a block's value MUST be m 2^e (a sum(c D) + b sum(n S)), computed
// exactly and rounded once by [[LANE-ROUND-001]].
// NDF-END: LANE-VALUE-001

// NDF-BEGIN: LANE-BLOCK-BOUNDS-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// A block MUST have at most 16 units, finite scales a and b, an exponent e from
// -2024 to 2042, and multipliers c and n from -128 to 127, even in wider fields.
// NDF-END: LANE-BLOCK-BOUNDS-001

pure func ActivationScale(m: bits(8), e: bits(12)) => real
begin
    let exponent = SInt(e);
    assert -2024 <= exponent && exponent <= 2042;
    return Real(UInt(m)) * 2.0 ^ exponent;
end;

pure func LaneValue{UNITS: integer {1..16}, WORDS: integer {1..2}}(
    p_hi: bits(24 * UNITS), s_hi: bits(12 * UNITS),
    p_lo: bits(24 * UNITS), s_lo: bits(12 * UNITS),
    q: bits(12 * UNITS), c: bits(8 * UNITS), n: bits(8 * UNITS),
    z: bits(8), a: bits(16), b: bits(16), m: bits(8), e: bits(12),
    two: integer {0..WORDS - 1}) => bits(32)
begin
    var sum_cd: integer = 0;
    var sum_ns: integer = 0;
    for u = 0 to UNITS - 1 do
        let (d, s) = UnitSums{WORDS}(
            p_hi[24 * u +: 24], s_hi[12 * u +: 12],
            p_lo[24 * u +: 24], s_lo[12 * u +: 12], q[12 * u +: 12], z, two);
        sum_cd = sum_cd + SInt(c[8 * u +: 8]) * d;
        sum_ns = sum_ns + SInt(n[8 * u +: 8]) * s;
    end;
    let terms = FiniteValue{16}(a, Binary16()) * Real(sum_cd)
              + FiniteValue{16}(b, Binary16()) * Real(sum_ns);
    return LaneRound(ActivationScale(m, e) * terms);
end;
