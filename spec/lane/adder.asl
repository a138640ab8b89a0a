// PTO-UNIT: {"id":"LANE-ADDER","surface":"lane","classification":["adder"],"depends_on":["NUM-FORMATS","NUM-ENCODING","NUM-ARITHMETIC","LANE-ROUNDING"]}
// The adder that keeps a row's running sum.

// NDF-BEGIN: LANE-ADD-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// The lane's adder MUST read a subnormal operand as a zero of the same sign, add
// by [[NUM-SUM-001]], and round a non-zero sum by [[LANE-ROUND-001]]. Every NaN
// result MUST be 0x7fc00000.
// NDF-END: LANE-ADD-001

pure func LaneAdd(a: bits(32), b: bits(32)) => bits(32)
begin
    let sum = Sum(Decode{32}(a, LaneFormat()), Decode{32}(b, LaneFormat()));
    return Encode{32}(sum, LaneFormat());
end;
