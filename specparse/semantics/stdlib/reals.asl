// The standard functions on reals. `__name(...)` is the primitive `Op.NAME` of ir/ops.py.

pure func Real(x: integer) => real
begin
    return __to_real(x);
end;

pure func RoundDown(x: real) => integer
begin
    return __round_down(x);
end;

pure func RoundUp(x: real) => integer
begin
    return __round_up(x);
end;

pure func RoundTowardsZero(x: real) => integer
begin
    return if x < 0.0 then RoundUp(x) else RoundDown(x);
end;

pure func Abs(x: real) => real
begin
    return __real_abs(x);
end;

pure func Min(a: real, b: real) => real
begin
    return if b < a then b else a;
end;

pure func Max(a: real, b: real) => real
begin
    return if b > a then b else a;
end;

pure func ILog2(value: real) => integer
begin
    return __real_log2(value);
end;

// The leading `fracbits` bits of the square root, and then one more that is set if it is inexact.
pure func SqrtRounded(value: real, fracbits: integer) => real
begin
    assert value >= 0.0;
    assert fracbits >= 1;
    if value == 0.0 then
        return value;
    end;

    // Scale by a power of four, so that the wanted bits are the integer part of the root.
    let unit = (ILog2(value) >> 1) - (fracbits - 1);
    let scaled = value * 2.0 ^ (-2 * unit);
    let whole = RoundDown(scaled);

    // Long-hand square root, a pair of bits at a time. Each MOD changes nothing: it states a bound.
    var root: integer = 0;
    var remainder: integer = 0;
    for done = 1 to fracbits do
        remainder = 4 * remainder + (whole >> (2 * (fracbits - done))) MOD 4;
        let trial = 4 * root + 1;
        root = 2 * root;
        if remainder >= trial then
            remainder = remainder - trial;
            root = root + 1;
        end;
        remainder = remainder MOD (2 << done);
    end;

    let sticky = if remainder == 0 && Real(whole) == scaled then 0 else 1;
    return Real(2 * root + sticky) * 2.0 ^ (unit - 1);
end;
