// PTO-UNIT: {"id":"MATRIX-ACTIVATION","surface":"matrix","classification":["activation"],"depends_on":["NUM-FORMATS"]}
// Scaling and activation, which together are one exact multiplication.

// NDF-BEGIN: MATRIX-MULTIPLIER-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// An accumulator MUST be multiplied by the quantisation scale, unless it is
// negative and there is an activation. Its multiplier MUST then be zero under
// ReLU (activation 1), and otherwise the finite 19-bit slope in the activation's
// parameter, which replaces the scale. -0 counts as negative, and a NaN does not.
// NDF-END: MATRIX-MULTIPLIER-001

// NDF-BEGIN: MATRIX-ACTIVATE-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// A zero multiplier MUST turn every negative accumulator, even -infinity, into
// +0. Otherwise a NaN, an infinity or a zero MUST stay as it is, sign included,
// and any other accumulator MUST be multiplied exactly.
// NDF-END: MATRIX-ACTIVATE-001

constant RELU_NONE: bits(3) = '000';
constant RELU_PLAIN: bits(3) = '001';
constant RELU_COLUMN_SLOPES: bits(3) = '011';

pure func IsNegative(x: Float) => boolean
begin
    return x.negative && !IsNaN(x);
end;

pure func Multiplier(x: Float, scale: real, relu_mode: bits(3), slope: bits(19)) => real
begin
    return if !IsNegative(x) || relu_mode == RELU_NONE then scale
        else if relu_mode == RELU_PLAIN then 0.0
        else FiniteValue{19}(slope, Float19());
end;

pure func Activate(x: Float, multiplier: real) => Float
begin
    return if IsNegative(x) && multiplier == 0.0 then Finite(0.0)
        else if !IsFinite(x) || IsZero(x) then x
        else Finite(Value(x) * multiplier);
end;
