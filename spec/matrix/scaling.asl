// PTO-UNIT: {"id":"MATRIX-SCALING","surface":"matrix","classification":["scaling"],"depends_on":["NUM-FORMATS","NUM-ROUNDING","NUM-ENCODING","MATRIX-STATUS","MATRIX-ELEMENTS","MATRIX-FLOAT-OUTPUT"]}
// C-scaling: the FP32 accumulator is scaled down before products are added to it.

// NDF-BEGIN: MATRIX-C-SCALE-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// C-scaling MUST divide an FP32 accumulator by 2^exponent, round it to nearest with
// ties to even, and record the flags of [[MATRIX-FLOAT-OUTPUT-001]]. It MUST return
// the word of a NaN, an infinity or a zero untouched, and record nothing.
// NDF-END: MATRIX-C-SCALE-001

func TileProfileMatrixCScale(value: Word, exponent: bits(8)) => Word
begin
    let x = Decode{32}(value[31:0], Binary32());
    if !IsFinite(x) || IsZero(x) then
        return value;
    end;
    let scaled = Finite(Value(x) / 2.0 ^ UInt(exponent));
    let rounded = Round(scaled, Binary32(), NumericRound_RNE);
    RecordNumericStatusFlags(RoundingFlags(rounded));
    return ZeroExtend{64}(WithSign{32}(x.negative, rounded.code));
end;
