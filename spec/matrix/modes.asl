// PTO-UNIT: {"id":"MATRIX-MODES","surface":"matrix","classification":["modes"],"depends_on":["NUM-ROUNDING","MATRIX-ELEMENTS"]}
// What each six-bit quantisation mode does.

// NDF-BEGIN: MATRIX-MODES-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// A quantisation mode MUST fix the accumulator's type, the step applied to it and
// the output type as the table in this unit gives them, and whether its parameter
// is one word or a word for each column. Mode 0 MUST keep the accumulator's type.
// NDF-END: MATRIX-MODES-001

// NDF-BEGIN: MATRIX-MODE-ROUNDING-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// The modes that take FP32 to FP16, BF16 or E4M3 MUST round ties to even, and
// those that take it to HiF8 MUST round ties upwards, whatever the control asks.
// Every other mode MUST round as the control asks.
// NDF-END: MATRIX-MODE-ROUNDING-001

type NumericExecutionControl of record {
    rounding_mode: NumericRoundingMode,
    saturating: boolean
};

type QuantStep of enumeration {
    Quant_Keep,      // only the activation applies
    Quant_Convert,   // change the type
    Quant_Scale,     // multiply by a scale, and change the type
    Quant_Offset5,   // scale, then add an offset of 5, 9 or 17 bits
    Quant_Offset9,
    Quant_Offset17,
    Quant_Shift,     // shift right
    Quant_Reserved   // no commit accepts it; on one element it acts as Quant_Convert
};

type QuantMode of record {
    accumulator_type: TileDataType,
    step: QuantStep,
    output_type: TileDataType
};

pure func Mode(accumulator_type: TileDataType, step: QuantStep,
               output_type: TileDataType) => QuantMode
begin
    return QuantMode {
        accumulator_type = accumulator_type, step = step, output_type = output_type
    };
end;

// Where two codes share a row, the first takes one parameter word, and the second
// a word for each column.
pure func DecodeMode(code: bits(6), kept_type: TileDataType) => QuantMode
begin
    case UInt(code) of
        when 0      => return Mode(kept_type,         Quant_Keep,     kept_type);
        when 1      => return Mode(TileDataType_FP32, Quant_Convert,  TileDataType_FP16);
        when 16     => return Mode(TileDataType_FP32, Quant_Convert,  TileDataType_BF16);
        when 27, 38 => return Mode(TileDataType_FP32, Quant_Scale,    TileDataType_FP32);
        when 32, 33 => return Mode(TileDataType_FP32, Quant_Scale,    TileDataType_FP16);
        when 34, 36 => return Mode(TileDataType_FP32, Quant_Scale,    TileDataType_BF16);
        when 26, 37 => return Mode(TileDataType_FP32, Quant_Scale,    TileDataType_E4M3);
        when 25, 28 => return Mode(TileDataType_FP32, Quant_Scale,    TileDataType_HiF8);
        when 24, 23 => return Mode(TileDataType_FP32, Quant_Offset9,  TileDataType_S8);
        when 5, 4   => return Mode(TileDataType_S32,  Quant_Scale,    TileDataType_FP16);
        when 35, 39 => return Mode(TileDataType_S32,  Quant_Scale,    TileDataType_BF16);
        when 17, 18 => return Mode(TileDataType_S32,  Quant_Offset5,  TileDataType_S4X2);
        when 3, 2   => return Mode(TileDataType_S32,  Quant_Offset9,  TileDataType_S8);
        when 19, 20 => return Mode(TileDataType_S32,  Quant_Offset17, TileDataType_S16);
        when 13, 12 => return Mode(TileDataType_S32,  Quant_Shift,    TileDataType_S16);
        otherwise   => return Mode(TileDataType_FP32, Quant_Reserved, TileDataType_FP32);
    end;
end;

pure func HasColumnParameters(code: bits(6)) => boolean
begin
    return UInt(code) IN {38, 33, 36, 37, 28, 23, 4, 39, 18, 2, 20, 12};
end;

pure func HasScale(mode: QuantMode) => boolean
begin
    return mode.step IN {Quant_Scale, Quant_Offset5, Quant_Offset9, Quant_Offset17};
end;

pure func ModeControl(mode: QuantMode, asked: NumericExecutionControl)
    => NumericExecutionControl
begin
    var control = asked;
    if mode.accumulator_type == TileDataType_FP32 then
        if mode.output_type IN {TileDataType_FP16, TileDataType_BF16, TileDataType_E4M3} then
            control.rounding_mode = NumericRound_RNE;
        elsif mode.output_type == TileDataType_HiF8 then
            control.rounding_mode = NumericRound_RHB;
        end;
    end;
    return control;
end;
