// PTO-UNIT: {"id":"PE-CONVERSIONS","surface":"precision","classification":["conversions"],"depends_on":["NUM-FORMATS","NUM-ENCODING"]}
// The processing element's half precision, hp, is binary16. Its single precision,
// sp, is binary32.

// NDF-BEGIN: PE-CONVERT-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// Fs2h MUST round an sp to the nearest hp, ties to even, and Fh2s MUST widen an
// hp exactly. Both MUST keep subnormals and the sign of a zero, and follow
// [[NUM-ENCODE-001]] for overflow and NaNs.
// NDF-END: PE-CONVERT-001

pure func FromHp(a: bits(16)) => Float
begin
    return Decode{16}(a, Binary16());
end;

pure func FromSp(a: bits(32)) => Float
begin
    return Decode{32}(a, Binary32());
end;

pure func ToHp(x: Float) => bits(16)
begin
    return Encode{16}(x, Binary16());
end;

pure func ToSp(x: Float) => bits(32)
begin
    return Encode{32}(x, Binary32());
end;

pure func Fs2h(a: bits(32)) => bits(16)
begin
    return ToHp(FromSp(a));
end;

pure func Fh2s(a: bits(16)) => bits(32)
begin
    return ToSp(FromHp(a));
end;
