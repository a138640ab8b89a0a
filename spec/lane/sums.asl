// PTO-UNIT: {"id":"LANE-SUMS","surface":"lane","classification":["sums"],"depends_on":[]}
// A unit is sixteen weights w and sixteen activations x. An activation is one
// byte h, x = h - 128, or two bytes h and l, x = 256 (h - 128) + l. The lane sees
// only sums over the unsigned bytes, and recovers the signed sums from them.

// NDF-BEGIN: LANE-SUMS-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// From p_hi = sum(w h), p_lo = sum(w l), s_hi = sum(h), s_lo = sum(l) and
// q = sum(w), a unit MUST recover S = sum(x) and D = sum((w - z) x) exactly.
// With one-word activations it MUST ignore p_lo and s_lo.
// NDF-END: LANE-SUMS-001

// NDF-BEGIN: LANE-SUM-BOUNDS-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// The weight offset z MUST be zero or a power of two, with |w - z| <= 128. A
// one-word activation MUST have |x| <= 127. A unit MUST accept all sums of such
// elements, and need accept no others.
// NDF-END: LANE-SUM-BOUNDS-001

constant UNIT_ELEMENTS = 16;

// z * s, for an offset z that is zero or a power of two.
pure func TimesOffset(s: integer, z: bits(8)) => integer
begin
    assert BitCount(z) <= 1;
    return if IsZero(z) then 0 else s * 2 ^ HighestSetBitNZ(z);
end;

// A unit's (D, S). A lane built for one word takes only two = 0.
pure func UnitSums{WORDS}(p_hi: bits(24), s_hi: bits(12), p_lo: bits(24), s_lo: bits(12),
                          q: bits(12), z: bits(8), two: integer {0..WORDS - 1})
    => (integer, integer)
begin
    var p: integer = UInt(p_hi) - 128 * UInt(q);
    var s: integer = UInt(s_hi) - 128 * UNIT_ELEMENTS;
    if two == 1 then
        p = 256 * p + UInt(p_lo);
        s = 256 * s + UInt(s_lo);
    end;
    let least_x = if WORDS == 1 then -127 else -32768;
    let most_x = if WORDS == 1 then 127 else 32767;
    assert UNIT_ELEMENTS * least_x <= s && s <= UNIT_ELEMENTS * most_x;

    let d = p - TimesOffset(s, z);
    let most_d = UNIT_ELEMENTS * 128 * -least_x;
    assert -most_d <= d && d <= most_d;
    return (d, s);
end;
