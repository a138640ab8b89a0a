// PTO-UNIT: {"id":"PE-MATH-EHALF","surface":"precision","classification":["math-ehalf"],"depends_on":["NUM-ARITHMETIC","PE-CONVERSIONS","PE-MATH-FAST"]}
// Sums that are kept to the precision of ep.

// NDF-BEGIN: PE-MATH-EHALF-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// Under `math ehalf`, results MUST be rounded once to ep. Fadde MUST use its
// operands in full; with b = +0 it is the conversion to ep, which so turns -0
// into +0. Fmace MUST cut its factors as in [[PE-MATH-FAST-001]].
// NDF-END: PE-MATH-EHALF-001

pure func Fadde(a: bits(32), b: bits(32)) => bits(32)
begin
    return ToEp(Sum(FromSp(a), FromSp(b)));
end;

pure func Fmace(c: bits(32), a: bits(32), b: bits(32)) => bits(32)
begin
    return ToEp(Sum(FromSp(c), Product(CutToEp(a), CutToEp(b))));
end;
