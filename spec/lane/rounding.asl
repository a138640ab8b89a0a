// PTO-UNIT: {"id":"LANE-ROUNDING","surface":"lane","classification":["rounding"],"depends_on":["NUM-FORMATS","NUM-ENCODING"]}
// The lane's results are binary32 numbers without subnormals.

// NDF-BEGIN: LANE-ROUND-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// The lane MUST round an exact value to 24 significant bits, ties to even. A
// magnitude that is then below 2^-126 MUST become zero, and one of 2^128 or more
// infinity, with the value's sign. An exact zero MUST give +0.
// NDF-END: LANE-ROUND-001

pure func LaneFormat() => FloatFormat
begin
    return FloatFormat {
        exponent_bits = 8, fraction_bits = 23, bias = 127, subnormals = FALSE
    };
end;

pure func LaneRound(x: real) => bits(32)
begin
    return Encode{32}(Finite(x), LaneFormat());
end;

// v * 2^least, both signed.
pure func LaneRound88(v: bits(88), least: bits(12)) => bits(32)
begin
    return LaneRound(Real(SInt(v)) * 2.0 ^ SInt(least));
end;
