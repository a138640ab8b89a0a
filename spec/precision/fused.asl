// PTO-UNIT: {"id":"PE-FUSED","surface":"precision","classification":["fused"],"depends_on":["NUM-ARITHMETIC","PE-CONVERSIONS"]}
// Fused multiply-add, in hp and in sp.

// NDF-BEGIN: PE-FUSED-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// A fused multiply-add MUST add the exact product a b to c, and round once.
// NDF-END: PE-FUSED-001

pure func Fmach(c: bits(16), a: bits(16), b: bits(16)) => bits(16)
begin
    return ToHp(Sum(FromHp(c), Product(FromHp(a), FromHp(b))));
end;

pure func Fmacs(c: bits(32), a: bits(32), b: bits(32)) => bits(32)
begin
    return ToSp(Sum(FromSp(c), Product(FromSp(a), FromSp(b))));
end;
