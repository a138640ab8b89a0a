// PTO-UNIT: {"id":"MATRIX-FLOAT-OUTPUT","surface":"matrix","classification":["float-output"],"depends_on":["NUM-FORMATS","NUM-ROUNDING","NUM-ENCODING","MATRIX-STATUS","MATRIX-ELEMENTS","MATRIX-MODES","MATRIX-HIF8"]}
// Results of a floating-point type: FP32, FP16, BF16, E4M3 or HiF8.

// NDF-BEGIN: MATRIX-FLOAT-OUTPUT-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// A finite value MUST be rounded by [[NUM-ROUND-TO-FORMAT-001]]. An inexact result
// MUST signal inexact, and underflow too if the value was below the smallest
// normal number before rounding. A result of zero MUST keep the value's sign,
// except that it is +0 in HiF8, and in E4M3 when it is inexact.
// NDF-END: MATRIX-FLOAT-OUTPUT-001

// NDF-BEGIN: MATRIX-FLOAT-OVERFLOW-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// A value overflows when it exceeds the type's largest number: after rounding in
// FP32, FP16 and BF16, and before it in E4M3 and HiF8. In every rounding mode, it
// MUST signal overflow and inexact, and give the largest number of its sign when
// saturating, and otherwise an infinity or, in E4M3, the canonical NaN.
// NDF-END: MATRIX-FLOAT-OVERFLOW-001

// NDF-BEGIN: MATRIX-FLOAT-SPECIALS-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// A NaN MUST give +0 when saturating and otherwise the canonical NaN of
// [[MATRIX-FLOAT-TYPES-001]], and MUST signal invalid only if it is signalling.
// An infinity MUST overflow when saturating or in E4M3, and otherwise stay an
// infinity and signal nothing. The other floating-point types take only zeros,
// which give +0, and special values, an infinity counting as a quiet NaN.
// NDF-END: MATRIX-FLOAT-SPECIALS-001

pure func RoundingFlags(rounded: Rounded) => Flags
begin
    return FlagsIf(rounded.inexact, INEXACT OR FlagsIf(rounded.tiny, UNDERFLOW));
end;

// The result of an overflow or an infinity, where the largest number is the code
// just below the infinity.
pure func TooLarge{N}(x: Float, infinity: integer, saturating: boolean) => (bits(N), Flags)
begin
    return (WithSign{N}(x.negative, infinity - (if saturating then 1 else 0)),
            FlagsIf(saturating || IsFinite(x), OVERFLOW OR INEXACT));
end;

pure func ToIEEE{N}(x: Float, format: FloatFormat, control: NumericExecutionControl)
    => (bits(N), Flags)
begin
    let rounded = Round(x, format, control.rounding_mode);
    if IsInfinite(x) || rounded.code >= InfinityCode(format) then
        return TooLarge{N}(x, InfinityCode(format), control.saturating);
    end;
    return (WithSign{N}(x.negative, rounded.code), RoundingFlags(rounded));
end;

pure func ToE4M3(x: Float, control: NumericExecutionControl) => (bits(8), Flags)
begin
    if IsInfinite(x) || x.magnitude > 448.0 then
        let largest = WithSign{8}(x.negative, E4M3_NAN - 1);
        return (if control.saturating then largest else E4M3_NAN[7:0], OVERFLOW OR INEXACT);
    end;
    let rounded = Round(x, IEEEFormat(4, 3), control.rounding_mode);
    let vanished = rounded.code == 0 && rounded.inexact;
    return (WithSign{8}(x.negative && !vanished, rounded.code), RoundingFlags(rounded));
end;

pure func ToHiF8(x: Float, control: NumericExecutionControl) => (bits(8), Flags)
begin
    if IsInfinite(x) || x.magnitude > 32768.0 then
        return TooLarge{8}(x, HIF8_INFINITY, control.saturating);
    elsif IsZero(x) then
        return (Zeros{8}, NO_FLAGS);
    end;
    let rounded = RoundToHiF8(x, control.rounding_mode);
    return (WithSign{8}(x.negative && rounded.code != 0, rounded.code), RoundingFlags(rounded));
end;

pure func Widened{N}(result: (bits(N), Flags)) => (Word, Flags)
begin
    let (pattern, flags) = result;
    return (ZeroExtend{64}(pattern), flags);
end;

pure func FloatOutput(x: Float, output_type: TileDataType, control: NumericExecutionControl)
    => (Word, Flags)
begin
    if IsNaN(x) then
        return (if control.saturating then ToWord(0) else CanonicalNaN(output_type),
                FlagsIf(x.kind == Float_SignalingNaN, INVALID));
    end;
    case output_type of
        when TileDataType_FP32 => return Widened{32}(ToIEEE{32}(x, Binary32(), control));
        when TileDataType_FP16 => return Widened{16}(ToIEEE{16}(x, Binary16(), control));
        when TileDataType_BF16 => return Widened{16}(ToIEEE{16}(x, BFloat16(), control));
        when TileDataType_E4M3 => return Widened{8}(ToE4M3(x, control));
        when TileDataType_HiF8 => return Widened{8}(ToHiF8(x, control));
        otherwise =>
            assert IsZero(x) || (IsInfinite(x) && !control.saturating);
            return (if IsZero(x) then ToWord(0) else CanonicalNaN(output_type), NO_FLAGS);
    end;
end;
