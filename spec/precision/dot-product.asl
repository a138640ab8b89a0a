// PTO-UNIT: {"id":"PE-DOT-PRODUCT","surface":"precision","classification":["dot-product"],"depends_on":["NUM-FORMATS","NUM-ENCODING","NUM-ARITHMETIC","PE-CONVERSIONS"]}
// The dot-product unit. An accumulator has sp's precision and a 10-bit exponent,
// so no product of two sp values overflows or underflows in it.

// NDF-BEGIN: PE-DOT-STEP-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// Fdps MUST round the product a b to the accumulator's format, add it to the
// accumulator, and round again.
// NDF-END: PE-DOT-STEP-001

// NDF-BEGIN: PE-DOT-STORE-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// Fstdpas MUST round an accumulator to sp, which changes its value only when it
// is outside the range of sp's normal numbers.
// NDF-END: PE-DOT-STORE-001

pure func AccumulatorFormat() => FloatFormat
begin
    return IEEEFormat(10, 23);
end;

type Accumulator of bits(34);

pure func FromAccumulator(acc: Accumulator) => Float
begin
    return Decode{34}(acc, AccumulatorFormat());
end;

pure func ToAccumulator(x: Float) => Accumulator
begin
    return Encode{34}(x, AccumulatorFormat());
end;

pure func Fdps(acc: Accumulator, a: bits(32), b: bits(32)) => Accumulator
begin
    let product = ToAccumulator(Product(FromSp(a), FromSp(b)));
    return ToAccumulator(Sum(FromAccumulator(acc), FromAccumulator(product)));
end;

pure func Fstdpas(acc: Accumulator) => bits(32)
begin
    return ToSp(FromAccumulator(acc));
end;
