// PTO-UNIT: {"id":"MATRIX-HIF8","surface":"matrix","classification":["hif8"],"depends_on":["NUM-FORMATS","NUM-ROUNDING"]}
// HiF8, a format whose precision tapers as its exponent moves away from zero.

// NDF-BEGIN: MATRIX-HIF8-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// HiF8 MUST keep three fraction bits for exponents within 3 of zero, two within 7,
// and one within 15. Below that, its subnormal numbers MUST be the powers of two
// from 2^-16 down to 2^-22. After the sign, a pattern MUST hold a prefix that gives
// the exponent's length, the exponent's sign, its size without the leading one,
// and the fraction.
// NDF-END: MATRIX-HIF8-001

constant HIF8_BIAS = 23;

// The plain format that is spaced as HiF8 is around 2^exponent.
pure func HiF8Near(exponent: integer) => FloatFormat
begin
    let fraction_bits = if Abs(exponent) <= 3 then 3
        else if Abs(exponent) <= 7 then 2
        else if Abs(exponent) <= 15 then 1
        else 0;
    return FloatFormat {
        exponent_bits = 6, fraction_bits = fraction_bits, bias = HIF8_BIAS, subnormals = TRUE
    };
end;

pure func HiF8Pattern(exponent: integer, fraction: bits(3)) => bits(7)
begin
    let sign = if exponent < 0 then '1' else '0';
    let size = Abs(exponent);
    case size of
        when 0     => return '0001' :: fraction;
        when 1     => return '001' :: sign :: fraction;
        when 2..3  => return '01' :: sign :: size[0] :: fraction;
        when 4..7  => return '10' :: sign :: size[1:0] :: fraction[1:0];
        when 8..15 => return '11' :: sign :: size[2:0] :: fraction[0];
        otherwise  => return '0000' :: (exponent + HIF8_BIAS)[2:0];
    end;
end;

// Rounds a value that is not zero, and is no larger than HiF8's largest.
pure func RoundToHiF8(x: Float, mode: NumericRoundingMode) => Rounded
begin
    let leading = ILog2(x.magnitude);
    let format = HiF8Near(leading);
    let rounded = Round(x, format, mode);
    let exponent = (rounded.code >> format.fraction_bits) - HIF8_BIAS;
    let fraction = rounded.code MOD 2 ^ format.fraction_bits;
    return Rounded {
        code = UInt(HiF8Pattern(exponent, fraction[2:0])),
        inexact = rounded.inexact,
        tiny = leading < -15
    };
end;
