// PTO-UNIT: {"id":"PTO-SATURATING-ADD","surface":"scalar","classification":["arithmetic"],"depends_on":[]}

// NDF-BEGIN: PTO-SATURATING-ADD-001
// ndf: kind=contract level=L1 layer=scalar status=accepted
// The result MUST be the exact sum of two signed bytes, or the nearest
// signed byte if the sum does not fit. The flag MUST say which.
// NDF-END: PTO-SATURATING-ADD-001
pure func SaturatingAdd(a: bits(8), b: bits(8)) => (bits(8), boolean)
begin
    let exact = SInt(a) + SInt(b);
    let nearest = Max(-128, Min(exact, 127));
    return (nearest[7:0], nearest != exact);
end;
