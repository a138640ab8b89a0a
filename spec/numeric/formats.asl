// PTO-UNIT: {"id":"NUM-FORMATS","surface":"numeric","classification":["formats"],"depends_on":[]}
// Binary floating-point formats, and the exact value of a bit pattern.

// NDF-BEGIN: NUM-DECODE-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// A bit pattern MUST be read as a sign, a biased exponent and a fraction, as
// in IEEE 754. An exponent of all ones is an infinity when the fraction is
// zero, and otherwise a NaN, which is quiet when the fraction's top bit is set.
// An exponent of zero is a subnormal number or, in a format that has none, a
// zero of the same sign.
// NDF-END: NUM-DECODE-001

type FloatFormat of record {
    exponent_bits: integer {4..11},
    fraction_bits: integer {0..52},
    bias: integer {7..1023},
    subnormals: boolean
};

pure func IEEEFormat(exponent_bits: integer {4..11},
                     fraction_bits: integer {0..52}) => FloatFormat
begin
    return FloatFormat {
        exponent_bits = exponent_bits,
        fraction_bits = fraction_bits,
        bias = (2 ^ (exponent_bits - 1) - 1) as integer {7..1023},
        subnormals = TRUE
    };
end;

pure func Binary16() => FloatFormat
begin
    return IEEEFormat(5, 10);
end;

pure func Binary32() => FloatFormat
begin
    return IEEEFormat(8, 23);
end;

// The range of binary32 with the precision of binary16, in 19 bits.
pure func Float19() => FloatFormat
begin
    return IEEEFormat(8, 10);
end;

type FloatKind of enumeration {
    Float_Finite, Float_Infinite, Float_QuietNaN, Float_SignalingNaN
};

// An exact value, tied to no format. The sign stands apart so that a zero and
// an infinity have one. Only a finite value's magnitude has a meaning.
type Float of record {
    kind: FloatKind,
    negative: boolean,
    magnitude: real
};

pure func Finite(x: real) => Float
begin
    return Float { kind = Float_Finite, negative = x < 0.0, magnitude = Abs(x) };
end;

pure func Value(x: Float) => real
begin
    return if x.negative then -x.magnitude else x.magnitude;
end;

pure func IsFinite(x: Float) => boolean
begin
    return x.kind == Float_Finite;
end;

pure func IsZero(x: Float) => boolean
begin
    return IsFinite(x) && x.magnitude == 0.0;
end;

pure func IsInfinite(x: Float) => boolean
begin
    return x.kind == Float_Infinite;
end;

pure func IsNaN(x: Float) => boolean
begin
    return IsNaNKind(x.kind);
end;

pure func IsNaNKind(kind: FloatKind) => boolean
begin
    return kind IN {Float_QuietNaN, Float_SignalingNaN};
end;

pure func KindOf{N}(pattern: bits(N), format: FloatFormat) => FloatKind
begin
    let E = format.exponent_bits;
    let F = format.fraction_bits;
    assert N == 1 + E + F;
    return if !IsOnes(pattern[F +: E]) then Float_Finite
        else if IsZero(pattern[0 +: F]) then Float_Infinite
        else if pattern[F - 1] == '1' then Float_QuietNaN
        else Float_SignalingNaN;
end;

pure func Decode{N}(pattern: bits(N), format: FloatFormat) => Float
begin
    let E = format.exponent_bits;
    let F = format.fraction_bits;
    let exponent = UInt(pattern[F +: E]);
    let fraction = UInt(pattern[0 +: F]);
    let significand = if exponent != 0 then 2 ^ F + fraction
        else if format.subnormals then fraction
        else 0;
    let scale = (Max(exponent, 1) - format.bias) - F;
    return Float {
        kind = KindOf{N}(pattern, format),
        negative = pattern[N - 1] == '1',
        magnitude = Real(significand) * 2.0 ^ scale
    };
end;

// The value of a pattern that must be neither an infinity nor a NaN.
pure func FiniteValue{N}(pattern: bits(N), format: FloatFormat) => real
begin
    let x = Decode{N}(pattern, format);
    assert IsFinite(x);
    return Value(x);
end;
