// PTO-UNIT: {"id":"PE-MATH-FAST","surface":"precision","classification":["math-fast"],"depends_on":["NUM-FORMATS","NUM-ENCODING","NUM-ARITHMETIC","PE-CONVERSIONS"]}
// Multiplies that trade digits for speed. Their format, ep, has hp's precision and
// sp's range, and is stored as an sp whose low 13 bits are zero.

// NDF-BEGIN: PE-MATH-FAST-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// Under `math fast`, each factor MUST be cut to ep by dropping its low 13 bits,
// except that a NaN stays a NaN. Fmule MUST round the product to ep. Fmaces MUST
// add the exact product to all of c, and round to sp.
// NDF-END: PE-MATH-FAST-001

pure func ToEp(x: Float) => bits(32)
begin
    return Encode{19}(x, Float19()) :: Zeros{13};
end;

pure func CutToEp(a: bits(32)) => Float
begin
    var cut = Decode{19}(a[31:13], Float19());
    // A NaN whose payload is all in the dropped bits is no infinity.
    cut.kind = KindOf{32}(a, Binary32());
    return cut;
end;

pure func Fmule(a: bits(32), b: bits(32)) => bits(32)
begin
    return ToEp(Product(CutToEp(a), CutToEp(b)));
end;

pure func Fmaces(c: bits(32), a: bits(32), b: bits(32)) => bits(32)
begin
    return ToSp(Sum(FromSp(c), Product(CutToEp(a), CutToEp(b))));
end;
