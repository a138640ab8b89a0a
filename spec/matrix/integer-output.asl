// PTO-UNIT: {"id":"MATRIX-INTEGER-OUTPUT","surface":"matrix","classification":["integer-output"],"depends_on":["NUM-FORMATS","NUM-ROUNDING","MATRIX-STATUS","MATRIX-ELEMENTS","MATRIX-MODES"]}
// Results of an integer type.

// NDF-BEGIN: MATRIX-INTEGER-OUTPUT-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// A finite value MUST be rounded to an integer by [[NUM-ROUNDING-MODES-001]],
// and is inexact if that changes it. A result outside the output type MUST signal
// overflow and inexact, and MUST be clamped when saturating and otherwise wrap.
// NDF-END: MATRIX-INTEGER-OUTPUT-001

// NDF-BEGIN: MATRIX-OFFSET-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// A mode with an N-bit offset MUST clamp the rounded integer to N signed bits,
// whether saturating or not, and only then add the signed offset that starts at
// bit 37 of its parameter. Clamping MUST signal overflow and inexact.
// NDF-END: MATRIX-OFFSET-001

// NDF-BEGIN: MATRIX-INTEGER-SPECIALS-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// When saturating, an infinity MUST overflow to the nearer end of the type, and a
// NaN MUST give zero and signal invalid. When not, both MUST give the type's
// least value and signal invalid.
// NDF-END: MATRIX-INTEGER-SPECIALS-001

// NDF-BEGIN: MATRIX-SHIFT-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// A shift mode MUST shift its S32 accumulator right by one more than bits 35:32 of
// its parameter, towards -infinity, and clamp the result to S16. It MUST ignore
// the activation and the control, and signal nothing unless it clamps.
// NDF-END: MATRIX-SHIFT-001

pure func Clamp(value: integer, least: integer, most: integer) => (integer, Flags)
begin
    let outside = value < least || value > most;
    return (Max(least, Min(value, most)), FlagsIf(outside, OVERFLOW OR INEXACT));
end;

pure func ClampAndAdd{N}(value: integer, offset: bits(N)) => (integer, Flags)
begin
    let (clamped, flags) = Clamp(value, -(2 ^ (N - 1)), 2 ^ (N - 1) - 1);
    return (clamped + SInt(offset), flags);
end;

pure func AddOffset(value: integer, step: QuantStep, quant_param: Word) => (integer, Flags)
begin
    case step of
        when Quant_Offset5  => return ClampAndAdd{5}(value, quant_param[37 +: 5]);
        when Quant_Offset9  => return ClampAndAdd{9}(value, quant_param[37 +: 9]);
        when Quant_Offset17 => return ClampAndAdd{17}(value, quant_param[37 +: 17]);
        otherwise           => return (value, NO_FLAGS);
    end;
end;

pure func IntegerOutput(x: Float, step: QuantStep, quant_param: Word, output_type: TileDataType,
                        control: NumericExecutionControl) => (Word, Flags)
begin
    let (least, most) = IntegerRange(output_type);
    if !IsFinite(x) && !control.saturating then
        return (ToWord(least), INVALID);
    elsif IsNaN(x) then
        return (ToWord(0), INVALID);
    elsif IsInfinite(x) then
        return (ToWord(if x.negative then least else most), OVERFLOW OR INEXACT);
    end;

    let (rounded, inexact) = RoundToInteger(x, control.rounding_mode);
    let (sum, offset_flags) = AddOffset(rounded, step, quant_param);
    let (clamped, range_flags) = Clamp(sum, least, most);
    let wrapped = IntegerValue(ToWord(sum), output_type);
    return (ToWord(if control.saturating then clamped else wrapped),
            FlagsIf(inexact, INEXACT) OR offset_flags OR range_flags);
end;

pure func ShiftOutput(value: Word, quant_param: Word) => (Word, Flags)
begin
    let shifted = SInt(value[31:0]) >> (UInt(quant_param[35:32]) + 1);
    let (least, most) = IntegerRange(TileDataType_S16);
    let (clamped, flags) = Clamp(shifted, least, most);
    return (ToWord(clamped), flags);
end;
