// PTO-UNIT: {"id":"PE-ADD-MULTIPLY","surface":"precision","classification":["add-multiply"],"depends_on":["NUM-ARITHMETIC","PE-CONVERSIONS"]}
// Addition and multiplication, in hp and in sp.

// NDF-BEGIN: PE-ADD-MULTIPLY-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// An add or a multiply MUST round the exact result of [[NUM-SUM-001]] or
// [[NUM-PRODUCT-001]] to its operands' format. A multiply-add that is split into
// two instructions therefore rounds twice.
// NDF-END: PE-ADD-MULTIPLY-001

pure func Faddh(a: bits(16), b: bits(16)) => bits(16)
begin
    return ToHp(Sum(FromHp(a), FromHp(b)));
end;

pure func Fmulh(a: bits(16), b: bits(16)) => bits(16)
begin
    return ToHp(Product(FromHp(a), FromHp(b)));
end;

pure func Fadds(a: bits(32), b: bits(32)) => bits(32)
begin
    return ToSp(Sum(FromSp(a), FromSp(b)));
end;

pure func Fmuls(a: bits(32), b: bits(32)) => bits(32)
begin
    return ToSp(Product(FromSp(a), FromSp(b)));
end;
