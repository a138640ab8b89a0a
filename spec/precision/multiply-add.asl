// PTO-UNIT: {"id":"PE-MULTIPLY-ADD","surface":"precision","classification":["multiply-add"],"depends_on":["NUM-ARITHMETIC","PE-CONVERSIONS"]}
// Addition, multiplication and fused multiply-add, in hp and in sp.

// NDF-BEGIN: PE-ADD-MULTIPLY-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// An add or a multiply MUST round the exact result of [[NUM-SUM-001]] or
// [[NUM-PRODUCT-001]] to its operands' format. A multiply-add that is split into
// two instructions therefore rounds twice.
// NDF-END: PE-ADD-MULTIPLY-001

// NDF-BEGIN: PE-FUSED-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// A fused multiply-add MUST add the exact product a b to c, and round once.
// NDF-END: PE-FUSED-001

pure func Faddh(a: bits(16), b: bits(16)) => bits(16)
begin
    return ToHp(Sum(FromHp(a), FromHp(b)));
end;

pure func Fmulh(a: bits(16), b: bits(16)) => bits(16)
begin
    return ToHp(Product(FromHp(a), FromHp(b)));
end;

pure func Fmach(c: bits(16), a: bits(16), b: bits(16)) => bits(16)
begin
    return ToHp(Sum(FromHp(c), Product(FromHp(a), FromHp(b))));
end;

pure func Fadds(a: bits(32), b: bits(32)) => bits(32)
begin
    return ToSp(Sum(FromSp(a), FromSp(b)));
end;

pure func Fmuls(a: bits(32), b: bits(32)) => bits(32)
begin
    return ToSp(Product(FromSp(a), FromSp(b)));
end;

pure func Fmacs(c: bits(32), a: bits(32), b: bits(32)) => bits(32)
begin
    return ToSp(Sum(FromSp(c), Product(FromSp(a), FromSp(b))));
end;
