// PTO-UNIT: {"id":"NUM-ARITHMETIC","surface":"numeric","classification":["arithmetic"],"depends_on":["NUM-FORMATS"]}
// Exact sums and products, with the special values of IEEE 754. Nothing here rounds.

// NDF-BEGIN: NUM-SUM-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// A sum with a NaN, or of opposite infinities, MUST be a NaN. Any other sum with
// an infinity MUST be that infinity. A sum of finite values MUST be exact, and
// a zero sum MUST be negative only when both terms are.
// NDF-END: NUM-SUM-001

// NDF-BEGIN: NUM-PRODUCT-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// A product with a NaN, or of an infinity and a zero, MUST be a NaN. Any other
// product with an infinity MUST be infinite, and a product of finite values
// MUST be exact. A product MUST be negative when exactly one factor is.
// NDF-END: NUM-PRODUCT-001

pure func ResultKind(x: Float, y: Float, invalid: boolean) => FloatKind
begin
    return if invalid || IsNaN(x) || IsNaN(y) then Float_QuietNaN
        else if IsInfinite(x) || IsInfinite(y) then Float_Infinite
        else Float_Finite;
end;

pure func Sum(x: Float, y: Float) => Float
begin
    let sum = Value(x) + Value(y);
    let invalid = IsInfinite(x) && IsInfinite(y) && x.negative != y.negative;
    return Float {
        kind = ResultKind(x, y, invalid),
        negative = if IsInfinite(x) then x.negative
            else if IsInfinite(y) then y.negative
            else sum < 0.0 || (x.negative && y.negative),
        magnitude = Abs(sum)
    };
end;

pure func Product(x: Float, y: Float) => Float
begin
    let invalid = (IsInfinite(x) && IsZero(y)) || (IsZero(x) && IsInfinite(y));
    return Float {
        kind = ResultKind(x, y, invalid),
        negative = x.negative != y.negative,
        magnitude = x.magnitude * y.magnitude
    };
end;
