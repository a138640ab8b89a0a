// PTO-UNIT: {"id":"MATRIX-CONVERSION","surface":"matrix","classification":["conversion"],"depends_on":["NUM-FORMATS","MATRIX-STATUS","MATRIX-ELEMENTS","MATRIX-MODES","MATRIX-ACTIVATION","MATRIX-INTEGER-OUTPUT","MATRIX-FLOAT-OUTPUT"]}
// One element, from the accumulator to the output type.

// NDF-BEGIN: PTO-MATRIX-POSTPROCESS-BITEXACT-001
// ndf: kind=contract level=L1 layer=architecture status=accepted
// Post-processing MUST be exact to the bit. It MUST take its maxima from the raw
// accumulators, by [[MATRIX-MAXIMA-001]]. It MUST multiply each accumulator by the
// multiplier of [[MATRIX-MULTIPLIER-001]] and round only afterwards, to the output
// type, with the canonical results of [[MATRIX-FLOAT-SPECIALS-001]] and
// [[MATRIX-INTEGER-SPECIALS-001]] for special values. It MUST publish all that it
// computes together, by [[MATRIX-COMMIT-001]].
// NDF-END: PTO-MATRIX-POSTPROCESS-BITEXACT-001

// NDF-BEGIN: MATRIX-ACCUMULATOR-001
// ndf: kind=contract level=L1 layer=tile status=accepted
// An accumulator MUST be the FP32, S32 or U32 in the low half of its word, and a
// scale the finite 19-bit number in bits 31:13 of the mode's parameter. Mode 0
// without an activation MUST pass the whole word through and signal nothing.
// With one, and asked to keep a type that no accumulator has, it MUST convert
// that type's special values, or else a finite FP32, and apply no activation.
// NDF-END: MATRIX-ACCUMULATOR-001

pure func IsAccumulatorType(data_type: TileDataType) => boolean
begin
    return data_type IN {TileDataType_FP32, TileDataType_S32, TileDataType_U32};
end;

pure func AccumulatorValue(value: Word, data_type: TileDataType) => Float
begin
    case data_type of
        when TileDataType_FP32 => return Decode{32}(value[31:0], Binary32());
        when TileDataType_S32  => return Finite(Real(SInt(value[31:0])));
        when TileDataType_U32  => return Finite(Real(UInt(value[31:0])));
        otherwise              => return ForeignValue(value, data_type);
    end;
end;

pure func ForeignValue(value: Word, data_type: TileDataType) => Float
begin
    if !IsInteger(data_type) then
        let element = SplitFloat(value, data_type);
        if element.kind != Float_Finite then
            return Float { kind = element.kind, negative = element.negative, magnitude = 0.0 };
        end;
    end;
    return Finite(FiniteValue{32}(value[31:0], Binary32()));
end;

// The group size, group_n_code, has no effect on a single element.
pure func TileProfileMatrixPostProcessWithFlags(
    value: Word, pre_quant_mode: bits(6), relu_mode: bits(3), group_n_code: bits(4),
    output_type: TileDataType, quant_param: Word, relu_param: Word,
    control: NumericExecutionControl) => (Word, Flags)
begin
    let mode = DecodeMode(pre_quant_mode, output_type);
    if mode.step == Quant_Keep && relu_mode == RELU_NONE then
        return (value, NO_FLAGS);
    elsif mode.step == Quant_Shift then
        return ShiftOutput(value, quant_param);
    end;

    let x = AccumulatorValue(value, mode.accumulator_type);
    let scale = if HasScale(mode) then FiniteValue{19}(quant_param[31:13], Float19()) else 1.0;
    let activation = if IsAccumulatorType(mode.accumulator_type) then relu_mode else RELU_NONE;
    let y = Activate(x, Multiplier(x, scale, activation, relu_param[18:0]));

    let rounding = ModeControl(mode, control);
    return if IsInteger(output_type)
        then IntegerOutput(y, mode.step, quant_param, output_type, rounding)
        else FloatOutput(y, output_type, rounding);
end;

pure func TileProfileMatrixPostProcess(
    value: Word, pre_quant_mode: bits(6), relu_mode: bits(3), group_n_code: bits(4),
    output_type: TileDataType, quant_param: Word, relu_param: Word,
    control: NumericExecutionControl) => Word
begin
    let (result, -) = TileProfileMatrixPostProcessWithFlags(
        value, pre_quant_mode, relu_mode, group_n_code, output_type, quant_param, relu_param,
        control);
    return result;
end;
