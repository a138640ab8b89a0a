// PTO-UNIT: {"id":"NUM-ENCODING","surface":"numeric","classification":["encoding"],"depends_on":["NUM-FORMATS","NUM-ROUNDING"]}
// From an exact value back to a bit pattern.

// NDF-BEGIN: NUM-ENCODE-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// A finite value MUST be rounded to nearest, ties to even, by
// [[NUM-ROUND-TO-FORMAT-001]], and MUST become an infinity if it then exceeds
// the format's largest number. Zeros and infinities MUST keep the value's sign.
// Every NaN MUST become the positive quiet NaN that has no other fraction bit.
// NDF-END: NUM-ENCODE-001

pure func InfinityCode(format: FloatFormat) => integer
begin
    return (2 ^ format.exponent_bits - 1) * 2 ^ format.fraction_bits;
end;

pure func QuietNaNCode(format: FloatFormat) => integer
begin
    return InfinityCode(format) + 2 ^ format.fraction_bits DIVRM 2;
end;

pure func WithSign{N}(negative: boolean, code: integer) => bits(N)
begin
    return (if negative then '1' else '0') :: code[N - 2:0];
end;

pure func Encode{N}(x: Float, format: FloatFormat) => bits(N)
begin
    assert N == 1 + format.exponent_bits + format.fraction_bits;
    if IsNaN(x) then
        return WithSign{N}(FALSE, QuietNaNCode(format));
    end;
    let code = Round(x, format, NumericRound_RNE).code;
    let infinite = IsInfinite(x) || code >= InfinityCode(format);
    return WithSign{N}(x.negative, if infinite then InfinityCode(format) else code);
end;
