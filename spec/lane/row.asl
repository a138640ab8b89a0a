// PTO-UNIT: {"id":"LANE-ROW","surface":"lane","classification":["row"],"depends_on":["LANE-ADDER","LANE-BLOCK"]}
// The whole lane: one block, added to its row.

// NDF-BEGIN: LANE-ACCUMULATE-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// The lane MUST round a block's value first, and then add it to the row's
// running sum by [[LANE-ADD-001]].
// NDF-END: LANE-ACCUMULATE-001

// Signed 16-bit fields as the bytes that they must fit in.
pure func MultiplierBytes{UNITS}(fields: bits(16 * UNITS)) => bits(8 * UNITS)
begin
    var bytes: bits(8 * UNITS);
    for u = 0 to UNITS - 1 do
        let multiplier = SInt(fields[16 * u +: 16]);
        assert -128 <= multiplier && multiplier <= 127;
        bytes[8 * u +: 8] = multiplier[7:0];
    end;
    return bytes;
end;

pure func Lane{UNITS: integer {1..16}}(
    p_hi: bits(24 * UNITS), s_hi: bits(12 * UNITS),
    p_lo: bits(24 * UNITS), s_lo: bits(12 * UNITS),
    q: bits(12 * UNITS), c: bits(16 * UNITS), n: bits(16 * UNITS),
    z: bits(8), a: bits(16), b: bits(16), m: bits(8), e: bits(12),
    two: integer {0..1}, acc: bits(32)) => bits(32)
begin
    let value = LaneValue{UNITS, 2}(
        p_hi, s_hi, p_lo, s_lo, q, MultiplierBytes{UNITS}(c), MultiplierBytes{UNITS}(n),
        z, a, b, m, e, two);
    return LaneAdd(acc, value);
end;
