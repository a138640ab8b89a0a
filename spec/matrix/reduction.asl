// PTO-UNIT: {"id":"MATRIX-REDUCTION","surface":"matrix","classification":["reduction"],"depends_on":["NUM-FORMATS","MATRIX-STATUS","MATRIX-ELEMENTS"]}
// One step of a maximum reduction.

// NDF-BEGIN: MATRIX-MAXIMUM-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// A step MUST select the greater element, and the current one if they are equal.
// A number MUST win over a NaN, two NaNs MUST give the canonical NaN, and a
// signalling NaN MUST signal invalid. Two zeros MUST give +0 unless both are
// negative. HiF8 numbers, whose patterns are not in order, are not compared.
// NDF-END: MATRIX-MAXIMUM-001

// NDF-BEGIN: MATRIX-ABSOLUTE-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// With max_abs, a step MUST compare and return absolute values. The absolute value
// of the least S32 MUST be the greatest S32, and signal overflow alone; that of
// the least value of another signed type wraps. A NaN MUST stay a NaN of its kind.
// NDF-END: MATRIX-ABSOLUTE-001

pure func Absolute(value: Word, data_type: TileDataType) => (Word, Flags)
begin
    if !IsInteger(data_type) then
        assert data_type != TileDataType_HiF8;
        return (ToWord(SplitFloat(value, data_type).code), NO_FLAGS);
    end;
    let size = Abs(IntegerValue(value, data_type));
    if data_type == TileDataType_S32 && size == 2 ^ 31 then
        return (ToWord(2 ^ 31 - 1), OVERFLOW);
    end;
    return (ToWord(size), NO_FLAGS);
end;

// A number's place in the order of its type.
pure func Rank(element: FloatElement) => integer
begin
    return if element.negative then -element.code else element.code;
end;

pure func FloatMaximum(current: Word, candidate: Word, data_type: TileDataType) => (Word, Flags)
begin
    let x = SplitFloat(current, data_type);
    let y = SplitFloat(candidate, data_type);
    let flags = FlagsIf(x.kind == Float_SignalingNaN || y.kind == Float_SignalingNaN, INVALID);
    if IsNaNKind(x.kind) && IsNaNKind(y.kind) then
        return (CanonicalNaN(data_type), flags);
    elsif IsNaNKind(x.kind) || IsNaNKind(y.kind) then
        return (if IsNaNKind(x.kind) then candidate else current, flags);
    elsif x.code == 0 && y.code == 0 then
        return (if x.negative && y.negative then current else ToWord(0), flags);
    end;
    assert data_type != TileDataType_HiF8;
    return (if Rank(x) >= Rank(y) then current else candidate, flags);
end;

pure func Maximum(current: Word, candidate: Word, data_type: TileDataType) => (Word, Flags)
begin
    if !IsInteger(data_type) then
        return FloatMaximum(current, candidate, data_type);
    end;
    let greater = Max(IntegerValue(current, data_type), IntegerValue(candidate, data_type));
    return (ToWord(greater), NO_FLAGS);
end;

pure func TileProfileMatrixReductionStepWithFlags(
    current: Word, candidate: Word, max_abs: boolean, data_type: TileDataType) => (Word, Flags)
begin
    let (x, x_flags) = if max_abs then Absolute(current, data_type) else (current, NO_FLAGS);
    let (y, y_flags) = if max_abs then Absolute(candidate, data_type) else (candidate, NO_FLAGS);
    let (greater, flags) = Maximum(x, y, data_type);
    return (greater, flags OR x_flags OR y_flags);
end;

pure func TileProfileMatrixReductionStep(
    current: Word, candidate: Word, max_abs: boolean, data_type: TileDataType) => Word
begin
    let (greater, -) = TileProfileMatrixReductionStepWithFlags(
        current, candidate, max_abs, data_type);
    return greater;
end;
